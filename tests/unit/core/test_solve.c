#include "fixtures.h"

static const char example[] = "S#####\n"
                              ".....#\n"
                              "#.#.##\n"
                              "#.####\n"
                              "...#.G\n"
                              "##...#\n";

static tm_solution solved(const tm_maze *maze, tm_algorithm algorithm, size_t trace_limit) {
    tm_solution solution;
    assert_true(tm_solve(&solution, maze, algorithm, trace_limit));
    return solution;
}

static void assert_drawn(const char *text, tm_algorithm algorithm, const char *wanted) {
    tm_maze maze = maze_from(text);
    tm_solution solution = solved(&maze, algorithm, 0);
    char picture[64] = {0};
    tm_draw_solution(picture, &maze, &solution);
    assert_string_equal(picture, wanted);
    tm_solution_free(&solution);
    tm_grid_free(&maze.grid);
}

TEST(only_dfs_draws_the_cells_that_it_abandoned) {
    assert_drawn(example, TM_DFS, "+#####\n++xxx#\n#+#x##\n#+####\n.++#+G\n##+++#\n");
    assert_drawn(example, TM_BFS, "+#####\n++...#\n#+#.##\n#+####\n.++#+G\n##+++#\n");
}

TEST(dfs_tries_up_right_down_and_left) {
    assert_drawn("#.#\n.S.\n#G#\n", TM_DFS, "#x#\n.+x\n#G#\n");
    assert_drawn("#.#\nGS.\n#.#\n", TM_DFS, "#x#\nG+x\n#x#\n");
    assert_drawn("#.#\n.SG\n#.#\n", TM_DFS, "#x#\n.+G\n#.#\n");
}

TEST(no_solver_wraps_round_an_edge) {
    for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_ASTAR; algorithm++) {
        assert_drawn("##S\nG#.\n", algorithm, algorithm == TM_DFS ? "##x\nG#x\n" : "##.\nG#.\n");
    }
}

TEST(the_route_from_the_treasure_to_itself_is_empty) {
    tm_maze maze = original_maze();
    maze.start = maze.target;
    for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_ASTAR; algorithm++) {
        tm_solution solution = solved(&maze, algorithm, 0);
        assert_true(solution.solvable);
        assert_int_equal(solution.action_count, 0);
        assert_int_equal(solution.explored, 1);
        tm_solution_free(&solution);
    }
    tm_grid_free(&maze.grid);
}

static void check_route(const tm_maze *maze, const tm_solution *solution, tm_algorithm algorithm,
                        const int32_t *distances) {
    int32_t shortest = distances[tm_grid_index(&maze->grid, maze->start)];
    assert_int_equal(solution->solvable, shortest != TM_NO_ROUTE);
    if (algorithm != TM_DFS || !solution->solvable) {
        assert_int_equal(solution->action_count, solution->solvable ? shortest : 0);
    }
    tm_cell cell = maze->start;
    for (size_t i = 0; i < solution->action_count; i++) {
        if (algorithm == TM_BFS) {
            assert_int_equal(solution->actions[i],
                             first_shortest_step(&maze->grid, distances, cell));
        }
        cell = tm_cell_step(cell, (tm_action)solution->actions[i]);
        assert_true(tm_grid_is_open(&maze->grid, cell));
    }
    assert_int_equal(tm_cell_equal(cell, maze->target), solution->solvable);
}

// Each cell is visited once and then abandoned at most once.
static void check_trace(const tm_maze *maze, const tm_solution *solution) {
    uint8_t *times = calloc(tm_grid_size(&maze->grid), 1);
    size_t visits = 0;
    for (size_t i = 0; i < solution->trace_count; i++) {
        tm_trace_step step = solution->trace[i];
        assert_true(tm_grid_is_open(&maze->grid, step.cell));
        assert_int_equal(times[tm_grid_index(&maze->grid, step.cell)]++, step.retreat);
        visits += !step.retreat;
    }
    for (size_t i = 0; i < tm_grid_size(&maze->grid); i++) {
        assert_int_equal(times[i] == 2, solution->abandoned && solution->abandoned[i]);
    }
    assert_int_equal(visits, solution->explored);
    assert_false(solution->trace_truncated);
    free(times);
}

