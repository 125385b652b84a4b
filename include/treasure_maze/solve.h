// Route finding.
#ifndef TREASURE_MAZE_SOLVE_H
#define TREASURE_MAZE_SOLVE_H

#include <treasure_maze/grid.h>

typedef enum { TM_BFS, TM_DFS, TM_ASTAR } tm_algorithm;

// "bfs", "dfs" and "astar", then NULL.
extern const char *const tm_algorithm_names[];

enum { TM_NO_ROUTE = -1 };

typedef struct {
    tm_cell cell;
    bool retreat; // the search abandons the cell, rather than visiting it
} tm_trace_step;

typedef struct {
    bool solvable;
    uint8_t *actions; // the route, as tm_action values
    size_t action_count;
    size_t explored;    // cells that the search visited
    uint8_t *abandoned; // `dfs` only, else NULL: 1 for each cell that it retreated from
    tm_trace_step *trace;
    size_t trace_count;
    bool trace_truncated;
} tm_solution;

// Searches from the maze's start, which must be open and may be the target, and keeps the first
// `trace_limit` steps of the search. False if memory runs out.
bool tm_solve(tm_solution *solution, const tm_maze *maze, tm_algorithm algorithm,
              size_t trace_limit);
// Leaves the solution zeroed, and accepts a zeroed one.
void tm_solution_free(tm_solution *solution);

// Each cell's count of moves to `target`, or TM_NO_ROUTE. The caller frees it. NULL if memory
// runs out.
int32_t *tm_distances(const tm_grid *grid, tm_cell target);

#endif
