// A layout for working copies of a grid, with spare places all round it. A search fills those with
// walls, and can then step from place to place by addition alone, with no test for the edge.
#ifndef TREASURE_MAZE_FRAME_H
#define TREASURE_MAZE_FRAME_H

#include <string.h>
#include <treasure_maze/grid.h>

// An index into a framed array. Place 0 is never a cell.
typedef int32_t tm_place;

typedef struct {
    int32_t stride;
    int32_t size;                  // of a framed array
    int32_t step[TM_ACTION_COUNT]; // what each action adds to a place
} tm_frame;

static inline tm_frame tm_frame_around(int32_t rows, int32_t cols) {
    // One spare column would do. The others keep the rows of grids 512, 1024 or 2048 wide from
    // competing for the same few cache sets.
    int32_t stride = cols + 1 + cols / 32;
    return (tm_frame){stride, (rows + 2) * stride, {-1, -stride, 1, stride}};
}

static inline tm_place tm_frame_place(const tm_frame *frame, tm_cell cell) {
    return (cell.row + 1) * frame->stride + cell.col;
}

static inline tm_place tm_frame_row(const tm_frame *frame, int32_t row) {
    return tm_frame_place(frame, (tm_cell){row, 0});
}

// Divides, so it is not for inner loops.
static inline tm_cell tm_frame_cell(const tm_frame *frame, tm_place place) {
    return (tm_cell){place / frame->stride - 1, place % frame->stride};
}

// The set of actions that lead from `place` to a place that holds `value`.
static inline unsigned tm_frame_neighbours(const tm_frame *frame, const uint8_t *values,
                                           tm_place place, uint8_t value) {
    unsigned actions = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        actions |= (unsigned)(values[place + frame->step[action]] == value) << action;
    }
    return actions;
}

// Gives the place of each cell the value `inside`, and the spare places `outside`.
static inline void tm_frame_fill(const tm_frame *frame, uint8_t *values, const tm_grid *size,
                                 uint8_t inside, uint8_t outside) {
    memset(values, outside, (size_t)frame->size);
    for (int32_t row = 0; row < size->rows; row++) {
        memset(values + tm_frame_row(frame, row), inside, (size_t)size->cols);
    }
}

// Gives the place of each cell its tile, and the spare places `outside`.
static inline void tm_frame_copy(const tm_frame *frame, uint8_t *values, const tm_grid *grid,
                                 uint8_t outside) {
    memset(values, outside, (size_t)frame->size);
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(values + tm_frame_row(frame, row), tm_grid_row(grid, row), (size_t)grid->cols);
    }
}

// Sets each cell of `grid` to 1 if its place has `flag`, and to 0 if not.
static inline void tm_frame_extract(const tm_frame *frame, const uint8_t *values, uint8_t flag,
                                    tm_grid grid) {
    for (int32_t row = 0; row < grid.rows; row++) {
        const uint8_t *restrict from = values + tm_frame_row(frame, row);
        uint8_t *restrict to = tm_grid_row(&grid, row);
        for (int32_t col = 0; col < grid.cols; col++) {
            to[col] = (from[col] & flag) != 0;
        }
    }
}

#endif
