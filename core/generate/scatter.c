// Coins and mud, which block no route and so may lie on any free cell.
#include "generate/tiles.h"

// A coin this many moves off the route costs something to fetch, but not the whole race.
enum { SHORTEST_DETOUR = 2, LONGEST_DETOUR = 5 };

enum { LARGEST_PATCH = 5 };

// Lists the free places whose distance is from `least` to `most`.
static void list_free(tm_survey *survey, int32_t least, int32_t most) {
    survey->listed = 0;
    for (tm_place place = 0; place < survey->frame.size; place++) {
        survey->list[survey->listed] = place;
        survey->listed += tm_survey_is_free(survey, place) && survey->distances[place] >= least &&
                          survey->distances[place] <= most;
    }
}

// Returns how many there was room for.
static int32_t scatter_coins(tm_survey *survey, int32_t count, int32_t least, int32_t most) {
    list_free(survey, least, most);
    int32_t laid = 0;
    for (; laid < count && survey->listed > 0; laid++) {
        survey->tiles[tm_take_at_random(survey->list, &survey->listed, survey->rng)] = TM_COIN;
    }
    return laid;
}

// Half are a short detour away. The rest are anywhere off the route, so that coins do not map it.
void tm_lay_coins(tm_survey *survey, int32_t count) {
    tm_survey_measure_detours(survey);
    count -= scatter_coins(survey, (count + 1) / 2, SHORTEST_DETOUR, LONGEST_DETOUR);
    count -= scatter_coins(survey, count, 1, INT32_MAX);
    scatter_coins(survey, count, 0, 0);
}

// Mud comes in patches, since a single cell of it is seldom worth going round.
void tm_lay_mud(tm_survey *survey, int32_t count) {
    survey->listed = 0;
    for (tm_place place = 0; place < survey->frame.size; place++) {
        survey->list[survey->listed] = place;
        survey->listed += tm_survey_is_free(survey, place);
    }
    while (count > 0 && survey->listed > 0) {
        tm_place place = tm_take_at_random(survey->list, &survey->listed, survey->rng);
        uint32_t patch = 1 + tm_rng_below(survey->rng, LARGEST_PATCH);
        for (; patch > 0 && count > 0 && tm_survey_is_free(survey, place); patch--, count--) {
            survey->tiles[place] = TM_MUD;
            unsigned ways = tm_frame_neighbours(&survey->frame, survey->tiles, place, TM_OPEN);
            place += ways ? survey->frame.step[tm_rng_action(survey->rng, ways)] : 0;
        }
    }
}
