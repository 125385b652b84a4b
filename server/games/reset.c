#include "games/reset.h"

#include "base/clock.h"
#include "games/changes.h"
#include "games/game.h"

// A batch makes its mazes on the loop, and a larger one would hold that up by itself.
enum { BATCH_MAZE_CELLS = 256 * 256, PATIENCE_US = 5000 };
// So would a search for minRoute that may carve more cells than this.
enum { QUICK_SEARCH_CELLS = 1 << 19 };

static uint64_t seed_for(const struct game *game, const struct reset *reset) {
    return reset->has_seed ? reset->seed : tm_game_maze_seed(&game->core, game->core.episode + 1);
}

static struct world *world_at_hand(const struct game *game, uint64_t seed) {
    if (game->world->seed == seed) {
        return game->world;
    }
    return game->next_world && game->next_world->seed == seed ? game->next_world : NULL;
}

bool game_order_maze(const struct game *game, const struct reset *reset, struct maze_order *order) {
    if (game->owner || !game->core.origin.generated ||
        (!reset->has_seed && !game->core.origin.new_maze)) {
        return false;
    }
    uint64_t seed = seed_for(game, reset);
    if (world_at_hand(game, seed)) {
        return false;
    }
    *order = (struct maze_order){.spec = tm_game_spec(&game->core), .seed = seed};
    order->spec.maze.grid.cells = NULL;
    order->spec.agent_policy = NULL;
    return true;
}

enum play_result maze_order_fill(struct maze_order *order) {
    tm_fault fault;
    if (tm_spec_generate(&order->spec, order->seed, &order->maze, &fault)) {
        return PLAY_OK;
    }
    order->maze = (tm_maze){0};
    return fault.kind == TM_OUT_OF_MEMORY ? PLAY_SERVER_FULL : PLAY_NO_MAZE;
}

enum play_result game_deliver_maze(struct play *play, struct game *game, struct maze_order *order) {
    struct world *world = world_new(&order->maze, order->seed);
    if (!world) {
        return PLAY_SERVER_FULL;
    }
    world_release(game->next_world);
    game->next_world = world;
    update_memory_charge(play, game);
    return PLAY_OK;
}

// A search that fails takes the longest of all, so that is remembered too, as a world with no
// cells.
static enum play_result fill_and_deliver(struct play *play, struct game *game,
                                         struct maze_order *order) {
    enum play_result result = maze_order_fill(order);
    if (result != PLAY_SERVER_FULL) {
        result = game_deliver_maze(play, game, order);
    }
    tm_grid_free(&order->maze.grid);
    return result;
}

static bool is_slow(const tm_spec *spec) {
    size_t attempts = (size_t)tm_generate_attempts(&spec->maze.grid, &spec->recipe);
    return attempts * tm_grid_size(&spec->maze.grid) > QUICK_SEARCH_CELLS;
}

enum play_result games_prepare_mazes(struct play *play, struct game *const *games, size_t count,
                                     bool all, bool may_wait, size_t *slow) {
    int64_t deadline_us = clock_steady_us() + PATIENCE_US;
    for (size_t i = 0; i < count; i++) {
        struct game *game = games[i];
        struct maze_order order;
        if (!game || !(all || game->core.progress.ending != TM_END_NONE) ||
            !game_order_maze(game, &(struct reset){0}, &order)) {
            continue;
        }
        if (tm_grid_size(&game->core.maze.grid) > BATCH_MAZE_CELLS) {
            return PLAY_BATCH_MAZE_TOO_LARGE;
        }
        if (may_wait && is_slow(&order.spec)) {
            *slow = i;
            return PLAY_WAIT;
        }
        // A failure is met again by that game's own reset, and need not stop the others.
        if (fill_and_deliver(play, game, &order) == PLAY_OK && may_wait &&
            clock_steady_us() > deadline_us) {
            return PLAY_WAIT;
        }
    }
    return PLAY_OK;
}

static enum play_result check_reset(const struct play *play, const struct game *game,
                                    struct expectation expected, const struct reset *reset) {
    const TreasureMaze *core = &game->core;
    enum play_result refusal = game_terms(play, game).control;
    if (refusal != PLAY_OK) {
        return refusal;
    }
    if (!game_is_as_expected(game, expected, core->progress.turn)) {
        return PLAY_TURN_CONFLICT;
    }
    if (reset->has_seed && !core->origin.generated) {
        return PLAY_NOT_GENERATED;
    }
    // Even a refusal would say whether the cell is open.
    bool is_hidden =
        reset->start.kind == START_AT_CELL && core->rules.sight != TM_NO_FOG &&
        (game_is_fogged(play, game, &core->progress) || seed_for(game, reset) != game->world->seed);
    return is_hidden ? PLAY_FOGGED_START : PLAY_OK;
}

static tm_cell choose_start(const struct game *game, const tm_maze *maze,
                            struct start_choice choice) {
    if (choice.kind != START_RANDOM) {
        return choice.kind == START_OWN ? maze->start : choice.cell;
    }
    TreasureMaze on_that_maze = game->core;
    on_that_maze.maze = *maze;
    return tm_game_random_start(&on_that_maze, game->core.episode + 1);
}

enum play_result game_reset(struct play *play, struct game *game, struct expectation expected,
                            const struct reset *reset) {
    enum play_result result = check_reset(play, game, expected, reset);
    struct maze_order order;
    if (result == PLAY_OK && game_order_maze(game, reset, &order)) {
        result = fill_and_deliver(play, game, &order);
    }
    if (result != PLAY_OK) {
        return result;
    }
    struct world *world = world_at_hand(game, seed_for(game, reset));
    if (!world->maze.grid.cells) {
        return PLAY_NO_MAZE;
    }
    tm_cell start = choose_start(game, &world->maze, reset->start);
    if (!tm_maze_is_free(&world->maze, start)) {
        return PLAY_BAD_START;
    }
    struct episode *fresh = changes_reserve(play, 1)
                                ? episode_new(world, game->episode->number + 1, start, play->now)
                                : NULL;
    if (!fresh) {
        return PLAY_SERVER_FULL;
    }
    world_release(game->next_world);
    game->next_world = NULL;
    game_change_episode(play, game, fresh,
                        reset->keeps_replay && game->core.progress.ending != TM_END_NONE);
    return PLAY_OK;
}
