// Every route passes each distance from the treasure. So doors bar them all if they stand on those
// cells, at one distance, that a walker from the start can meet first.
#include <string.h>

#include "generate/tiles.h"

// The cells that a walker meets first at one distance. They are kept at the far end of the
// survey's list, and the near end is a stack of cells to look around.
typedef struct {
    int32_t distance;
    tm_place *places;
    int32_t count;
} barrier;

static barrier barrier_at_start(tm_survey *survey) {
    memset(survey->marks, false, (size_t)survey->frame.size);
    survey->marks[survey->start] = true;
    barrier first = {survey->distances[survey->start], survey->list + survey->frame.size - 1, 1};
    first.places[0] = survey->start;
    return first;
}

// The barrier one move nearer the treasure. No cell is looked at twice in a series of these.
static barrier advance(tm_survey *survey, barrier last) {
    tm_place *stack = memmove(survey->list, last.places, (size_t)last.count * sizeof *stack);
    barrier next = {last.distance - 1, survey->list + survey->frame.size, 0};
    for (int32_t count = last.count; count > 0;) {
        tm_place from = stack[--count];
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_place place = from + survey->frame.step[action];
            if (survey->tiles[place] == TM_WALL || survey->marks[place]) {
                continue;
            }
            survey->marks[place] = true;
            if (survey->distances[place] == next.distance) {
                *--next.places = place;
                next.count++;
            } else {
                stack[count++] = place;
            }
        }
    }
    return next;
}

// Counts the open sides of its cells, so that one door in a corridor is the narrowest.
static int32_t width_of(const tm_survey *survey, barrier cut) {
    int32_t width = 0;
    for (int32_t i = 0; i < cut.count; i++) {
        width += tm_action_set_size(
            tm_frame_neighbours(&survey->frame, survey->tiles, cut.places[i], TM_OPEN));
    }
    return width;
}

// One of the narrowest in the second half of the route, at random.
static int32_t choose_distance(tm_survey *survey) {
    int32_t half = survey->distances[survey->start] / 2;
    int32_t chosen = 1;
    int32_t narrowest = INT32_MAX;
    uint32_t equals = 0;
    for (barrier cut = barrier_at_start(survey); cut.distance > 1;) {
        cut = advance(survey, cut);
        int32_t width = width_of(survey, cut);
        if (cut.distance <= half && width <= narrowest) {
            equals = width < narrowest ? 1 : equals + 1;
            narrowest = width;
            chosen = tm_rng_below(survey->rng, equals) == 0 ? cut.distance : chosen;
        }
    }
    return chosen;
}

// The key lies at least half as far off the route as any cell does.
static bool lay_key(tm_survey *survey) {
    tm_survey_measure_detours(survey);
    if (survey->listed == 1) {
        return false;
    }
    survey->list[0] = survey->list[1]; // the start was first
    int32_t furthest = survey->distances[survey->list[survey->listed - 1]];
    survey->key = tm_survey_choose_beyond(survey, (furthest + 1) / 2);
    survey->tiles[survey->key] = TM_KEY;
    return true;
}

bool tm_lay_door(tm_survey *survey) {
    tm_survey_measure(survey, survey->target, false);
    if (survey->distances[survey->start] == 1) {
        return false;
    }
    int32_t distance = choose_distance(survey);
    barrier cut = barrier_at_start(survey);
    while (cut.distance > distance) {
        cut = advance(survey, cut);
    }
    for (int32_t i = 0; i < cut.count; i++) {
        survey->tiles[cut.places[i]] = TM_DOOR;
    }
    return lay_key(survey);
}
