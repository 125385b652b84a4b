// A game as tile codes, the way that it stands now: the treasure shows, what has been taken is
// gone, and doors are open if the player has the key.
#ifndef TREASURE_MAZE_VIEW_H
#define TREASURE_MAZE_VIEW_H

#include <treasure_maze/fog.h>

// Whether to show tiles as well as walls. With `fogged`, no hidden cell bears on the answer.
static inline bool tm_view_has_tiles(const TreasureMaze *game, bool fogged) {
    return fogged ? game->origin.tiled : game->has_tiles;
}

// Writes `count` cells from index `first`. With `fogged`, those that the player has not seen are
// TM_UNSEEN, but for the treasure, whose place is never a secret.
void tm_view_tiles(const TreasureMaze *game, bool fogged, size_t first, size_t count,
                   uint8_t *tiles);
// The same cells as TM_WALL for a wall or a locked door, TM_UNSEEN, and TM_OPEN for the rest.
void tm_view_walls(const TreasureMaze *game, bool fogged, size_t first, size_t count,
                   uint8_t *walls);

// The observations that a learner may ask for.
typedef enum {
    TM_VIEW_WINDOW, // the cells in sight, centred on the player; only for a game with fog
    TM_VIEW_GRID,   // every cell, fogged even after the end, with TM_PLAYER on the player's
} tm_view_kind;

// "window" and "grid", then NULL.
extern const char *const tm_view_names[];

// The rows and columns of an observation, as a grid with no cells.
static inline tm_grid tm_view_size(const TreasureMaze *game, tm_view_kind kind) {
    int32_t side = 2 * game->rules.sight + 1;
    return kind == TM_VIEW_WINDOW ? (tm_grid){side, side, NULL}
                                  : (tm_grid){game->maze.grid.rows, game->maze.grid.cols, NULL};
}

// Writes an observation row by row. Outside the grid, a window shows wall.
void tm_view_observe(const TreasureMaze *game, tm_view_kind kind, uint8_t *tiles);

#endif
