#include <treasure_maze/solve.h>

#include <string.h>
#include <treasure_maze/world.h>

#include "solve/flood.h"

static void lay_out(int32_t *restrict distances, const tm_frame *frame, const tm_grid *grid,
                    bool has_key) {
    tm_place place = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = tm_grid_row(grid, row);
        while (place < tm_frame_row(frame, row)) {
            distances[place++] = TM_NO_ROUTE;
        }
        for (int32_t col = 0, cols = grid->cols; col < cols; col++) {
            distances[place++] = tm_tile_is_safe(cells[col], has_key) ? TM_DRY : TM_NO_ROUTE;
        }
    }
    while (place < frame->size) {
        distances[place++] = TM_NO_ROUTE;
    }
}

// Works in place: each row moves to where no row that is still to move lies.
static void remove_frame(int32_t *distances, const tm_frame *frame, tm_grid grid) {
    for (tm_cell first = {0, 0}; first.row < grid.rows; first.row++) {
        const int32_t *restrict from = distances + tm_frame_place(frame, first);
        int32_t *restrict to = distances + tm_grid_index(&grid, first);
        for (int32_t col = 0; col < grid.cols; col++) {
            to[col] = from[col] == TM_DRY ? TM_NO_ROUTE : from[col];
        }
    }
}

// Moves to `target` for one who holds the key all the way, or never does.
static int32_t *measure(const tm_grid *grid, tm_cell target, bool has_key) {
    tm_frame frame = tm_frame_around(grid->rows, grid->cols);
    int32_t *distances = malloc((size_t)frame.size * sizeof *distances);
    if (!distances) {
        return NULL;
    }
    lay_out(distances, &frame, grid, has_key);
    int32_t *trimmed = NULL;
    if (tm_flood(distances, frame, tm_frame_place(&frame, target))) {
        remove_frame(distances, &frame, *grid);
        trimmed = realloc(distances, tm_grid_size(grid) * sizeof *distances);
    }
    if (!trimmed) {
        free(distances);
    }
    return trimmed;
}

// Shortens each distance to that of the way by the key, from where `onward` moves are left.
static void allow_detour(int32_t *distances, const int32_t *to_key, int32_t onward, size_t size) {
    for (size_t i = 0; onward != TM_NO_ROUTE && i < size; i++) {
        int32_t by_key = to_key[i] + onward;
        if (to_key[i] != TM_NO_ROUTE && (distances[i] == TM_NO_ROUTE || by_key < distances[i])) {
            distances[i] = by_key;
        }
    }
}

int32_t *tm_distances(const tm_grid *grid, tm_cell target) {
    int32_t *direct = measure(grid, target, false);
    tm_cell key;
    if (!direct || !tm_grid_find(grid, TM_KEY, &key)) {
        return direct;
    }
    size_t size = tm_grid_size(grid);
    int32_t *with_key = measure(grid, target, true);
    int32_t *to_key = measure(grid, key, false);
    int32_t *both = with_key && to_key ? realloc(direct, 2 * size * sizeof *both) : NULL;
    if (both) {
        allow_detour(both, to_key, with_key[tm_grid_index(grid, key)], size);
        memcpy(both + size, with_key, size * sizeof *both);
    } else {
        free(direct);
    }
    free(with_key);
    free(to_key);
    return both;
}
