#include <treasure_maze/grid.h>

#include <stdlib.h>
#include <string.h>

const char *const tm_action_names[] = {"left", "up", "right", "down", NULL};

bool tm_grid_init(tm_grid *grid, int32_t rows, int32_t cols) {
    if (!tm_grid_sides_fit(rows, cols)) {
        return false;
    }
    uint8_t *cells = calloc((size_t)rows, (size_t)cols);
    if (!cells) {
        return false;
    }
    *grid = (tm_grid){rows, cols, cells};
    return true;
}

bool tm_grid_copy(tm_grid *copy, const tm_grid *grid) {
    if (!tm_grid_init(copy, grid->rows, grid->cols)) {
        return false;
    }
    memcpy(copy->cells, grid->cells, tm_grid_size(grid));
    return true;
}

void tm_grid_free(tm_grid *grid) {
    free(grid->cells);
    *grid = (tm_grid){0};
}

unsigned tm_grid_valid_actions(const tm_grid *grid, tm_cell cell) {
    unsigned actions = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        actions |= (unsigned)tm_grid_is_open(grid, tm_cell_step(cell, action)) << action;
    }
    return actions;
}

int tm_grid_open_neighbours(const tm_grid *grid, tm_cell cell) {
    return tm_action_set_size(tm_grid_valid_actions(grid, cell));
}

static bool is_wall(const tm_grid *grid, tm_cell cell) {
    return grid->cells && !tm_grid_is_open(grid, cell);
}

tm_ends_fault tm_maze_check_ends(const tm_maze *maze) {
    if (!tm_grid_contains(&maze->grid, maze->start)) {
        return TM_START_OUTSIDE;
    }
    if (!tm_grid_contains(&maze->grid, maze->target)) {
        return TM_TARGET_OUTSIDE;
    }
    if (is_wall(&maze->grid, maze->start)) {
        return TM_START_ON_WALL;
    }
    if (is_wall(&maze->grid, maze->target)) {
        return TM_TARGET_ON_WALL;
    }
    return tm_cell_equal(maze->start, maze->target) ? TM_ENDS_COINCIDE : TM_ENDS_FINE;
}

size_t tm_maze_free_cells(const tm_maze *maze, tm_cell *cells) {
    size_t count = 0;
    for (tm_cell cell = {0, 0}; cell.row < maze->grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->grid.cols; cell.col++) {
            bool is_free = tm_maze_is_free(maze, cell);
            if (cells && is_free) {
                cells[count] = cell;
            }
            count += is_free;
        }
    }
    return count;
}
