// Fills every dead end, and each cell that this makes one, then searches what is left. In a
// perfect maze that is the route alone.
#include "solve/search.h"

// Doors count as open, and the key is spared. `place` is on the first layer.
static unsigned ways_out(const tm_search *search, tm_place place) {
    unsigned ways = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        uint8_t next = search->board[place + search->layer + search->frame.step[action]];
        ways |= (unsigned)(next == TM_OPEN || next == TM_REACHED) << action;
    }
    return ways;
}

static bool may_fill(const tm_search *search, tm_place place) {
    return search->board[place + search->layer] == TM_OPEN && place != search->start &&
           place != search->target;
}

static void fill_from(const tm_search *search, tm_place place) {
    while (may_fill(search, place)) {
        unsigned ways = ways_out(search, place);
        if (tm_action_set_size(ways) > 1) {
            return;
        }
        search->board[place] = search->board[place + search->layer] = TM_ABANDONED;
        search->solution->explored++;
        tm_search_trace(search, place, true);
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            place += ways >> action & 1 ? search->frame.step[action] : 0;
        }
    }
}

tm_place tm_search_dead_end_fill(tm_search search) {
    for (tm_place place = 0; place < search.frame.size; place++) {
        fill_from(&search, place);
    }
    return tm_search_bfs(search);
}