TEST(routes_and_traces_are_sound_and_astar_never_explores_more_than_bfs) {
    tm_rng rng = {1};
    for (int round = 0; round < 1500; round++) {
        tm_maze maze = random_maze(&rng, round % 10 ? 12 : 70);
        int32_t *distances = plain_distances(&maze.grid, maze.target);
        size_t explored[3];
        for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_ASTAR; algorithm++) {
            tm_solution solution = solved(&maze, algorithm, SIZE_MAX);
            check_route(&maze, &solution, algorithm, distances);
            check_trace(&maze, &solution);
            explored[algorithm] = solution.explored;
            tm_solution_free(&solution);
        }
        assert_true(explored[TM_ASTAR] <= explored[TM_BFS]);
        free(distances);
        tm_grid_free(&maze.grid);
    }
}

TEST(astar_crosses_an_open_grid_without_a_look_to_the_side) {
    tm_maze maze = generated(corner_to_corner(50, 50),
                             (tm_recipe){.generator = TM_CLASSIC, .density = TM_WHOLE_SHARE}, 0);
    tm_solution solution = solved(&maze, TM_ASTAR, 0);
    assert_int_equal(solution.explored, 99);
    tm_solution_free(&solution);
    tm_grid_free(&maze.grid);
}

TEST(a_trace_stops_at_its_limit_and_says_so) {
    enum { WHOLE_TRACE = 20 }; // 16 visits and 4 retreats
    tm_maze maze = maze_from(example);
    for (size_t limit = 1; limit <= WHOLE_TRACE; limit++) {
        tm_solution solution = solved(&maze, TM_DFS, limit);
        assert_int_equal(solution.trace_count, limit);
        assert_int_equal(solution.trace_truncated, limit < WHOLE_TRACE);
        assert_int_equal(solution.explored, 16);
        tm_solution_free(&solution);
    }
    tm_grid_free(&maze.grid);
}

static void check_distances(const tm_maze *maze) {
    int32_t *distances = tm_distances(&maze->grid, maze->target);
    int32_t *wanted = plain_distances(&maze->grid, maze->target);
    assert_memory_equal(distances, wanted, tm_grid_size(&maze->grid) * sizeof *wanted);
    free(distances);
    free(wanted);
}

TEST(distances_agree_with_a_plain_search) {
    tm_rng rng = {2};
    for (int round = 0; round < 500; round++) {
        tm_maze maze = random_maze(&rng, round % 2 ? 5 : 80);
        check_distances(&maze);
        tm_grid_free(&maze.grid);
    }
}

TEST(a_game_finds_each_distance_and_keeps_none_for_a_small_maze) {
    tm_rng rng = {3};
    for (int round = 0; round < 3000; round++) {
        TreasureMaze game = game_on(random_maze(&rng, round % 3 ? 9 : 32));
        const tm_grid *grid = &game.maze.grid;
        int32_t *wanted = plain_distances(grid, game.maze.target);
        for (size_t i = 0; i < tm_grid_size(grid); i++) {
            int32_t moves = 0;
            assert_true(tm_game_find_distance(&game, cell_at(grid, i), false, &moves));
            assert_int_equal(moves, wanted[i]);
        }
        assert_int_equal(game.distances != NULL, tm_grid_size(grid) > 64);
        free(wanted);
        tm_game_free(&game);
    }
}

TEST(the_largest_maze_is_solved_without_running_out_of_stack) {
    tm_maze maze =
        generated(corner_to_corner(2048, 2048), (tm_recipe){.generator = TM_BACKTRACKER}, 1);
    int32_t *distances = tm_distances(&maze.grid, maze.target);
    for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_ASTAR; algorithm++) {
        tm_solution solution = solved(&maze, algorithm, 0);
        check_route(&maze, &solution, algorithm, distances);
        tm_solution_free(&solution);
    }
    free(distances);
    tm_grid_free(&maze.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_dfs_draws_the_cells_that_it_abandoned),
        cmocka_unit_test(dfs_tries_up_right_down_and_left),
        cmocka_unit_test(no_solver_wraps_round_an_edge),
        cmocka_unit_test(the_route_from_the_treasure_to_itself_is_empty),
        cmocka_unit_test(routes_and_traces_are_sound_and_astar_never_explores_more_than_bfs),
        cmocka_unit_test(astar_crosses_an_open_grid_without_a_look_to_the_side),
        cmocka_unit_test(a_trace_stops_at_its_limit_and_says_so),
        cmocka_unit_test(distances_agree_with_a_plain_search),
        cmocka_unit_test(a_game_finds_each_distance_and_keeps_none_for_a_small_maze),
        cmocka_unit_test(the_largest_maze_is_solved_without_running_out_of_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
