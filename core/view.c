#include <treasure_maze/view.h>

#include <string.h>

#include "marks.h"

const char *const tm_view_names[] = {"window", "grid", NULL};

// A cell is marked as visited only once the player acts from it, so the coin underfoot is gone too.
static void remove_what_is_taken(const TreasureMaze *game, size_t first, size_t count,
                                 uint8_t *tiles) {
    const uint8_t *marks = game->marks + first;
    size_t player = tm_grid_index(&game->maze.grid, game->progress.player) - first;
    bool has_key = game->progress.has_key;
    for (size_t i = 0; i < count; i++) {
        bool entered = (marks[i] & TM_PLAYER_VISITED) || i == player;
        bool is_lock = tiles[i] == TM_KEY || tiles[i] == TM_DOOR;
        if ((tiles[i] == TM_COIN && entered) || (is_lock && has_key)) {
            tiles[i] = TM_OPEN;
        }
    }
}

static void copy_present(const TreasureMaze *game, size_t first, size_t count, uint8_t *tiles) {
    memcpy(tiles, game->maze.grid.cells + first, count);
    if (game->has_tiles) {
        remove_what_is_taken(game, first, count, tiles);
    }
}

static void hide_unseen(const TreasureMaze *game, size_t first, size_t count, uint8_t *tiles) {
    const uint8_t *marks = game->marks + first;
    for (size_t i = 0; i < count; i++) {
        tiles[i] = marks[i] & TM_PLAYER_SAW ? tiles[i] : TM_UNSEEN;
    }
}

void tm_view_tiles(const TreasureMaze *game, bool fogged, size_t first, size_t count,
                   uint8_t *tiles) {
    copy_present(game, first, count, tiles);
    if (fogged && tm_is_fogged(game)) {
        hide_unseen(game, first, count, tiles);
    }
    size_t treasure = tm_grid_index(&game->maze.grid, game->maze.target) - first;
    if (treasure < count) {
        tiles[treasure] = TM_TREASURE;
    }
}

void tm_view_walls(const TreasureMaze *game, bool fogged, size_t first, size_t count,
                   uint8_t *walls) {
    copy_present(game, first, count, walls);
    for (size_t i = 0; game->has_tiles && i < count; i++) {
        walls[i] = tm_tile_blocks(walls[i], false) ? TM_WALL : TM_OPEN;
    }
    if (fogged && tm_is_fogged(game)) {
        hide_unseen(game, first, count, walls);
    }
}

// A window's rows are short, and a call of memcpy for each would cost more than the step.
static inline void copy_row(uint8_t *to, const uint8_t *from, size_t count) {
    enum { PIECE = 4 };
    if (count >= PIECE && count <= (size_t)2 * PIECE) {
        memcpy(to, from, PIECE);
        memcpy(to + count - PIECE, from + count - PIECE, PIECE);
    } else {
        memcpy(to, from, count);
    }
}

static void observe_window(const TreasureMaze *game, uint8_t *tiles) {
    const tm_grid *grid = &game->maze.grid;
    int32_t sight = game->rules.sight;
    tm_cell corner = {game->progress.player.row - sight, game->progress.player.col - sight};
    tm_grid window = tm_view_size(game, TM_VIEW_WINDOW);
    tm_area area = tm_fog_window(grid, game->progress.player, sight);
    size_t from = tm_grid_index(grid, area.first);
    uint8_t *to = tiles + tm_grid_index(&window, (tm_cell){area.first.row - corner.row,
                                                           area.first.col - corner.col});
    const uint8_t *cells = grid->cells;
    size_t stride = (size_t)grid->cols;
    bool has_tiles = game->has_tiles;
    memset(tiles, TM_WALL, tm_grid_size(&window));
    for (int32_t row = 0; row < area.rows; row++, from += stride, to += window.cols) {
        copy_row(to, cells + from, (size_t)area.cols);
        if (has_tiles) {
            remove_what_is_taken(game, from, (size_t)area.cols, to);
        }
    }
    tm_cell treasure = {game->maze.target.row - corner.row, game->maze.target.col - corner.col};
    if (tm_grid_contains(&window, treasure)) {
        tiles[tm_grid_index(&window, treasure)] = TM_TREASURE;
    }
}

void tm_view_observe(const TreasureMaze *game, tm_view_kind kind, uint8_t *tiles) {
    const tm_grid *grid = &game->maze.grid;
    if (kind == TM_VIEW_WINDOW) {
        observe_window(game, tiles);
    } else {
        tm_view_tiles(game, true, 0, tm_grid_size(grid), tiles);
        tiles[tm_grid_index(grid, game->progress.player)] = TM_PLAYER;
    }
}

bool tm_fog_is_known(const TreasureMaze *game, tm_cell cell) {
    return tm_grid_contains(&game->maze.grid, cell) &&
           (!tm_is_fogged(game) || tm_is_marked(game, cell, TM_PLAYER_SAW));
}

void tm_fog_cells(const TreasureMaze *game, size_t first, size_t count, uint8_t *cells) {
    tm_view_walls(game, true, first, count, cells);
}

void tm_game_observe(const TreasureMaze *game, float *observation) {
    const tm_grid *grid = &game->maze.grid;
    size_t cols = (size_t)grid->cols;
    uint8_t known[TM_MAX_SIDE];
    for (size_t first = 0; first < tm_grid_size(grid); first += cols) {
        tm_fog_cells(game, first, cols, known);
        for (size_t col = 0; col < cols; col++) {
            observation[first + col] = (float)(known[col] == TM_UNSEEN ? -1 : known[col]);
        }
    }
    observation[tm_grid_index(grid, game->progress.player)] = 0.5F;
}
