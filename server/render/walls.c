// A line joins the centres of each two wall cells that touch. That gives a maze of corridors its
// usual look on paper, and is still true of any other grid.
#include "render/walls.h"

#include <treasure_maze/world.h>

static bool is_wall(const tm_grid *tiles, int32_t row, int32_t col) {
    return tm_grid_tile(tiles, (tm_cell){row, col}) == TM_WALL;
}

static int32_t line_width(const struct canvas *canvas) {
    return (canvas->cell + 3) / 4;
}

// The top left of the dot that a line has at a cell's centre.
static struct point dot_of(const struct canvas *canvas, int32_t row, int32_t col) {
    int32_t inset = canvas->cell / 2 - line_width(canvas) / 2;
    return (struct point){(col + 1) * canvas->cell + inset, (row + 1) * canvas->cell + inset};
}

// Fills from one cell's dot to that of the cell `rows` below it and `cols` to its right.
static void join(struct canvas *canvas, int32_t row, int32_t col, int32_t rows, int32_t cols) {
    int32_t width = line_width(canvas);
    canvas->box(canvas, COLOUR_WALL, dot_of(canvas, row, col),
                (struct point){cols * canvas->cell + width, rows * canvas->cell + width});
}

// Joins each run of columns that are wall in both rows, which may be the same one.
static void paint_across(struct canvas *canvas, const tm_grid *tiles, int32_t top, int32_t bottom) {
    int32_t first = -1;
    for (int32_t col = -1; col <= tiles->cols + 1; col++) {
        if (col <= tiles->cols && is_wall(tiles, top, col) && is_wall(tiles, bottom, col)) {
            continue;
        }
        if (col > first) {
            join(canvas, top, first, bottom - top, col - 1 - first);
        }
        first = col + 1;
    }
}

// Nobody can pass between two walls that touch at a corner, so no gap may show there.
static void paint_slant(struct canvas *canvas, int32_t row, int32_t col, int32_t next_col) {
    int32_t width = line_width(canvas);
    struct point top = dot_of(canvas, row, col);
    struct point bottom = dot_of(canvas, row + 1, next_col);
    int32_t left = next_col > col ? width : 0;
    int32_t right = width - left;
    canvas->quad(canvas, COLOUR_WALL,
                 (struct point[]){{top.x, top.y + left},
                                  {top.x + width, top.y + right},
                                  {bottom.x + width, bottom.y + right},
                                  {bottom.x, bottom.y + left}});
}

static void paint_slants(struct canvas *canvas, const tm_grid *tiles, int32_t row) {
    for (int32_t col = 0; col + 1 < tiles->cols; col++) {
        bool falls = is_wall(tiles, row, col);
        if (is_wall(tiles, row + 1, col + 1) == falls && is_wall(tiles, row, col + 1) != falls &&
            is_wall(tiles, row + 1, col) != falls) {
            paint_slant(canvas, row, falls ? col : col + 1, falls ? col + 1 : col);
        }
    }
}

void paint_walls_as_lines(struct canvas *canvas, const tm_grid *tiles) {
    for (int32_t row = -1; row <= tiles->rows; row++) {
        paint_across(canvas, tiles, row, row);
        if (row < tiles->rows) {
            paint_across(canvas, tiles, row, row + 1);
        }
    }
    // Lines that fill their cells touch at the corners already.
    for (int32_t row = 0; row + 1 < tiles->rows && line_width(canvas) < canvas->cell; row++) {
        paint_slants(canvas, tiles, row);
    }
}
