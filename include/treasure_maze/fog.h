// What the player knows of the grid. Without fog, that is all of it.
#ifndef TREASURE_MAZE_FOG_H
#define TREASURE_MAZE_FOG_H

#include <treasure_maze/game.h>

typedef struct {
    tm_cell first; // top left
    int32_t rows;
    int32_t cols;
} tm_area;

// The cells within `sight` of `cell`, cut to the grid.
tm_area tm_fog_window(const tm_grid *grid, tm_cell cell, int32_t sight);
// The strip that enters the window when `action` has just led to `cell`. Empty at the grid's edge.
tm_area tm_fog_leading_edge(const tm_grid *grid, tm_cell cell, int32_t sight, tm_action action);

bool tm_fog_is_known(const TreasureMaze *game, tm_cell cell);
// Writes `count` cells from index `first` as TM_WALL, TM_OPEN or TM_UNSEEN.
void tm_fog_cells(const TreasureMaze *game, size_t first, size_t count, uint8_t *cells);

#endif
