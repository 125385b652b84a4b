// What the solvers share: a framed copy of the maze, in which each notes how it reached each cell.
//
// If a key can open doors, the board has a second layer on which they are open. A search that
// visits the key goes on from the same cell of that layer.
#ifndef TREASURE_MAZE_SEARCH_H
#define TREASURE_MAZE_SEARCH_H

#include <treasure_maze/solve.h>

#include "frame.h"

// A place on the board holds TM_WALL, TM_OPEN until it is reached, or else one of these flags and
// the action that led there.
enum {
    TM_ACTION_BITS = 3,
    TM_REACHED = 1 << 2,
    TM_ABANDONED = 1 << 3,
    TM_DEFERRED = 1 << 4, // it waits to be visited, and may yet be reached by a better way
};

enum { TM_NO_PLACE = -1 };

typedef struct {
    const tm_maze *maze;
    tm_frame frame;
    uint8_t *board;
    tm_place layer; // what is added to a place to get to the second layer; 0 if there is none
    tm_place start; // reached from the outset
    tm_place target;
    tm_place key; // on the first layer; TM_NO_PLACE unless there is a second
    tm_solution *solution;
    size_t trace_limit;
} tm_search;

// The count of places on the board.
static inline size_t tm_search_size(const tm_search *search) {
    return (size_t)search->frame.size + (size_t)search->layer;
}

static inline bool tm_search_is_after_key(const tm_search *search, tm_place place) {
    return place >= search->frame.size;
}

static inline tm_cell tm_search_cell(const tm_search *search, tm_place place) {
    return tm_frame_cell(&search->frame, place % search->frame.size);
}

static inline bool tm_search_is_target(const tm_search *search, tm_place place) {
    return place == search->target || place == search->target + search->layer;
}

// The place whose neighbours are one move on from `place`.
static inline tm_place tm_search_onward(const tm_search *search, tm_place place) {
    return place == search->key ? place + search->layer : place;
}

static inline tm_action tm_search_arrival(const tm_search *search, tm_place place) {
    return (tm_action)(search->board[place] & TM_ACTION_BITS);
}

// The place from which `place` was reached.
static inline tm_place tm_search_back(const tm_search *search, tm_place place) {
    place -= search->frame.step[tm_search_arrival(search, place)];
    if (search->layer && place == search->key + search->layer) {
        return search->key;
    }
    return place;
}

static inline void tm_search_trace(const tm_search *search, tm_place place, bool retreat) {
    tm_solution *solution = search->solution;
    if (solution->trace_count < search->trace_limit) {
        solution->trace[solution->trace_count++] = (tm_trace_step){
            tm_search_cell(search, place), retreat, tm_search_is_after_key(search, place)};
    } else {
        solution->trace_truncated = true;
    }
}

// Counts and traces a visit. True if it ends the search.
static inline bool tm_search_visit(const tm_search *search, tm_place place) {
    tm_search_trace(search, place, false);
    search->solution->explored++;
    return tm_search_is_target(search, place);
}

// What a search returns, unless it is the place of the target at which it arrived.
enum { TM_SEARCH_EXHAUSTED = -1, TM_SEARCH_NO_MEMORY = -2 };

// Each searches until it visits the target or runs out of cells. They take a copy, which the
// compiler can keep in registers while they write to the board.
tm_place tm_search_bfs(tm_search search);
tm_place tm_search_dfs(tm_search search);
tm_place tm_search_astar(tm_search search); // takes no account of mud
tm_place tm_search_best_first(tm_search search, tm_algorithm algorithm);
tm_place tm_search_bidirectional(tm_search search);
tm_place tm_search_wall_follower(tm_search search);
tm_place tm_search_dead_end_fill(tm_search search);

#endif
