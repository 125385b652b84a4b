// Route finding. A route keeps off pits and lesser chests, and passes doors only after the key.
#ifndef TREASURE_MAZE_SOLVE_H
#define TREASURE_MAZE_SOLVE_H

#include <treasure_maze/grid.h>

typedef enum {
    TM_BFS,
    TM_DFS,
    TM_ASTAR,
    TM_DIJKSTRA,
    TM_GREEDY,
    TM_BIDIRECTIONAL,
    TM_WALL_FOLLOWER,
    TM_DEAD_END_FILL,
} tm_algorithm;
enum { TM_ALGORITHM_COUNT = TM_DEAD_END_FILL + 1 };

// The API's word for each, then NULL.
extern const char *const tm_algorithm_names[];

enum { TM_NO_ROUTE = -1 };

// What entering mud adds to a route's cost. Any other cell adds 1.
enum { TM_MUD_COST = 5 };

typedef struct {
    tm_cell cell;
    bool retreat;   // the search abandons the cell, rather than visiting it
    bool after_key; // on a way that has picked up the key, so a cell can be visited twice
} tm_trace_step;

typedef struct {
    bool solvable;    // the maze has a route
    bool circled;     // `wall-follower` went in circles, and gives no route even if there is one
    uint8_t *actions; // the route, as tm_action values
    size_t action_count;
    size_t cost;
    size_t explored;    // cells that the search visited or filled
    uint8_t *abandoned; // 1 for each cell that `dfs` left or `dead-end-fill` filled; else NULL
    tm_trace_step *trace;
    size_t trace_count;
    bool trace_truncated;
} tm_solution;

// Searches from the maze's start, which must be a cell that a route may cross and may be the
// target, and keeps the first `trace_limit` steps of the search. False if memory runs out.
bool tm_solve(tm_solution *solution, const tm_maze *maze, tm_algorithm algorithm,
              size_t trace_limit);
// The same, for a player who may hold the key already.
bool tm_solve_for(tm_solution *solution, const tm_maze *maze, bool has_key, tm_algorithm algorithm,
                  size_t trace_limit);
// Leaves the solution zeroed, and accepts a zeroed one.
void tm_solution_free(tm_solution *solution);

// Each cell's count of moves to `target`, or TM_NO_ROUTE. If the grid has a key, the same follows
// for a player who holds it. The caller frees it. NULL if memory runs out.
int32_t *tm_distances(const tm_grid *grid, tm_cell target);

#endif
