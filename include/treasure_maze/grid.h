// Cells, actions and the grid that they live on.
#ifndef TREASURE_MAZE_GRID_H
#define TREASURE_MAZE_GRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { TM_MIN_SIDE = 2, TM_MAX_SIDE = 2048 };

// What a cell holds. The API gives these numbers, and saved games hold them, so they never change.
typedef enum {
    TM_WALL = 0,
    TM_OPEN = 1,
    TM_TREASURE = 2, // in views only: in a grid, the treasure is the open cell at the maze's target
    TM_MUD = 3,
    TM_PIT = 4,
    TM_COIN = 5,
    TM_KEY = 6,
    TM_DOOR = 7,
    TM_CHEST = 8,
    TM_PLAYER = 9,   // in views only
    TM_UNSEEN = 255, // in views only
} tm_tile;

enum { TM_MAX_CHESTS = 16 };

typedef enum { TM_LEFT, TM_UP, TM_RIGHT, TM_DOWN } tm_action;
// A set of actions has bit `1 << action` for each.
enum { TM_ACTION_COUNT = 4, TM_ALL_ACTIONS = (1 << TM_ACTION_COUNT) - 1 };

// "left", "up", "right" and "down", then NULL.
extern const char *const tm_action_names[];

typedef struct {
    int32_t row;
    int32_t col;
} tm_cell;

typedef struct {
    int32_t rows;
    int32_t cols;
    uint8_t *cells; // a tm_tile for each cell, row by row
} tm_grid;

// A grid with its two ends.
typedef struct {
    tm_grid grid;
    tm_cell start;
    tm_cell target;
} tm_maze;

typedef enum {
    TM_ENDS_FINE,
    TM_START_OUTSIDE,
    TM_TARGET_OUTSIDE,
    TM_START_ON_WALL,
    TM_TARGET_ON_WALL,
    TM_ENDS_COINCIDE,
} tm_ends_fault;

static inline bool tm_cell_equal(tm_cell a, tm_cell b) {
    return ((a.row ^ b.row) | (a.col ^ b.col)) == 0;
}

// The neighbour that `action` heads for, which may lie outside the grid.
static inline tm_cell tm_cell_step(tm_cell from, tm_action action) {
    return (tm_cell){from.row + (action == TM_DOWN) - (action == TM_UP),
                     from.col + (action == TM_RIGHT) - (action == TM_LEFT)};
}

// The moves between two cells if no wall is in the way.
static inline int32_t tm_cell_distance(tm_cell a, tm_cell b) {
    return abs(a.row - b.row) + abs(a.col - b.col);
}

// The set of actions that bring `from` nearer to `to`.
static inline unsigned tm_cell_heading(tm_cell from, tm_cell to) {
    return (unsigned)(to.col < from.col) << TM_LEFT | (unsigned)(to.row < from.row) << TM_UP |
           (unsigned)(to.col > from.col) << TM_RIGHT | (unsigned)(to.row > from.row) << TM_DOWN;
}

static inline tm_action tm_action_turn(tm_action action, unsigned quarters_clockwise) {
    return (tm_action)((action + quarters_clockwise) % TM_ACTION_COUNT);
}

static inline tm_action tm_action_reverse(tm_action action) {
    return (tm_action)(action ^ 2);
}

static inline int tm_action_set_size(unsigned actions) {
    // Each hexadecimal digit, from the right, is the size of one set.
    return (int)(UINT64_C(0x4332322132212110) >> 4 * (actions & TM_ALL_ACTIONS) & 7);
}

// Whether a grid may have so many rows and columns.
static inline bool tm_grid_sides_fit(int32_t rows, int32_t cols) {
    return rows >= TM_MIN_SIDE && rows <= TM_MAX_SIDE && cols >= TM_MIN_SIDE && cols <= TM_MAX_SIDE;
}

static inline size_t tm_grid_size(const tm_grid *grid) {
    return (size_t)grid->rows * (size_t)grid->cols;
}

static inline size_t tm_grid_index(const tm_grid *grid, tm_cell cell) {
    return (size_t)cell.row * (size_t)grid->cols + (size_t)cell.col;
}

static inline uint8_t *tm_grid_row(const tm_grid *grid, int32_t row) {
    return grid->cells + tm_grid_index(grid, (tm_cell){row, 0});
}

static inline bool tm_grid_contains(const tm_grid *grid, tm_cell cell) {
    return ((uint32_t)cell.row < (uint32_t)grid->rows) &
           ((uint32_t)cell.col < (uint32_t)grid->cols);
}

static inline bool tm_grid_is_open(const tm_grid *grid, tm_cell cell) {
    return tm_grid_contains(grid, cell) && grid->cells[tm_grid_index(grid, cell)] == TM_OPEN;
}

// Whether `cell` is open and not the treasure.
static inline bool tm_maze_is_free(const tm_maze *maze, tm_cell cell) {
    return tm_grid_is_open(&maze->grid, cell) && !tm_cell_equal(cell, maze->target);
}

// Makes a grid of walls. False if a side is out of range or memory runs out.
bool tm_grid_init(tm_grid *grid, int32_t rows, int32_t cols);
bool tm_grid_copy(tm_grid *copy, const tm_grid *grid);
// Leaves the grid zeroed, and accepts a zeroed one.
void tm_grid_free(tm_grid *grid);

// Bit `1 << action` is set for each action that leads from `cell` to an open cell.
unsigned tm_grid_valid_actions(const tm_grid *grid, tm_cell cell);
int tm_grid_open_neighbours(const tm_grid *grid, tm_cell cell);

// The first fault in the order of the enum. A grid with no cells yet counts as all open.
tm_ends_fault tm_maze_check_ends(const tm_maze *maze);

// Counts the open cells other than the treasure and, unless `cells` is NULL, lists them there.
size_t tm_maze_free_cells(const tm_maze *maze, tm_cell *cells);

// The 8x8 maze of the original game, from corner to corner.
bool tm_maze_original(tm_maze *maze);

#endif
