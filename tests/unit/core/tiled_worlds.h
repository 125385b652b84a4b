// Worlds with tiles, and a plain search of them that shares nothing with the library's solvers.
#ifndef TESTS_CORE_TILED_WORLDS_H
#define TESTS_CORE_TILED_WORLDS_H

#include "fixtures.h"

// The least cost from the start to each cell, and then to each with the key held, or TM_NO_ROUTE.
// It relaxes every move until nothing changes. The caller frees it.
static inline int32_t *reference_costs(const tm_maze *maze, bool has_key, int32_t mud_cost) {
    const tm_grid *grid = &maze->grid;
    size_t cells = tm_grid_size(grid);
    int32_t *costs = malloc(2 * cells * sizeof *costs);
    memset(costs, TM_NO_ROUTE, 2 * cells * sizeof *costs);
    costs[has_key * cells + tm_grid_index(grid, maze->start)] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t move = 0; move < 2 * cells * TM_ACTION_COUNT; move++) {
            size_t from = move / TM_ACTION_COUNT;
            tm_cell cell = tm_cell_step(cell_at(grid, from % cells), move % TM_ACTION_COUNT);
            if (costs[from] == TM_NO_ROUTE || !tm_grid_contains(grid, cell)) {
                continue;
            }
            uint8_t tile = grid->cells[tm_grid_index(grid, cell)];
            bool keyed = from >= cells || tile == TM_KEY;
            bool barred = tile == TM_WALL || tile == TM_PIT || tile == TM_CHEST ||
                          (tile == TM_DOOR && !keyed);
            int32_t *to = &costs[keyed * cells + tm_grid_index(grid, cell)];
            int32_t cost = costs[from] + (tile == TM_MUD ? mud_cost : 1);
            if (!barred && (*to == TM_NO_ROUTE || cost < *to)) {
                *to = cost;
                changed = true;
            }
        }
    }
    return costs;
}

// The least cost to the treasure, or TM_NO_ROUTE.
static inline int32_t reference_cost(const tm_maze *maze, bool has_key, int32_t mud_cost) {
    int32_t *costs = reference_costs(maze, has_key, mud_cost);
    size_t target = tm_grid_index(&maze->grid, maze->target);
    int32_t without = costs[target];
    int32_t with = costs[tm_grid_size(&maze->grid) + target];
    free(costs);
    return without == TM_NO_ROUTE || (with != TM_NO_ROUTE && with < without) ? with : without;
}

static inline tm_maze world_from(const char *tiles) {
    tm_maze maze;
    tm_fault fault;
    assert_true(tm_maze_from_tiles(&maze, (tm_rows){tiles, strlen(tiles)}, &fault));
    return maze;
}

// A random maze strewn with some kinds of tile. It often has no route, or a door with no key.
static inline tm_maze random_world(tm_rng *rng, int32_t most_side) {
    static const uint8_t tiles[] = {TM_DOOR, TM_DOOR, TM_MUD, TM_MUD, TM_COIN, TM_PIT, TM_MUD};
    tm_maze maze = random_maze(rng, most_side);
    int32_t cells = (int32_t)tm_grid_size(&maze.grid);
    int32_t kinds = between(rng, 1, COUNT(tiles));
    for (int32_t left = between(rng, 0, cells / 3); left >= 0; left--) {
        tm_cell cell = cell_at(&maze.grid, (size_t)between(rng, 0, cells - 1));
        uint8_t tile = left == 4 ? TM_CHEST : tiles[between(rng, 0, kinds - 1)];
        if (!tm_cell_equal(cell, maze.start) && !tm_cell_equal(cell, maze.target)) {
            maze.grid.cells[tm_grid_index(&maze.grid, cell)] = left == 0 ? TM_KEY : tile;
        }
    }
    return maze;
}

#endif
