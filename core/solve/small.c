// A set of cells is a word, with a bit for each in reading order. So a shift moves a whole wave of
// the search one way.
#include "solve/small.h"

#include <treasure_maze/solve.h>

static uint64_t only(const tm_grid *grid, tm_cell cell) {
    return UINT64_C(1) << tm_grid_index(grid, cell);
}

int32_t tm_small_distance(const tm_grid *grid, tm_cell from, tm_cell to) {
    uint64_t unreached = 0;
    for (size_t i = tm_grid_size(grid); i > 0; i--) {
        unreached = 2 * unreached + grid->cells[i - 1];
    }
    uint64_t left_edge = 0;
    for (tm_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        left_edge |= only(grid, first);
    }
    uint64_t wave = only(grid, from) & unreached;
    for (int32_t moves = 0; wave != 0; moves++) {
        if (wave & only(grid, to)) {
            return moves;
        }
        unreached &= ~wave;
        uint64_t across = (wave & ~left_edge) >> 1 | (wave << 1 & ~left_edge);
        wave = (across | wave >> grid->cols | wave << grid->cols) & unreached;
    }
    return TM_NO_ROUTE;
}
