// Pits take the leaves of a random tree that spans the maze, and then the cells that this makes
// leaves. What is left of the tree still joins every other cell to the start.
#include <string.h>

#include <treasure_maze/world.h>

#include "generate/tiles.h"

// A place's mark is IN_TREE plus its count of children. Its "distance" holds its parent.
enum { IN_TREE = 1 << 3 };

static void adopt_neighbours(tm_survey *survey, tm_place parent, bool has_key) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place place = parent + survey->frame.step[action];
        if (!survey->marks[place] && tm_tile_is_safe(survey->tiles[place], has_key)) {
            survey->marks[place] = IN_TREE;
            survey->marks[parent]++;
            survey->distances[place] = parent;
            survey->list[survey->listed++] = place;
        }
    }
}

// Grows the tree from all the places that are in it.
static void grow(tm_survey *survey, bool has_key) {
    survey->listed = 0;
    for (tm_place place = 0; place < survey->frame.size; place++) {
        survey->list[survey->listed] = place;
        survey->listed += survey->marks[place] != 0;
    }
    while (survey->listed > 0) {
        tm_place place = tm_take_at_random(survey->list, &survey->listed, survey->rng);
        adopt_neighbours(survey, place, has_key);
    }
}

static bool is_free_leaf(const tm_survey *survey, tm_place place) {
    return survey->marks[place] == IN_TREE && tm_survey_is_free(survey, place);
}

void tm_lay_pits(tm_survey *survey, int32_t count) {
    memset(survey->marks, 0, (size_t)survey->frame.size);
    survey->marks[survey->start] = IN_TREE;
    grow(survey, false); // first without the key, so that the way to it passes no door
    if (survey->key) {
        grow(survey, true);
    }
    for (tm_place place = 0; place < survey->frame.size; place++) {
        survey->list[survey->listed] = place;
        survey->listed += is_free_leaf(survey, place);
    }
    // New leaves wait behind the older ones, which spreads the pits out.
    for (int32_t older = 0; count > 0 && survey->listed > 0; count--) {
        older = older > 0 ? older : survey->listed;
        tm_place place = tm_take_at_random(survey->list, &older, survey->rng);
        survey->list[older] = survey->list[--survey->listed];
        survey->tiles[place] = TM_PIT;
        tm_place parent = survey->distances[place];
        survey->marks[parent]--;
        survey->list[survey->listed] = parent;
        survey->listed += is_free_leaf(survey, parent);
    }
}
