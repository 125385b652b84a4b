#include <treasure_maze/world.h>

#include <string.h>

bool tm_grid_has_tiles(const tm_grid *grid) {
    uint8_t bits = 0;
    for (size_t i = 0, size = tm_grid_size(grid); i < size; i++) {
        bits |= grid->cells[i];
    }
    return bits > TM_OPEN;
}

size_t tm_grid_count(const tm_grid *grid, tm_tile tile, size_t cells) {
    const uint8_t *end = grid->cells + cells;
    size_t count = 0;
    for (const uint8_t *at = grid->cells; (at = memchr(at, (int)tile, (size_t)(end - at))); at++) {
        count++;
    }
    return count;
}

bool tm_grid_find(const tm_grid *grid, tm_tile tile, tm_cell *cell) {
    const uint8_t *found = memchr(grid->cells, (int)tile, tm_grid_size(grid));
    if (found) {
        int32_t index = (int32_t)(found - grid->cells);
        *cell = (tm_cell){index / grid->cols, index % grid->cols};
    }
    return found != NULL;
}

unsigned tm_grid_ways_out(const tm_grid *grid, tm_cell cell, bool has_key) {
    unsigned actions = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_tile tile = tm_grid_tile(grid, tm_cell_step(cell, action));
        actions |= (unsigned)!tm_tile_blocks(tile, has_key) << action;
    }
    return actions;
}
