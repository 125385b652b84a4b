#include "solve/search.h"
#include "solve/wave.h"

// Taking neighbours in action order keeps each wave in the order of its routes, so the first way
// to reach a cell is also the first of its shortest ways.
static void spread(const tm_search *search, tm_wave *wave, tm_place place) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place + search->frame.step[action];
        bool fresh = search->board[next] == TM_OPEN;
        search->board[next] += fresh * ((TM_REACHED | action) - TM_OPEN);
        tm_wave_add_if(wave, next, fresh);
    }
}

static tm_place flood(const tm_search *search, tm_wave wave) {
    while (tm_wave_advance(&wave)) {
        for (size_t i = 0; i < wave.front_count; i++) {
            tm_place place = wave.front[i];
            if (tm_search_visit(search, place)) {
                return place;
            }
            spread(search, &wave, tm_search_onward(search, place));
        }
    }
    return TM_SEARCH_EXHAUSTED;
}

tm_place tm_search_bfs(tm_search search) {
    tm_wave wave = tm_wave_from(tm_search_size(&search), search.start);
    if (!wave.memory) {
        return TM_SEARCH_NO_MEMORY;
    }
    tm_place end = flood(&search, wave);
    free(wave.memory);
    return end;
}
