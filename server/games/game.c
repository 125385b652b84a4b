#include "games/game.h"

#include "base/clock.h"
#include "store/store.h"

#include <utlist.h>

bool game_is_fogged(const struct play *play, const struct game *game, const tm_progress *progress) {
    if (game->core.rules.sight == TM_NO_FOG) {
        return false;
    }
    return game->owner ? game_terms(play, game).secrets != PLAY_OK
                       : progress->ending == TM_END_NONE;
}

int64_t game_expiry(const struct play *play, int64_t touched_at, bool was_played) {
    return touched_at + (was_played || play->game_ttl_ms < HOUR_MS ? play->game_ttl_ms : HOUR_MS);
}

bool game_is_alive(const struct play *play, const struct game *game) {
    if (game->deleted || game->owner) {
        return !game->deleted && game->owner->type->is_alive(play, game);
    }
    // The first test spares a busy game the fetch of its episode.
    return (play->now < game_expiry(play, game->touched_at, false) ||
            play->now < game_expires_at(play, game)) &&
           game->number > game->account->data.purged_through;
}

// A game with an owner has no agent to need them.
static bool keeps_distances(size_t cells, bool has_owner) {
    return cells > SMALL_MAZE && !has_owner;
}

// Cells, marks and any distances. Those count from the start, so that play cannot outgrow a limit
// that the game was admitted under.
static size_t least_core_memory(size_t cells, bool has_owner) {
    return cells * (2 + (keeps_distances(cells, has_owner) ? sizeof(int32_t) : 0));
}

static const size_t fixed_memory = sizeof(struct game) + sizeof(struct world) + 4 * MALLOC_OVERHEAD;

size_t game_footprint(size_t cells, bool has_owner) {
    return fixed_memory + least_core_memory(cells, has_owner) +
           episode_footprint(&(struct episode){0});
}

static size_t memory_of(const struct game *game) {
    size_t least = least_core_memory(tm_grid_size(&game->core.maze.grid), game->owner);
    size_t core = tm_game_memory(&game->core);
    size_t bytes = fixed_memory + (core > least ? core : least) + episode_footprint(game->episode);
    if (game->kept) {
        bytes += episode_footprint(game->kept);
        bytes += game->kept->world != game->world ? world_footprint(game->kept->world) : 0;
    }
    return bytes + (game->next_world ? world_footprint(game->next_world) : 0);
}

// A game that can leave memory counts against nobody; nor does one whose owner has reserved its
// room.
static void set_charge(struct play *play, struct game *game, size_t bytes) {
    if (play->is_cache ? !game->listeners : game->owner != NULL) {
        budget_adjust_cached(play->budget, game->charged, bytes);
    } else {
        account_adjust_kept(game->account, game->charged, bytes);
    }
    game->charged = (uint32_t)bytes;
}

void update_memory_charge(struct play *play, struct game *game) {
    if (!keeps_distances(tm_grid_size(&game->core.maze.grid), game->owner)) {
        tm_game_shed(&game->core);
    }
    set_charge(play, game, memory_of(game));
}

void clear_memory_charge(struct play *play, struct game *game) {
    set_charge(play, game, 0);
}

void game_begin_episode(struct play *play, struct game *game) {
    const struct episode *episode = game->episode;
    if (episode->world != game->world || !tm_cell_equal(episode->start, game->core.episode_start)) {
        game->shortest_route = ROUTE_UNMEASURED;
    }
    if (episode->world != game->world) {
        tm_maze lent = episode->world->maze;
        tm_game_swap_maze(&game->core, &lent, episode->world->seed);
        world_release(game->world);
        game->world = world_retain(episode->world);
    }
    tm_game_begin_episode(&game->core, episode->number, episode->start);
    update_memory_charge(play, game);
}

void game_fall_behind(struct game *game) {
    game->is_behind = true;
    game->replayed = (struct history_cursor){0};
}

static enum play_result refuse_as_damaged(struct play *play, struct game *game) {
    store_note_damage(play->store);
    game_fall_behind(game);
    return PLAY_UNREADABLE;
}

enum play_result game_catch_up(struct play *play, struct game *game, uint32_t bytes) {
    struct episode *episode = game->episode;
    struct history_cursor *cursor = &game->replayed;
    if (cursor->position == 0) {
        if (!tm_maze_is_free(&episode->world->maze, episode->start)) {
            return refuse_as_damaged(play, game);
        }
        game_begin_episode(play, game);
    }
    uint32_t end =
        episode->length - cursor->position > bytes ? cursor->position + bytes : episode->length;
    for (tm_move move = 0; cursor->position < end;) {
        if (!history_next(episode, cursor, &move) || !tm_game_replay(&game->core, move)) {
            return refuse_as_damaged(play, game);
        }
    }
    episode->elapsed = cursor->elapsed;
    game->is_behind = cursor->position < episode->length;
    return game->is_behind ? PLAY_WAIT : PLAY_OK;
}

void game_listen(struct play *play, struct game *game, struct game_listener *listener) {
    clear_memory_charge(play, game);
    listener->game = game;
    DL_APPEND(game->listeners, listener);
    update_memory_charge(play, game);
}

void game_stop_listening(struct play *play, struct game_listener *listener) {
    struct game *game = listener->game;
    if (game) {
        clear_memory_charge(play, game);
        DL_DELETE(game->listeners, listener);
        listener->game = NULL;
        update_memory_charge(play, game);
    }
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
    for (struct game_listener *listener = game->listeners; listener; listener = listener->next) {
        listener->changed(listener);
    }
}
