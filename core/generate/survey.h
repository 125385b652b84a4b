// A framed copy of a carved maze, on which routes are measured and tiles are laid.
#ifndef TREASURE_MAZE_SURVEY_H
#define TREASURE_MAZE_SURVEY_H

#include "frame.h"
#include "generate/steps.h"

enum { TM_UNREACHED = -1 };

typedef struct {
    tm_frame frame;
    uint8_t *tiles;
    uint8_t *marks; // for each step's own use
    int32_t *distances;
    tm_place *list;
    int32_t listed;
    int32_t open_count; // before any tile was laid
    tm_place start;
    tm_place target;
    tm_place key; // 0 if there is none
    tm_rng *rng;
} tm_survey;

size_t tm_survey_memory(const tm_grid *size);
tm_survey tm_survey_of(tm_site *site);
// Writes the tiles and the ends back.
void tm_survey_finish(const tm_survey *survey, tm_maze *maze);

// Whether a tile may be laid on the place.
static inline bool tm_survey_is_free(const tm_survey *survey, tm_place place) {
    return survey->tiles[place] == TM_OPEN && place != survey->start && place != survey->target;
}

// Gives each place its distance from `origin` by safe tiles, and lists those reached, nearest
// first.
void tm_survey_measure(tm_survey *survey, tm_place origin, bool has_key);
// The same, from the nearest cell on any shortest route. Doors count as open only if there is a
// key, so that before it is laid the places reached are those on the start's side.
void tm_survey_measure_detours(tm_survey *survey);

// One of the listed places that are at least so far away, at random. The last must be.
tm_place tm_survey_choose_beyond(const tm_survey *survey, int32_t distance);

#endif
