#include <stdlib.h>
#include <string.h>

#include "search.h"

const char *const tm_algorithm_names[] = {"bfs", "dfs", "astar", NULL};

static bool lay_board(tm_search *search) {
    const tm_grid *grid = &search->maze->grid;
    search->frame = tm_frame_around(grid->rows, grid->cols);
    search->board = calloc((size_t)search->frame.size, 1);
    if (!search->board) {
        return false;
    }
    for (int32_t row = 0; row < grid->rows; row++) {
        memcpy(search->board + tm_frame_row(&search->frame, row), tm_grid_row(grid, row),
               (size_t)grid->cols);
    }
    search->start = tm_frame_place(&search->frame, search->maze->start);
    search->target = tm_frame_place(&search->frame, search->maze->target);
    search->board[search->start] = TM_REACHED;
    return true;
}

static bool reserve_trace(tm_search *search) {
    size_t longest = 2 * tm_grid_size(&search->maze->grid); // a visit and a retreat for each cell
    if (search->trace_limit > longest) {
        search->trace_limit = longest;
    }
    if (search->trace_limit == 0) {
        return true;
    }
    search->solution->trace = malloc(search->trace_limit * sizeof(tm_trace_step));
    return search->solution->trace != NULL;
}

static bool read_route(const tm_search *search) {
    tm_solution *solution = search->solution;
    if (!solution->solvable || search->start == search->target) {
        return true;
    }
    size_t count = 0;
    for (tm_place at = search->target; at != search->start; at = tm_search_back(search, at)) {
        count++;
    }
    solution->actions = malloc(count);
    if (!solution->actions) {
        return false;
    }
    solution->action_count = count;
    for (tm_place at = search->target; count > 0; at = tm_search_back(search, at)) {
        solution->actions[--count] = (uint8_t)tm_search_arrival(search, at);
    }
    return true;
}

bool tm_solve(tm_solution *solution, const tm_maze *maze, tm_algorithm algorithm,
              size_t trace_limit) {
    static bool (*const searches[])(tm_search) = {
        [TM_BFS] = tm_search_bfs, [TM_DFS] = tm_search_dfs, [TM_ASTAR] = tm_search_astar};
    *solution = (tm_solution){0};
    tm_search search = {.maze = maze, .solution = solution, .trace_limit = trace_limit};
    bool done = lay_board(&search) && reserve_trace(&search) && searches[algorithm](search) &&
                read_route(&search);
    free(search.board);
    if (!done) {
        tm_solution_free(solution);
    }
    return done;
}

void tm_solution_free(tm_solution *solution) {
    free(solution->actions);
    free(solution->abandoned);
    free(solution->trace);
    *solution = (tm_solution){0};
}
