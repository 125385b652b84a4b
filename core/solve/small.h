// A search of a grid whose cells fit in one word, as those of the default game do.
#ifndef TREASURE_MAZE_SMALL_H
#define TREASURE_MAZE_SMALL_H

#include <treasure_maze/grid.h>

enum { TM_SMALL_GRID_CELLS = 64 };

// The fewest moves between two cells of a small grid of walls and floor, or TM_NO_ROUTE.
int32_t tm_small_distance(const tm_grid *grid, tm_cell from, tm_cell to);

#endif
