#include "contests/terms.h"

#include <stdlib.h>
#include <treasure_maze/options.h>

void course_free(struct course *course) {
    for (int32_t i = 0; i < course->count; i++) {
        tm_spec_free(&course->specs[i]);
    }
    free(course->specs);
    *course = (struct course){0};
}

bool spec_for_other_maze(tm_spec *other, const tm_spec *spec) {
    if (spec->origin.generated) {
        return tm_spec_copy(other, spec);
    }
    tm_options options = {0};
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        double value = tm_parameter_get(&tm_parameters[id], spec);
        tm_fault unset;
        if (!tm_parameters[id].generated_only &&
            tm_parameter_check(&tm_parameters[id], value, &unset)) {
            tm_options_set(&options, id, value);
        }
    }
    tm_options_set(&options, TM_PARAM_ROWS, spec->maze.grid.rows);
    tm_options_set(&options, TM_PARAM_COLS, spec->maze.grid.cols);
    tm_fault fault;
    return tm_spec_make(other, &options, &fault);
}

bool course_for_rematch(struct course *next, const struct course *course) {
    *next = (struct course){calloc((size_t)course->count, sizeof(tm_spec)), 0};
    for (; next->specs && next->count < course->count; next->count++) {
        const tm_spec *spec = &course->specs[next->count];
        tm_spec *copy = &next->specs[next->count];
        if (!(is_given_and_fogged(spec) ? spec_for_other_maze(copy, spec)
                                        : tm_spec_copy(copy, spec))) {
            break;
        }
    }
    return next->count == course->count;
}

static bool can_fail(const tm_spec *spec) {
    return spec->origin.generated && (spec->recipe.door || spec->recipe.min_route > 0);
}

uint64_t course_trial_cells(const struct course *course, const struct contest_terms *terms) {
    uint64_t cells = 0;
    for (int32_t maze = 0; maze < terms->mazes; maze++) {
        const tm_spec *spec = course_spec(course, maze);
        cells += can_fail(spec) ? tm_grid_size(&spec->maze.grid) : 0;
    }
    return cells * (uint64_t)terms->attempts;
}

bool course_try(const struct course *course, const struct contest_terms *terms,
                const struct secret *secret, int32_t *maze, tm_fault *fault) {
    for (int32_t slot = 0; slot < slot_count(terms); slot++) {
        *maze = slot % terms->mazes;
        const tm_spec *spec = course_spec(course, *maze);
        tm_maze made = {0};
        if (can_fail(spec) &&
            !tm_spec_generate(spec, secret_maze_seed(secret, slot), &made, fault)) {
            return false;
        }
        tm_grid_free(&made.grid);
    }
    return true;
}
