#include <treasure_maze/solve.h>

#include "flood.h"
#include "wave.h"

static void lay_out(int32_t *restrict distances, const tm_frame *frame, const tm_grid *grid) {
    tm_place place = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *cells = tm_grid_row(grid, row);
        while (place < tm_frame_row(frame, row)) {
            distances[place++] = TM_NO_ROUTE;
        }
        for (int32_t col = 0; col < grid->cols; col++) {
            distances[place++] = cells[col] == TM_OPEN ? TM_DRY : TM_NO_ROUTE;
        }
    }
    while (place < frame->size) {
        distances[place++] = TM_NO_ROUTE;
    }
}

static void spread(int32_t *distances, tm_frame frame, tm_wave wave) {
    for (int32_t distance = 1; tm_wave_advance(&wave); distance++) {
        for (size_t i = 0; i < wave.front_count; i++) {
            tm_place place = wave.front[i];
            for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
                tm_place next = place + frame.step[action];
                bool fresh = distances[next] == TM_DRY;
                distances[next] += fresh * (distance - TM_DRY);
                tm_wave_add_if(&wave, next, fresh);
            }
        }
    }
}

bool tm_flood(int32_t *distances, tm_frame frame, tm_place origin) {
    tm_wave wave = tm_wave_from(&frame, origin);
    if (!wave.memory) {
        return false;
    }
    distances[origin] = 0;
    spread(distances, frame, wave);
    free(wave.memory);
    return true;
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

int32_t *tm_distances(const tm_grid *grid, tm_cell target) {
    tm_frame frame = tm_frame_around(grid->rows, grid->cols);
    int32_t *distances = malloc((size_t)frame.size * sizeof *distances);
    if (!distances) {
        return NULL;
    }
    lay_out(distances, &frame, grid);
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
