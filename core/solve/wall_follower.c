// Walks with its right hand on a wall. It is going in circles once it leaves a cell in the same
// direction twice. Its route is the way by which it first came to each cell.
#include <stdlib.h>

#include "solve/search.h"

typedef struct {
    tm_place place;
    tm_action heading;
    bool has_wall;
} walker;

static bool is_wall(const tm_search *search, tm_place place, tm_action action) {
    return search->board[place + search->frame.step[action]] == TM_WALL;
}

// Goes straight on until there is a wall to follow. False if there is no way out.
static bool steer(const tm_search *search, walker *hand, tm_place from) {
    for (unsigned turn = 1; !hand->has_wall && turn <= TM_ACTION_COUNT; turn++) {
        hand->has_wall = is_wall(search, from, tm_action_turn(hand->heading, turn));
        hand->heading = hand->has_wall ? tm_action_turn(hand->heading, turn - 1) : hand->heading;
    }
    if (!hand->has_wall) {
        return true;
    }
    static const unsigned right_first[] = {1, 0, 3, 2};
    for (int i = 0; i < TM_ACTION_COUNT; i++) {
        if (!is_wall(search, from, tm_action_turn(hand->heading, right_first[i]))) {
            hand->heading = tm_action_turn(hand->heading, right_first[i]);
            return true;
        }
    }
    return false;
}

// `exits` has, for each place, the set of actions by which the wall has been followed out of it.
static tm_place walk(const tm_search *search, uint8_t *exits) {
    walker hand = {search->start, TM_DOWN, false};
    for (bool arrived = tm_search_visit(search, hand.place); !arrived;) {
        tm_place from = tm_search_onward(search, hand.place);
        hand.has_wall &= from == hand.place; // what it had hold of may have been a door
        if (!steer(search, &hand, from) || (exits[from] >> hand.heading & 1)) {
            search->solution->circled = true;
            return TM_SEARCH_EXHAUSTED;
        }
        exits[from] |= (unsigned)hand.has_wall << hand.heading;
        hand.place = from + search->frame.step[hand.heading];
        if (search->board[hand.place] == TM_OPEN) {
            search->board[hand.place] = TM_REACHED | hand.heading;
            arrived = tm_search_visit(search, hand.place);
        } else {
            tm_search_trace(search, hand.place, false);
        }
    }
    return hand.place;
}

tm_place tm_search_wall_follower(tm_search search) {
    uint8_t *exits = calloc(tm_search_size(&search), 1);
    if (!exits) {
        return TM_SEARCH_NO_MEMORY;
    }
    tm_place end = walk(&search, exits);
    free(exits);
    return end;
}
