#include "games/game.h"

#include "base/clock.h"

#include <utlist.h>

bool game_is_fogged(const struct play *play, const struct game *game, const tm_progress *progress) {
    if (game->core.rules.sight == TM_NO_FOG) {
        return false;
    }
    return game->owner ? game_terms(play, game).secrets != PLAY_OK
                       : progress->ending == TM_END_NONE;
}

bool game_has_expired(const struct play *play, const struct game *game) {
    if (game->owner) {
        return play->now >= game_terms(play, game).expires_at;
    }
    bool played = game->history->length > 0 || game->history->episode > 0;
    int64_t ttl = played || play->game_ttl_ms < HOUR_MS ? play->game_ttl_ms : HOUR_MS;
    return play->now - game->touched_at >= ttl;
}

static size_t footprint(size_t core_bytes) {
    return sizeof(struct game) + core_bytes + 4 * MALLOC_OVERHEAD;
}

// A game with an owner has no agent to need them.
static bool keeps_distances(size_t cells, bool has_owner) {
    return cells > SMALL_MAZE && !has_owner;
}

// Cells, marks and any distances. Those count from the start, so that play cannot outgrow a limit
// that the game was admitted under.
size_t game_footprint(size_t cells, bool has_owner) {
    return footprint(cells * (2 + (keeps_distances(cells, has_owner) ? sizeof(int32_t) : 0)));
}

void update_memory_charge(struct game *game) {
    size_t cells = tm_grid_size(&game->core.maze.grid);
    if (!keeps_distances(cells, game->owner)) {
        tm_game_shed(&game->core);
    }
    size_t least = game_footprint(cells, game->owner);
    size_t actual = footprint(tm_game_memory(&game->core));
    size_t charged = actual > least ? actual : least;
    account_adjust(game->history->account, game->charged, charged);
    game->charged = (uint32_t)charged;
}

void game_begin_episode(struct game *game) {
    if (!tm_cell_equal(game->history->start, game->core.episode_start)) {
        game->shortest_route = ROUTE_UNMEASURED;
    }
    tm_game_begin_episode(&game->core, game->history->episode, game->history->start);
    update_memory_charge(game);
}

bool game_replay(struct game *game) {
    struct history *history = game->history;
    game_begin_episode(game);
    struct history_cursor cursor = {0};
    for (tm_move move = 0; history_next(history, &cursor, &move);) {
        if (!tm_game_replay(&game->core, move)) {
            return false;
        }
    }
    history->elapsed = cursor.elapsed;
    // A time with no move after it would be added to the next move's.
    return history->length == 0 || history->bytes[history->length - 1] < 0x80;
}

void game_wake_waiters(struct game *game) {
    struct game_waiter *waiter = NULL;
    DL_FOREACH (game->waiting, waiter) {
        waiter->changed(waiter);
    }
    game->waiting = NULL;
}

void game_report_saving(struct play *play, const struct game *game) {
    if (game->owner && game->owner->type->saving) {
        game->owner->type->saving(play, game);
    }
}

void game_report_change(struct play *play, const struct game *game) {
    if (game->owner) {
        game->owner->type->changed(play, game);
    }
}
