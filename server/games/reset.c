#include "games/reset.h"

#include "base/clock.h"
#include "games/changes.h"
#include "games/game.h"

// A batch makes its mazes on the loop, and a larger one would hold that up by itself.
enum { BATCH_MAZE_CELLS = 256 * 256, PATIENCE_US = 5000 };

static uint64_t seed_for(const struct game *game, const struct reset *reset) {
    return reset->has_seed ? reset->seed : tm_game_maze_seed(&game->core, game->core.episode + 1);
}

static struct world *world_at_hand(const struct game *game, uint64_t seed) {
    if (game->world->seed == seed) {
        return game->world;
    }
    return game->next_world && game->next_world->seed == seed ? game->next_world : NULL;
}

static bool lacks_maze(const struct game *game, const struct reset *reset) {
    return !game->owner && game->core.origin.generated &&
           (reset->has_seed || game->core.origin.new_maze) &&
           !world_at_hand(game, seed_for(game, reset));
}

enum play_result game_prepare_maze(struct play *play, struct game *game,
                                   const struct reset *reset) {
    return lacks_maze(game, reset)
               ? game_make_next_world(play, game, seed_for(game, reset), QUICK_CELLS_ALONE)
               : PLAY_OK;
}

enum play_result games_prepare_mazes(struct play *play, struct game *const *games, size_t count,
                                     bool all, bool may_wait) {
    const struct reset usual = {0};
    int64_t deadline_us = clock_steady_us() + PATIENCE_US;
    for (size_t i = 0; i < count; i++) {
        struct game *game = games[i];
        if (!game || !(all || game->core.progress.ending != TM_END_NONE) ||
            !lacks_maze(game, &usual)) {
            continue;
        }
        if (tm_grid_size(&game->core.maze.grid) > BATCH_MAZE_CELLS) {
            return PLAY_BATCH_MAZE_TOO_LARGE;
        }
        enum play_result result = game_make_next_world(
            play, game, seed_for(game, &usual), may_wait ? QUICK_CELLS_AMONG_MANY : SIZE_MAX);
        if (result == PLAY_NEEDS_MAZE) {
            return result;
        }
        // A failure is met again by that game's own reset, and need not stop the others.
        if (result == PLAY_OK && may_wait && clock_steady_us() > deadline_us) {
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
    if (result == PLAY_OK && lacks_maze(game, reset)) {
        result = game_make_next_world(play, game, seed_for(game, reset), SIZE_MAX);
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
