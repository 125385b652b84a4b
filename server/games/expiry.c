#include "games/expiry.h"

#include "games/changes.h"
#include "games/game.h"
#include "games/games.h"

enum {
    SWEEP_INTERVAL_MS = 250,
    SWEEP_LOOKS = 4096,
    SWEEP_DELETIONS = 512,
    // Deleting a game costs in proportion to its size, so a slice stops at this much.
    SWEEP_BYTES = 128 << 20,
};

// True if it stopped for the work done rather than for the games seen.
static bool sweep_games(struct play *play) {
    struct game *game = play->sweep_game ? play->sweep_game : play->games;
    size_t bytes = 0;
    bool busy = false;
    for (int looks = 0; game && looks < SWEEP_LOOKS && !busy; looks++) {
        if (game_has_expired(play, game)) {
            game_discard(play, game);
            bytes += game->charged + game->history->length;
            busy = play->change_count == SWEEP_DELETIONS || bytes >= SWEEP_BYTES;
        }
        game = game->by_id.next;
    }
    play->sweep_game = game;
    return busy;
}

void expiry_sweep(struct play *play) {
    play->sweep_due_at = play->steady_now + SWEEP_INTERVAL_MS;
    budget_sweep(play->budget, play->steady_now);
    if (!changes_reserve(play, SWEEP_DELETIONS)) {
        return;
    }
    bool busy = sweep_games(play);
    play->extension->sweep(play);
    if (changes_commit(play) && busy) {
        play->sweep_due_at = play->steady_now;
    }
}
