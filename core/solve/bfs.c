#include "search.h"
#include "wave.h"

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

static void flood(const tm_search *search, tm_wave wave) {
    while (tm_wave_advance(&wave)) {
        for (size_t i = 0; i < wave.front_count; i++) {
            if (tm_search_visit(search, wave.front[i])) {
                return;
            }
            spread(search, &wave, wave.front[i]);
        }
    }
}

bool tm_search_bfs(tm_search search) {
    tm_wave wave = tm_wave_from(&search.frame, search.start);
    if (!wave.memory) {
        return false;
    }
    flood(&search, wave);
    free(wave.memory);
    return true;
}
