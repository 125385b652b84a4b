// Breadth-first searches from both ends, of which the narrower advances until they meet.
#include "solve/search.h"
#include "solve/wave.h"

// The search from the treasure marks the board with this, plus the action that leads back there.
enum { FROM_TREASURE = TM_DEFERRED };

// Follows the other search's marks from where it was met, and turns them into arrivals.
static tm_place join(const tm_search *search, tm_place place, tm_action action) {
    do {
        place = tm_search_onward(search, place) + search->frame.step[action];
        tm_action onward = tm_search_arrival(search, place);
        search->board[place] = TM_REACHED | action;
        action = onward;
    } while (!tm_search_is_target(search, place));
    return place;
}

static tm_place spread_forward(const tm_search *search, tm_wave *wave, tm_place place) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = tm_search_onward(search, place) + search->frame.step[action];
        if (search->board[next] & FROM_TREASURE) {
            return join(search, place, action);
        }
        if (search->board[next] == TM_OPEN) {
            search->board[next] = TM_REACHED | action;
            tm_wave_add_if(wave, next, true);
        }
    }
    return TM_SEARCH_EXHAUSTED;
}

// The key is entered from the first layer and left on the second, so backwards it is the reverse.
static tm_place spread_backward(const tm_search *search, tm_wave *wave, tm_place place) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place - search->frame.step[action];
        if (next == search->key) {
            continue;
        }
        next = search->layer && next == search->key + search->layer ? search->key : next;
        if (search->board[next] & TM_REACHED) {
            return join(search, next, action);
        }
        if (search->board[next] == TM_OPEN) {
            search->board[next] = FROM_TREASURE | action;
            tm_wave_add_if(wave, next, true);
        }
    }
    return TM_SEARCH_EXHAUSTED;
}

static tm_place meet(const tm_search *search, tm_wave *forward, tm_wave *backward) {
    tm_place end = TM_SEARCH_EXHAUSTED;
    // Taking turns when they are equally wide keeps one from doing all the work in a corridor.
    for (bool forwards = false; end < 0 && forward->next_count > 0 && backward->next_count > 0;) {
        forwards = forward->next_count == backward->next_count
                       ? !forwards
                       : forward->next_count < backward->next_count;
        tm_wave *wave = forwards ? forward : backward;
        tm_wave_advance(wave);
        for (size_t i = 0; end < 0 && i < wave->front_count; i++) {
            tm_search_visit(search, wave->front[i]);
            end = (forwards ? spread_forward : spread_backward)(search, wave, wave->front[i]);
        }
    }
    return end;
}

tm_place tm_search_bidirectional(tm_search search) {
    if (search.start == search.target) {
        return tm_search_bfs(search);
    }
    tm_wave forward = tm_wave_from(tm_search_size(&search), search.start);
    tm_wave backward = tm_wave_from(tm_search_size(&search), search.target);
    tm_place end = TM_SEARCH_NO_MEMORY;
    if (forward.memory && backward.memory) {
        tm_wave_add_if(&backward, search.target + search.layer, search.layer != 0);
        search.board[search.target] = FROM_TREASURE;
        search.board[search.target + search.layer] = FROM_TREASURE;
        end = meet(&search, &forward, &backward);
    }
    free(forward.memory);
    free(backward.memory);
    return end;
}
