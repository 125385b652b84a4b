#include "ops/grid_views.h"

#include "ops/json_output.h"

#include <stdlib.h>

static void put_layer(struct buffer *out, const struct view *view, enum view_layer layer,
                      size_t first, size_t end) {
    uint8_t cells[TM_MAX_SIDE];
    for (size_t count = 0; first < end; first += count) {
        count = end - first < sizeof cells ? end - first : sizeof cells;
        view_cells(view, layer, first, count, cells);
        put_grid_cells(out, cells, count);
    }
}

void put_map(struct buffer *out, const struct view *view) {
    size_t cols = (size_t)view->size.cols;
    open_array(out, "maze");
    for (size_t first = 0; first < tm_grid_size(&view->size); first += cols) {
        open_array(out, NULL);
        put_layer(out, view, VIEW_MAP, first, first + cols);
        close_array(out);
    }
    close_array(out);
}

void put_observation(struct buffer *out, const char *key, const struct view *view) {
    size_t player = tm_grid_index(&view->size, view->progress.player);
    open_array(out, key);
    put_layer(out, view, VIEW_OBSERVATION, 0, player);
    buffer_put(out, "0.5,");
    put_layer(out, view, VIEW_OBSERVATION, player + 1, tm_grid_size(&view->size));
    close_array(out);
}

void put_tiles(struct buffer *out, const struct view *view) {
    uint8_t tiles[TM_MAX_SIDE];
    size_t cols = (size_t)view->size.cols;
    if (!view->has_tiles) {
        put_null(out, "tiles");
        return;
    }
    open_array(out, "tiles");
    for (size_t first = 0; first < tm_grid_size(&view->size); first += cols) {
        view_tiles(view, first, cols, tiles);
        put_tile_symbols(out, tiles, cols);
    }
    close_array(out);
}

void put_learners_view(struct buffer *out, const char *key, const struct view *view,
                       tm_view_kind kind) {
    uint8_t small[1024];
    tm_grid grid = view_observation_size(view, kind);
    grid.cells = tm_grid_size(&grid) <= sizeof small ? small : malloc(tm_grid_size(&grid));
    if (!grid.cells) {
        out->failed = true;
        return;
    }
    view_observe(view, kind, grid.cells);
    open_array(out, key);
    for (int32_t row = 0; row < grid.rows; row++) {
        open_array(out, NULL);
        put_grid_cells(out, tm_grid_row(&grid, row), (size_t)grid.cols);
        close_array(out);
    }
    close_array(out);
    if (grid.cells != small) {
        free(grid.cells);
    }
}

static void put_seen_cells(struct buffer *out, const struct sighting *seen) {
    uint8_t cells[TM_MAX_SIDE];
    open_array(out, "cells");
    for (int32_t row = 0; row < seen->area.rows; row++) {
        seen->read_row(seen, row, cells);
        for (int32_t col = 0; col < seen->area.cols; col++) {
            cells[col] = tm_tile_blocks(cells[col], false) ? TM_WALL : TM_OPEN;
        }
        open_array(out, NULL);
        put_grid_cells(out, cells, (size_t)seen->area.cols);
        close_array(out);
    }
    close_array(out);
}

static void put_seen_tiles(struct buffer *out, const struct sighting *seen) {
    uint8_t tiles[TM_MAX_SIDE];
    open_array(out, "tiles");
    for (int32_t row = 0; row < seen->area.rows; row++) {
        seen->read_row(seen, row, tiles);
        put_tile_symbols(out, tiles, (size_t)seen->area.cols);
    }
    close_array(out);
}

void put_sighting(struct buffer *out, const struct sighting *seen) {
    if (seen->area.rows == 0) {
        put_null(out, "seen");
        return;
    }
    open_object(out, "seen");
    put_int(out, "row", seen->area.first.row);
    put_int(out, "col", seen->area.first.col);
    put_seen_cells(out, seen);
    if (seen->has_tiles) {
        put_seen_tiles(out, seen);
    }
    close_object(out);
}
