// Finds the cells in a clean picture of a maze, drawn in blocks or in thin lines at any scale.
#ifndef OPS_MAZE_PIXELS_H
#define OPS_MAZE_PIXELS_H

#include "ops/problem.h"

// What a pixel's colour means. Each is the symbol for its cell.
enum {
    PIXEL_WALL = '#',
    PIXEL_FLOOR = '.',
    PIXEL_START = 'S',
    PIXEL_TARGET = 'G',
    PIXEL_TILE = '?', // a colour of this server's tiles and fog
};

struct pixels {
    char *kinds; // row by row
    int32_t width;
    int32_t height;
    int32_t rows; // of cells, if the picture says; otherwise 0
    int32_t cols;
    int32_t margin; // cells round those
};

bool pixels_to_rows(struct buffer *text, const struct pixels *pixels, struct problem *problem);

#endif
