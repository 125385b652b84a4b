// The shapes of what is in sight. sight.c marks them as seen, and view.c shows what has been.
#include <treasure_maze/fog.h>

static int32_t clamp(int32_t value, int32_t most) {
    value = value < 0 ? 0 : value;
    return value > most ? most : value;
}

// The cells of the grid within `reach` rows and columns of `middle`, or no rows and no columns.
static inline tm_area around(const tm_grid *grid, tm_cell middle, tm_cell reach) {
    tm_cell corner = {clamp(middle.row - reach.row, grid->rows),
                      clamp(middle.col - reach.col, grid->cols)};
    int32_t rows = clamp(middle.row + reach.row + 1, grid->rows) - corner.row;
    int32_t cols = clamp(middle.col + reach.col + 1, grid->cols) - corner.col;
    return rows > 0 && cols > 0 ? (tm_area){corner, rows, cols} : (tm_area){{0, 0}, 0, 0};
}

tm_area tm_fog_window(const tm_grid *grid, tm_cell cell, int32_t sight) {
    return around(grid, cell, (tm_cell){sight, sight});
}

tm_area tm_fog_leading_edge(const tm_grid *grid, tm_cell cell, int32_t sight, tm_action action) {
    tm_cell way = tm_cell_step((tm_cell){0, 0}, action);
    tm_cell middle = {cell.row + sight * way.row, cell.col + sight * way.col};
    tm_cell reach = {sight * abs(way.col), sight * abs(way.row)};
    return around(grid, middle, reach);
}
