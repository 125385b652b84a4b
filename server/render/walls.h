// A grid's walls as thin lines, in a frame.
#ifndef RENDER_WALLS_H
#define RENDER_WALLS_H

#include "render/canvas.h"

#include <treasure_maze/grid.h>

// The canvas has a ring of one cell around the grid, for the frame.
void paint_walls_as_lines(struct canvas *canvas, const tm_grid *tiles);

#endif
