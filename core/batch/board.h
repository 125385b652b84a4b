// A batch keeps a board for each game: its present tiles inside a margin of walls. Nothing that is
// read from a board needs a test for the edge, so a window costs one short copy for each row.
#ifndef TREASURE_MAZE_BOARD_H
#define TREASURE_MAZE_BOARD_H

#include <string.h>
#include <treasure_maze/batch.h>

// A row of a window is copied as this many bytes, whatever its width.
enum { TM_BOARD_RUN = 16, TM_BOARD_MOST_SIGHT = (TM_BOARD_RUN - 1) / 2 };

typedef struct {
    ptrdiff_t margin; // the game's sight, unless there is none or it is too long
    ptrdiff_t stride;
    size_t size; // in bytes
} tm_board_layout;

static inline tm_board_layout tm_board_layout_for(const tm_grid *grid, int32_t sight) {
    ptrdiff_t margin = sight > 0 && sight <= TM_BOARD_MOST_SIGHT ? sight : 1;
    // One row's margin on the right is the next row's on the left.
    ptrdiff_t stride = grid->cols + margin;
    return (tm_board_layout){margin, stride,
                             (size_t)((grid->rows + 2 * margin) * stride) + TM_BOARD_RUN};
}

static inline uint8_t *tm_board_at(uint8_t *board, tm_board_layout layout, tm_cell cell) {
    return board + (cell.row + layout.margin) * layout.stride + layout.margin + cell.col;
}

static inline tm_board_layout tm_board_layout_of(const tm_batch *batch) {
    return tm_board_layout_for(&batch->spec.maze.grid, batch->spec.rules.sight);
}

// Brings one game's board up to date. Its margin stays as it was allocated: zeroed, which is wall.
static inline void tm_board_draw(const tm_batch *batch, size_t index) {
    const TreasureMaze *game = &batch->games[index];
    const tm_grid *grid = &game->maze.grid;
    tm_board_layout layout = tm_board_layout_of(batch);
    for (tm_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        tm_view_tiles(game, false, tm_grid_index(grid, first), (size_t)grid->cols,
                      tm_board_at(batch->boards + index * layout.size, layout, first));
    }
}

// A door that is still on a board is locked.
static inline uint8_t tm_board_ways_out(const uint8_t *here, tm_board_layout layout) {
    unsigned blocked = tm_tile_blocks(here[-1], false) << TM_LEFT |
                       tm_tile_blocks(here[-layout.stride], false) << TM_UP |
                       tm_tile_blocks(here[1], false) << TM_RIGHT |
                       tm_tile_blocks(here[layout.stride], false) << TM_DOWN;
    return (uint8_t)(blocked ^ TM_ALL_ACTIONS);
}

// Writes the window whose sight is the margin, and up to TM_BOARD_RUN bytes of no meaning after it.
static inline void tm_board_window(const uint8_t *here, tm_board_layout layout, uint8_t *tiles) {
    ptrdiff_t side = 2 * layout.margin + 1;
    const uint8_t *row = here - layout.margin * layout.stride - layout.margin;
    // The bound lets the compiler unroll it.
    for (ptrdiff_t i = 0; i < side && i < TM_BOARD_RUN; i++) {
        memcpy(tiles + i * side, row + i * layout.stride, TM_BOARD_RUN);
    }
}

#endif
