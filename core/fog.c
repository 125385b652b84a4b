// The shapes of what is in sight. sight.c marks them as seen, and view.c shows what has been.
#include <treasure_maze/fog.h>

static int32_t clamp(int32_t value, int32_t most) {
    if (value < 0) {
        return 0;
    }
    return value > most ? most : value;
}

// The part of a rectangle that lies on the grid, or no rows and no columns.
static tm_area cut(const tm_grid *grid, tm_cell first, tm_cell last) {
    tm_cell corner = {clamp(first.row, grid->rows), clamp(first.col, grid->cols)};
    int32_t rows = clamp(last.row + 1, grid->rows) - corner.row;
    int32_t cols = clamp(last.col + 1, grid->cols) - corner.col;
    return rows > 0 && cols > 0 ? (tm_area){corner, rows, cols} : (tm_area){{0, 0}, 0, 0};
}

static tm_cell diagonal(tm_cell cell, int32_t offset) {
    return (tm_cell){cell.row + offset, cell.col + offset};
}

tm_area tm_fog_window(const tm_grid *grid, tm_cell cell, int32_t sight) {
    return cut(grid, diagonal(cell, -sight), diagonal(cell, sight));
}

tm_area tm_fog_leading_edge(const tm_grid *grid, tm_cell cell, int32_t sight, tm_action action) {
    tm_cell first = diagonal(cell, -sight);
    tm_cell last = diagonal(cell, sight);
    switch (action) {
    case TM_LEFT:
        return cut(grid, first, (tm_cell){last.row, first.col});
    case TM_UP:
        return cut(grid, first, (tm_cell){first.row, last.col});
    case TM_RIGHT:
        return cut(grid, (tm_cell){first.row, last.col}, last);
    default:
        return cut(grid, (tm_cell){last.row, first.col}, last);
    }
}
