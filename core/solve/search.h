// What the solvers share: a framed copy of the maze, in which each notes how it reached each cell.
#ifndef TREASURE_MAZE_SEARCH_H
#define TREASURE_MAZE_SEARCH_H

#include <treasure_maze/solve.h>

#include "../frame.h"

// A place on the board holds TM_WALL, TM_OPEN until it is reached, or else one of these flags and
// the action that led there.
enum {
    TM_ACTION_BITS = 3,
    TM_REACHED = 1 << 2,
    TM_ABANDONED = 1 << 3, // by `dfs`
    TM_DEFERRED = 1 << 4,  // by `astar`, which may yet find a shorter way there
};

typedef struct {
    const tm_maze *maze;
    tm_frame frame;
    uint8_t *board;
    tm_place start; // reached from the outset
    tm_place target;
    tm_solution *solution;
    size_t trace_limit;
} tm_search;

static inline tm_action tm_search_arrival(const tm_search *search, tm_place place) {
    return (tm_action)(search->board[place] & TM_ACTION_BITS);
}

// The place from which `place` was reached.
static inline tm_place tm_search_back(const tm_search *search, tm_place place) {
    return place - search->frame.step[tm_search_arrival(search, place)];
}

static inline void tm_search_trace(const tm_search *search, tm_place place, bool retreat) {
    tm_solution *solution = search->solution;
    if (solution->trace_count < search->trace_limit) {
        solution->trace[solution->trace_count++] =
            (tm_trace_step){tm_frame_cell(&search->frame, place), retreat};
    } else {
        solution->trace_truncated = true;
    }
}

// Counts and traces a visit. True if it ends the search.
static inline bool tm_search_visit(const tm_search *search, tm_place place) {
    tm_search_trace(search, place, false);
    search->solution->explored++;
    search->solution->solvable = place == search->target;
    return place == search->target;
}

// Each searches until it visits the target or runs out of cells. False if memory runs out.
// They take a copy, which the compiler can keep in registers while they write to the board.
bool tm_search_bfs(tm_search search);
bool tm_search_dfs(tm_search search);
bool tm_search_astar(tm_search search);

#endif
