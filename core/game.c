#include <treasure_maze/game.h>

#include <stdlib.h>
#include <string.h>
#include <treasure_maze/policy.h>
#include <treasure_maze/solve.h>

#include "agent/plan.h"
#include "fault.h"
#include "rng.h"
#include "sight.h"
#include "solve/small.h"
#include "spec/series.h"

// Blind draws for a random start, before the free cells are counted instead.
enum { START_GUESSES = 256 };

static uint64_t first_maze_seed(const tm_spec *spec) {
    return spec->origin.new_maze ? tm_series_maze_seed(spec->rules.seed, &spec->origin, 0)
                                 : spec->rules.seed;
}

static void note_maze(TreasureMaze *game, uint64_t seed) {
    const tm_grid *grid = &game->maze.grid;
    game->maze_seed = seed;
    game->has_tiles = tm_grid_has_tiles(grid);
    game->has_key_tile = game->has_tiles && tm_grid_find(grid, TM_KEY, &(tm_cell){0});
}

// Takes over the spec's cells and policy, unless memory runs out.
static bool adopt(TreasureMaze *game, tm_spec *spec) {
    const tm_grid *grid = &spec->maze.grid;
    size_t span_bytes = tm_sight_memory(grid, spec->rules.sight);
    uint8_t *marks = malloc(tm_grid_size(grid));
    struct tm_span *spans = span_bytes ? malloc(span_bytes) : NULL;
    if (!marks || (span_bytes && !spans)) {
        free(marks);
        free(spans);
        return false;
    }
    *game = (TreasureMaze){
        .maze = spec->maze,
        .marks = marks,
        .rules = spec->rules,
        .seen_spans = spans,
        .recipe = spec->recipe,
        .origin = spec->origin,
        .agent_policy = spec->agent_policy,
    };
    game->rules.min_reward = tm_rules_floor(&spec->rules, grid);
    game->rules.has_min_reward = true;
    note_maze(game, first_maze_seed(spec));
    game->origin.tiled |= game->has_tiles;
    spec->maze.grid.cells = NULL;
    spec->agent_policy = NULL;
    tm_game_begin_episode(game, 0, game->maze.start);
    return true;
}

bool tm_game_build(TreasureMaze *game, tm_spec *spec, tm_fault *fault) {
    if (!spec->maze.grid.cells) {
        tm_maze maze;
        if (!tm_spec_generate(spec, first_maze_seed(spec), &maze, fault)) {
            return false;
        }
        spec->maze = maze;
    }
    return adopt(game, spec) || tm_out_of_memory(fault);
}

tm_spec tm_game_spec(const TreasureMaze *game) {
    return (tm_spec){game->maze, game->recipe, game->rules, game->origin, game->agent_policy};
}

bool tm_game_init(TreasureMaze *game, tm_maze *maze, const tm_rules *rules) {
    if (!maze->grid.cells || tm_maze_check_ends(maze) != TM_ENDS_FINE ||
        !adopt(game, &(tm_spec){.maze = *maze, .rules = *rules})) {
        return false;
    }
    *maze = (tm_maze){0};
    return true;
}

void tm_game_free(TreasureMaze *game) {
    tm_grid_free(&game->maze.grid);
    free(game->marks);
    free(game->seen_spans);
    free(game->agent_policy);
    tm_game_shed(game);
    *game = (TreasureMaze){0};
}

size_t tm_game_memory(const TreasureMaze *game) {
    const tm_grid *grid = &game->maze.grid;
    size_t per_cell = sizeof *grid->cells + sizeof *game->marks;
    if (game->distances) {
        per_cell += sizeof *game->distances * (game->has_key_tile ? 2 : 1);
    }
    return per_cell * tm_grid_size(grid) + tm_sight_memory(grid, game->rules.sight) +
           (game->agent_policy ? tm_policy_size(grid) : 0) +
           (game->plan ? tm_plan_memory(game->plan) : 0);
}

bool tm_game_can_start_at(const TreasureMaze *game, tm_cell cell) {
    return tm_maze_is_free(&game->maze, cell);
}

