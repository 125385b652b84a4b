// Games with tiles, for the core's tests.
#ifndef TESTS_CORE_WORLDS_H
#define TESTS_CORE_WORLDS_H

#include <treasure_maze/options.h>
#include <treasure_maze/view.h>

#include "fixtures.h"

static inline tm_rows rows_of(const char *text) {
    return (tm_rows){text, strlen(text)};
}

static inline tm_options with(tm_options options, tm_parameter_id id, double value) {
    tm_options_set(&options, id, value);
    return options;
}

static inline tm_options tiled(const char *tiles) {
    return (tm_options){.tiles = rows_of(tiles)};
}

static inline TreasureMaze game_for(tm_options options) {
    tm_spec spec;
    tm_fault fault = {0};
    TreasureMaze game = {0};
    if (!tm_spec_make(&spec, &options, &fault) || !tm_game_build(&game, &spec, &fault)) {
        fail_msg("%s %s", fault.field, fault.message);
    }
    tm_spec_free(&spec);
    return game;
}

// Tiles of every kind, scattered with no care for a route. The caller frees its grid.
static inline tm_maze scattered_world(tm_rng *rng, int32_t most_side) {
    static const uint8_t kinds[] = {TM_OPEN, TM_OPEN, TM_OPEN, TM_OPEN, TM_OPEN, TM_OPEN, TM_WALL,
                                    TM_WALL, TM_MUD,  TM_PIT,  TM_COIN, TM_DOOR, TM_DOOR};
    tm_maze maze = random_outline(rng, 3, most_side);
    assert_true(tm_grid_init(&maze.grid, maze.grid.rows, maze.grid.cols));
    int32_t last = (int32_t)tm_grid_size(&maze.grid) - 1;
    for (int32_t i = 0; i <= last; i++) {
        maze.grid.cells[i] = kinds[between(rng, 0, COUNT(kinds) - 1)];
    }
    maze.grid.cells[between(rng, 0, last)] = TM_CHEST;
    maze.grid.cells[between(rng, 0, last)] = TM_CHEST;
    maze.grid.cells[between(rng, 0, last)] = TM_KEY;
    maze.grid.cells[tm_grid_index(&maze.grid, maze.start)] = TM_OPEN;
    maze.grid.cells[tm_grid_index(&maze.grid, maze.target)] = TM_OPEN;
    return maze;
}

static inline TreasureMaze scattered_game(tm_rng *rng, int32_t most_side, tm_options options) {
    tm_maze maze = scattered_world(rng, most_side);
    options.maze = &maze;
    TreasureMaze game = game_for(with(options, TM_PARAM_SEED, between(rng, 0, 1000000)));
    tm_grid_free(&maze.grid);
    return game;
}

#endif
