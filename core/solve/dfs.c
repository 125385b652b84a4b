#include "search.h"

// Steps to the first neighbour not yet reached, if there is one.
static bool advance(const tm_search *search, tm_place *place) {
    static const tm_action order[] = {TM_UP, TM_RIGHT, TM_DOWN, TM_LEFT};
    for (int i = 0; i < TM_ACTION_COUNT; i++) {
        tm_place next = *place + search->frame.step[order[i]];
        if (search->board[next] == TM_OPEN) {
            search->board[next] = TM_REACHED | order[i];
            *place = next;
            return true;
        }
    }
    return false;
}

// The board holds the way back, so the search needs no stack.
static void backtrack(const tm_search *search) {
    tm_place place = search->start;
    while (!tm_search_visit(search, place)) {
        while (!advance(search, &place)) {
            search->board[place] |= TM_ABANDONED;
            tm_search_trace(search, place, true);
            if (place == search->start) {
                return;
            }
            place = tm_search_back(search, place);
        }
    }
}

bool tm_search_dfs(tm_search search) {
    tm_grid abandoned;
    if (!tm_grid_init(&abandoned, search.maze->grid.rows, search.maze->grid.cols)) {
        return false;
    }
    backtrack(&search);
    tm_frame_extract(&search.frame, search.board, TM_ABANDONED, abandoned);
    search.solution->abandoned = abandoned.cells;
    return true;
}
