#include "solve/search.h"

// Steps to the first neighbour not yet reached, if there is one.
static bool advance(const tm_search *search, tm_place *place) {
    static const tm_action order[] = {TM_UP, TM_RIGHT, TM_DOWN, TM_LEFT};
    tm_place from = tm_search_onward(search, *place);
    for (int i = 0; i < TM_ACTION_COUNT; i++) {
        tm_place next = from + search->frame.step[order[i]];
        if (search->board[next] == TM_OPEN) {
            search->board[next] = TM_REACHED | order[i];
            *place = next;
            return true;
        }
    }
    return false;
}

// The board holds the way back, so the search needs no stack.
tm_place tm_search_dfs(tm_search search) {
    tm_place place = search.start;
    while (!tm_search_visit(&search, place)) {
        while (!advance(&search, &place)) {
            search.board[place] |= TM_ABANDONED;
            tm_search_trace(&search, place, true);
            if (place == search.start) {
                return TM_SEARCH_EXHAUSTED;
            }
            place = tm_search_back(&search, place);
        }
    }
    return place;
}
