#include "generate/survey.h"

#include <string.h>

#include <treasure_maze/world.h>

size_t tm_survey_memory(const tm_grid *size) {
    return (size_t)tm_frame_around(size->rows, size->cols).size * (2 * sizeof(int32_t) + 2);
}

tm_survey tm_survey_of(tm_site *site) {
    const tm_grid *grid = &site->maze->grid;
    tm_survey survey = {.frame = tm_frame_around(grid->rows, grid->cols), .rng = &site->rng};
    survey.distances = site->scratch;
    survey.list = survey.distances + survey.frame.size;
    survey.tiles = (uint8_t *)(survey.list + survey.frame.size);
    survey.marks = survey.tiles + survey.frame.size;
    tm_frame_copy(&survey.frame, survey.tiles, grid, TM_WALL);
    for (size_t i = 0; i < tm_grid_size(grid); i++) {
        survey.open_count += grid->cells[i];
    }
    survey.start = tm_frame_place(&survey.frame, site->maze->start);
    survey.target = tm_frame_place(&survey.frame, site->maze->target);
    return survey;
}

void tm_survey_finish(const tm_survey *survey, tm_maze *maze) {
    for (int32_t row = 0; row < maze->grid.rows; row++) {
        memcpy(tm_grid_row(&maze->grid, row), survey->tiles + tm_frame_row(&survey->frame, row),
               (size_t)maze->grid.cols);
    }
    maze->start = tm_frame_cell(&survey->frame, survey->start);
    maze->target = tm_frame_cell(&survey->frame, survey->target);
}

// Measures from all the listed places at once.
static void spread(tm_survey *survey, bool has_key) {
    int32_t *distances = survey->distances;
    tm_place *list = survey->list;
    int32_t listed = survey->listed;
    memset(distances, TM_UNREACHED, (size_t)survey->frame.size * sizeof *distances);
    for (int32_t i = 0; i < listed; i++) {
        distances[list[i]] = 0;
    }
    for (int32_t i = 0; i < listed; i++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_place next = list[i] + survey->frame.step[action];
            if (tm_tile_is_safe(survey->tiles[next], has_key) && distances[next] == TM_UNREACHED) {
                distances[next] = distances[list[i]] + 1;
                list[listed++] = next;
            }
        }
    }
    survey->listed = listed;
}

void tm_survey_measure(tm_survey *survey, tm_place origin, bool has_key) {
    survey->list[0] = origin;
    survey->listed = 1;
    spread(survey, has_key);
}

// Sets `flag` in the marks of every place on a shortest way between two.
static void mark_ways(tm_survey *survey, tm_place from, tm_place to, bool has_key, uint8_t flag) {
    tm_survey_measure(survey, to, has_key);
    survey->marks[from] |= flag;
    for (int32_t i = survey->listed - 1; i > 0; i--) {
        tm_place place = survey->list[i];
        for (tm_action action = TM_LEFT; (survey->marks[place] & flag) && action <= TM_DOWN;
             action++) {
            tm_place next = place + survey->frame.step[action];
            survey->marks[next] |=
                survey->distances[next] == survey->distances[place] - 1 ? flag : 0;
        }
    }
}

void tm_survey_measure_detours(tm_survey *survey) {
    enum { TO_KEY = 1, TO_TREASURE = 2 };
    memset(survey->marks, 0, (size_t)survey->frame.size);
    mark_ways(survey, survey->key ? survey->key : survey->start, survey->target, true, TO_TREASURE);
    if (survey->key) {
        mark_ways(survey, survey->start, survey->key, false, TO_KEY);
    }
    tm_survey_measure(survey, survey->start, survey->key != 0);
    int32_t kept = 0;
    for (int32_t i = 0; i < survey->listed; i++) {
        survey->list[kept] = survey->list[i];
        kept += survey->marks[survey->list[i]] != 0;
    }
    survey->listed = kept;
    spread(survey, survey->key != 0);
}

tm_place tm_survey_choose_beyond(const tm_survey *survey, int32_t distance) {
    int32_t first = 0;
    while (survey->distances[survey->list[first]] < distance) {
        first++;
    }
    return survey
        ->list[first + (int32_t)tm_rng_below(survey->rng, (uint32_t)(survey->listed - first))];
}
