// When games and contests expire. A lookup is exact; a bounded sweep frees them soon after.
#include "base/clock.h"
#include "play/internal.h"

enum {
    SWEEP_INTERVAL_MS = 250,
    SWEEP_LOOKS = 4096,
    SWEEP_DELETIONS = 512,
    // Deleting a game costs in proportion to its size, so a slice stops at this much.
    SWEEP_BYTES = 128 << 20,
};

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

int64_t contest_expires_at(const struct play *play, const struct contest *contest) {
    if (contest->schedule.deleted) {
        return 0;
    }
    return greater(contest->schedule.touched_at, contest->schedule.closes_at) +
           greater(CONTEST_KEPT_DAYS * DAY_MS, play->game_ttl_ms);
}

bool game_has_expired(const struct play *play, const struct game *game) {
    if (game->entrant) {
        return play->now >= contest_expires_at(play, game->entrant->contest);
    }
    bool played = game->history->length > 0 || game->history->episode > 0;
    int64_t ttl = played ? play->game_ttl_ms : lesser(play->game_ttl_ms, HOUR_MS);
    return play->now - game->touched_at >= ttl;
}

// A mere look is stored only now and then, so a restart can bring expiry forward by that much.
void game_touch(struct play *play, struct game *game) {
    if (game->entrant || game->touched_at >= play->now) {
        return;
    }
    int64_t period = lesser(MINUTE_MS, play->game_ttl_ms / 16 + 1);
    if (game->touched_at / period != play->now / period) {
        game_will_change(play, game);
    }
    game->touched_at = play->now;
}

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

// A contest goes after its games, so that the store never holds a game without its contest.
static void sweep_contests(struct play *play) {
    struct contest *contest = play->sweep_contest ? play->sweep_contest : play->contests;
    size_t entrants = 0;
    for (int looks = 0; contest && looks < SWEEP_DELETIONS && entrants < MAX_ENTRANTS; looks++) {
        if (contest->game_count == 0 && play->now >= contest_expires_at(play, contest)) {
            contest_discard(play, contest);
            entrants += HASH_CNT(by_name, contest->entrants);
        }
        contest = contest->by_id.next;
    }
    play->sweep_contest = contest;
}

void expiry_sweep(struct play *play) {
    play->sweep_due_at = play->steady_now + SWEEP_INTERVAL_MS;
    budget_sweep(play->budget, play->steady_now);
    if (!changes_reserve(play, (size_t)2 * SWEEP_DELETIONS)) {
        return;
    }
    bool busy = sweep_games(play);
    sweep_contests(play);
    if (play_commit(play) && busy) {
        play->sweep_due_at = play->steady_now;
    }
}
