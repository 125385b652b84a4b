// A policy: an action for each cell, row by row, and then again for when the key is held.
#ifndef TREASURE_MAZE_POLICY_H
#define TREASURE_MAZE_POLICY_H

#include <treasure_maze/world.h>

// Stands beside the tm_action values for a cell on which no action is taken.
enum { TM_NO_ACTION = TM_ACTION_COUNT };

static inline size_t tm_policy_size(const tm_grid *grid) {
    return 2 * tm_grid_size(grid);
}

static inline size_t tm_policy_index(const tm_grid *grid, tm_cell cell, bool has_key) {
    return (has_key ? tm_grid_size(grid) : 0) + tm_grid_index(grid, cell);
}

// Reads one half of a policy from rows of `L U R D`, where any other tile's symbol means no action.
// `actions` has a byte for each cell of `grid`. A fault names `field`.
bool tm_policy_read(uint8_t *actions, const tm_grid *grid, tm_rows rows, const char *field,
                    tm_fault *fault);

#endif
