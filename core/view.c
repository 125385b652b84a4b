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

static void observe_window(const TreasureMaze *game, uint8_t *tiles) {
    const tm_grid *grid = &game->maze.grid;
    int32_t sight = game->rules.sight;
    tm_cell player = game->progress.player;
    tm_grid window = tm_view_size(game, TM_VIEW_WINDOW);
    tm_area area = tm_fog_window(grid, player, sight);
    memset(tiles, TM_WALL, tm_grid_size(&window));
    for (tm_cell from = area.first; from.row < area.first.row + area.rows; from.row++) {
        tm_cell to = {from.row - player.row + sight, from.col - player.col + sight};
        tm_view_tiles(game, false, tm_grid_index(grid, from), (size_t)area.cols,
                      tiles + tm_grid_index(&window, to));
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