static tm_cell nth_free_cell(const tm_maze *maze, uint32_t n) {
    for (tm_cell cell = {0, 0};; cell.row++) {
        for (cell.col = 0; cell.col < maze->grid.cols; cell.col++) {
            if (tm_maze_is_free(maze, cell) && n-- == 0) {
                return cell;
            }
        }
    }
}

tm_cell tm_game_random_start(const TreasureMaze *game, int64_t episode) {
    const tm_maze *maze = &game->maze;
    tm_rng rng = tm_rng_for(game->rules.seed, TM_RNG_START, (uint64_t)episode);
    for (int guess = 0; guess < START_GUESSES; guess++) {
        tm_cell cell;
        cell.row = (int32_t)tm_rng_below(&rng, (uint32_t)maze->grid.rows);
        cell.col = (int32_t)tm_rng_below(&rng, (uint32_t)maze->grid.cols);
        if (tm_maze_is_free(maze, cell)) {
            return cell;
        }
    }
    return nth_free_cell(maze, tm_rng_below(&rng, (uint32_t)tm_maze_free_cells(maze, NULL)));
}

void tm_game_begin_episode(TreasureMaze *game, int64_t episode, tm_cell start) {
    game->episode = episode;
    game->episode_seed = tm_game_seed_of_episode(game, episode);
    game->episode_start = start;
    game->agent_has_key = false;
    game->progress = tm_progress_begin(start);
    tm_plan_free(game->plan);
    game->plan = NULL;
    memset(game->marks, 0, tm_grid_size(&game->maze.grid));
    tm_set_mark(game, start, TM_AGENT_VISITED);
    if (tm_is_fogged(game)) {
        tm_sight_begin(game);
    }
}

void tm_game_reset(TreasureMaze *game) {
    tm_game_begin_episode(game, game->episode + 1, game->maze.start);
}

uint64_t tm_game_maze_seed(const TreasureMaze *game, int64_t episode) {
    return game->origin.new_maze ? tm_series_maze_seed(game->rules.seed, &game->origin, episode)
                                 : game->maze_seed;
}

void tm_game_swap_maze(TreasureMaze *game, tm_maze *maze, uint64_t seed) {
    tm_maze old = game->maze;
    game->maze = *maze;
    *maze = old;
    tm_game_shed(game);
    note_maze(game, seed);
}

uint64_t tm_game_episode_seed(const TreasureMaze *game) {
    return game->episode_seed;
}

uint64_t tm_game_seed_of_episode(const TreasureMaze *game, int64_t episode) {
    return tm_series_luck_seed(game->rules.seed, &game->origin, episode);
}

bool tm_game_visited(const TreasureMaze *game, tm_cell cell) {
    return tm_grid_contains(&game->maze.grid, cell) && tm_is_marked(game, cell, TM_PLAYER_VISITED);
}

size_t tm_game_visited_count(const TreasureMaze *game) {
    uint32_t count = 0;
    for (size_t i = 0, size = tm_grid_size(&game->maze.grid); i < size; i++) {
        count += (game->marks[i] & TM_PLAYER_VISITED) != 0;
    }
    return count;
}

bool tm_game_measure(TreasureMaze *game) {
    if (!game->distances) {
        game->distances = tm_distances(&game->maze.grid, game->maze.target);
    }
    return game->distances != NULL;
}

int32_t tm_game_distance(const TreasureMaze *game, tm_cell cell, bool has_key) {
    const tm_grid *grid = &game->maze.grid;
    size_t half = has_key && game->has_key_tile ? tm_grid_size(grid) : 0;
    return game->distances[half + tm_grid_index(grid, cell)];
}

bool tm_game_find_distance(TreasureMaze *game, tm_cell cell, bool has_key, int32_t *moves) {
    const tm_grid *grid = &game->maze.grid;
    if (!game->distances && !game->has_tiles && tm_grid_size(grid) <= TM_SMALL_GRID_CELLS) {
        *moves = tm_small_distance(grid, cell, game->maze.target);
        return true;
    }
    if (!tm_game_measure(game)) {
        return false;
    }
    *moves = tm_game_distance(game, cell, has_key);
    return true;
}

void tm_game_shed(TreasureMaze *game) {
    free(game->distances);
    tm_plan_free(game->plan);
    game->distances = NULL;
    game->plan = NULL;
}
