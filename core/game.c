#include <treasure_maze/game.h>

#include <stdlib.h>
#include <string.h>
#include <treasure_maze/fog.h>
#include <treasure_maze/solve.h>

#include "plan.h"
#include "rng.h"
#include "sight.h"

// Seeds stay within the whole numbers that JSON carries exactly.
enum { SEED_BITS = 53 };
// Blind draws for a random start, before the free cells are counted instead.
enum { START_GUESSES = 256 };

bool tm_game_init(TreasureMaze *game, tm_maze *maze, const tm_rules *rules) {
    if (!maze->grid.cells || tm_maze_check_ends(maze) != TM_ENDS_FINE) {
        return false;
    }
    bool fogged = rules->sight != TM_NO_FOG;
    uint8_t *marks = malloc(tm_grid_size(&maze->grid));
    struct tm_span *spans = fogged ? malloc(tm_sight_memory(&maze->grid)) : NULL;
    if (!marks || (fogged && !spans)) {
        free(marks);
        free(spans);
        return false;
    }
    *game = (TreasureMaze){.maze = *maze, .marks = marks, .rules = *rules, .seen_spans = spans};
    *maze = (tm_maze){0};
    tm_game_begin_episode(game, 0, game->maze.start);
    return true;
}

void tm_game_free(TreasureMaze *game) {
    tm_grid_free(&game->maze.grid);
    free(game->marks);
    free(game->seen_spans);
    tm_game_shed(game);
    *game = (TreasureMaze){0};
}

size_t tm_game_memory(const TreasureMaze *game) {
    const tm_grid *grid = &game->maze.grid;
    size_t per_cell = sizeof *grid->cells + sizeof *game->marks;
    if (game->distances) {
        per_cell += sizeof *game->distances;
    }
    return per_cell * tm_grid_size(grid) + (game->seen_spans ? tm_sight_memory(grid) : 0) +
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
    game->episode_start = start;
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

uint64_t tm_game_episode_seed(const TreasureMaze *game) {
    if (game->episode == 0) {
        return game->rules.seed;
    }
    tm_rng rng = tm_rng_for(game->rules.seed, TM_RNG_EPISODE, (uint64_t)game->episode);
    return tm_rng_next(&rng) >> (64 - SEED_BITS);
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

void tm_game_shed(TreasureMaze *game) {
    free(game->distances);
    tm_plan_free(game->plan);
    game->distances = NULL;
    game->plan = NULL;
}

void tm_game_observe(const TreasureMaze *game, float *observation) {
    const tm_grid *grid = &game->maze.grid;
    size_t cols = (size_t)grid->cols;
    uint8_t known[TM_MAX_SIDE];
    for (size_t first = 0; first < tm_grid_size(grid); first += cols) {
        tm_fog_cells(game, first, cols, known);
        for (size_t col = 0; col < cols; col++) {
            observation[first + col] = (float)(known[col] == TM_UNSEEN ? -1 : known[col]);
        }
    }
    observation[tm_grid_index(grid, game->progress.player)] = 0.5F;
}
