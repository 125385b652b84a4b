// The world of an episode is a tm_maze: its tiles and its two ends. Play never changes it. A coin
// that is taken, or a door that is open, follows from the player's state.
#ifndef TREASURE_MAZE_WORLD_H
#define TREASURE_MAZE_WORLD_H

#include <treasure_maze/fault.h>
#include <treasure_maze/grid.h>

// The character that stands for a tile in text, such as `~` for mud.
static inline char tm_tile_symbol(tm_tile tile) {
    return "#.G~O$KDCP?"[tile <= TM_PLAYER ? tile : TM_PLAYER + 1];
}

// Whether a move into the tile is a bump.
static inline bool tm_tile_blocks(tm_tile tile, bool has_key) {
    uint32_t blockers = 1U << TM_WALL | (uint32_t)!has_key << TM_DOOR;
    return blockers >> tile % 32 & 1;
}

// Whether a route to the treasure may cross the tile. It only compares, so loops of it vectorise.
static inline bool tm_tile_is_safe(tm_tile tile, bool has_key) {
    return (tile != TM_WALL) & (tile != TM_PIT) & (tile != TM_CHEST) &
           (has_key | (tile != TM_DOOR));
}

// Outside the grid there is only wall.
static inline tm_tile tm_grid_tile(const tm_grid *grid, tm_cell cell) {
    return tm_grid_contains(grid, cell) ? grid->cells[tm_grid_index(grid, cell)] : TM_WALL;
}

// Whether it holds anything but walls and floor.
bool tm_grid_has_tiles(const tm_grid *grid);
// How many of the first `cells` cells, in reading order, hold the tile.
size_t tm_grid_count(const tm_grid *grid, tm_tile tile, size_t cells);
// The first cell in reading order that holds the tile. False if none does.
bool tm_grid_find(const tm_grid *grid, tm_tile tile, tm_cell *cell);

// Bit `1 << action` is set for each action from `cell` that is not a bump.
unsigned tm_grid_ways_out(const tm_grid *grid, tm_cell cell, bool has_key);

// Rows of characters, each ended or parted by a line break. NULL `text` means none was given.
typedef struct {
    const char *text;
    size_t length;
} tm_rows;

// Reads rows of tile symbols exactly, with `S` for the start. An end that is not marked is put at
// [-1, -1]. On success the caller frees the grid.
bool tm_maze_from_tiles(tm_maze *maze, tm_rows rows, tm_fault *fault);

#endif
