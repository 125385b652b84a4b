#include <stdlib.h>
#include <treasure_maze/world.h>

#include "solve/search.h"

const char *const tm_algorithm_names[] = {
    "bfs",           "dfs",           "astar",         "dijkstra", "greedy",
    "bidirectional", "wall-follower", "dead-end-fill", NULL,
};

// What a search must allow for.
typedef struct {
    bool has_key;
    bool has_tiles;
    bool has_mud;
} terrain;

static void lay_layer(const tm_search *search, tm_place layer, terrain ground) {
    uint8_t *places = search->board + layer;
    tm_frame_copy(&search->frame, places, &search->maze->grid, TM_WALL);
    for (tm_place place = 0, size = search->frame.size; ground.has_tiles && place < size; place++) {
        places[place] = tm_tile_is_safe(places[place], ground.has_key);
    }
}

static bool lay_board(tm_search *search, terrain ground) {
    const tm_maze *maze = search->maze;
    search->frame = tm_frame_around(maze->grid.rows, maze->grid.cols);
    search->start = tm_frame_place(&search->frame, maze->start);
    search->target = tm_frame_place(&search->frame, maze->target);
    search->key = TM_NO_PLACE;
    tm_cell cell;
    if (ground.has_tiles && !ground.has_key && tm_grid_find(&maze->grid, TM_DOOR, &cell) &&
        tm_grid_find(&maze->grid, TM_KEY, &cell)) {
        search->key = tm_frame_place(&search->frame, cell);
        search->layer = search->frame.size;
    }
    search->board = malloc(tm_search_size(search));
    if (!search->board) {
        return false;
    }
    lay_layer(search, 0, ground);
    if (search->layer) {
        ground.has_key = true;
        lay_layer(search, search->layer, ground);
        search->board[search->key + search->layer] = TM_REACHED;
    }
    search->board[search->start] = TM_REACHED;
    return true;
}

static bool reserve_trace(tm_search *search) {
    size_t longest = (TM_ACTION_COUNT + 1) * tm_search_size(search); // which `wall-follower` nears
    if (search->trace_limit > longest) {
        search->trace_limit = longest;
    }
    if (search->trace_limit == 0) {
        return true;
    }
    search->solution->trace = malloc(search->trace_limit * sizeof(tm_trace_step));
    return search->solution->trace != NULL;
}

static tm_place run(const tm_search *search, tm_algorithm algorithm, terrain ground) {
    switch (algorithm) {
    case TM_BFS:
        return tm_search_bfs(*search);
    case TM_DFS:
        return tm_search_dfs(*search);
    case TM_BIDIRECTIONAL:
        return tm_search_bidirectional(*search);
    case TM_WALL_FOLLOWER:
        return tm_search_wall_follower(*search);
    case TM_DEAD_END_FILL:
        return tm_search_dead_end_fill(*search);
    default:
        return algorithm == TM_ASTAR && !ground.has_mud ? tm_search_astar(*search)
                                                        : tm_search_best_first(*search, algorithm);
    }
}

static bool read_route(const tm_search *search, tm_place end) {
    tm_solution *solution = search->solution;
    solution->solvable = end >= 0;
    if (!solution->solvable || end == search->start) {
        return end != TM_SEARCH_NO_MEMORY;
    }
    size_t count = 0;
    for (tm_place at = end; at != search->start; at = tm_search_back(search, at)) {
        count++;
    }
    solution->actions = malloc(count);
    if (!solution->actions) {
        return false;
    }
    solution->action_count = count;
    for (tm_place at = end; count > 0; at = tm_search_back(search, at)) {
        solution->actions[--count] = (uint8_t)tm_search_arrival(search, at);
    }
    return true;
}

static bool read_abandoned(const tm_search *search) {
    tm_grid abandoned;
    if (!tm_grid_init(&abandoned, search->maze->grid.rows, search->maze->grid.cols)) {
        return false;
    }
    for (tm_place place = 0; place < search->layer; place++) {
        search->board[place] |= search->board[place + search->layer];
    }
    tm_frame_extract(&search->frame, search->board, TM_ABANDONED, abandoned);
    search->solution->abandoned = abandoned.cells;
    return true;
}

static size_t cost_of(const tm_solution *solution, const tm_maze *maze, terrain ground) {
    size_t cost = solution->action_count;
    tm_cell cell = maze->start;
    for (size_t i = 0; ground.has_mud && i < solution->action_count; i++) {
        cell = tm_cell_step(cell, (tm_action)solution->actions[i]);
        cost += tm_grid_tile(&maze->grid, cell) == TM_MUD ? TM_MUD_COST - 1 : 0;
    }
    return cost;
}

static bool solve(tm_solution *solution, const tm_maze *maze, terrain ground,
                  tm_algorithm algorithm, size_t trace_limit) {
    *solution = (tm_solution){0};
    tm_search search = {.maze = maze, .solution = solution, .trace_limit = trace_limit};
    bool abandons = algorithm == TM_DFS || algorithm == TM_DEAD_END_FILL;
    bool done = lay_board(&search, ground) && reserve_trace(&search) &&
                read_route(&search, run(&search, algorithm, ground)) &&
                (!abandons || read_abandoned(&search));
    solution->cost = cost_of(solution, maze, ground);
    free(search.board);
    return done;
}

bool tm_solve_for(tm_solution *solution, const tm_maze *maze, bool has_key, tm_algorithm algorithm,
                  size_t trace_limit) {
    tm_cell mud;
    terrain ground = {.has_key = has_key || tm_grid_tile(&maze->grid, maze->start) == TM_KEY,
                      .has_tiles = tm_grid_has_tiles(&maze->grid)};
    ground.has_mud = ground.has_tiles && tm_grid_find(&maze->grid, TM_MUD, &mud);
    bool done = solve(solution, maze, ground, algorithm, trace_limit);
    if (done && solution->circled) {
        tm_solution sure;
        done = solve(&sure, maze, ground, TM_BFS, 0);
        solution->solvable = sure.solvable;
        tm_solution_free(&sure);
    }
    if (!done) {
        tm_solution_free(solution);
    }
    return done;
}

bool tm_solve(tm_solution *solution, const tm_maze *maze, tm_algorithm algorithm,
              size_t trace_limit) {
    return tm_solve_for(solution, maze, false, algorithm, trace_limit);
}

void tm_solution_free(tm_solution *solution) {
    free(solution->actions);
    free(solution->abandoned);
    free(solution->trace);
    *solution = (tm_solution){0};
}
