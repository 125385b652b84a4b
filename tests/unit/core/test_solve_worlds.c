// Every solver, on worlds with tiles.
#include "tiled_worlds.h"

static tm_solution solved(const tm_maze *maze, bool has_key, tm_algorithm algorithm) {
    tm_solution solution;
    assert_true(tm_solve_for(&solution, maze, has_key, algorithm, SIZE_MAX));
    assert_false(solution.trace_truncated);
    return solution;
}

// Plays the route by the rules: it must never bump, and must end at the treasure.
static void check_route(const tm_maze *maze, bool has_key, const tm_solution *solution) {
    tm_rules rules = tm_default_rules(&maze->grid);
    tm_state player = {maze->start, maze->start, has_key, false, NULL};
    size_t cost = 0;
    for (size_t i = 0; i < solution->action_count; i++) {
        tm_event event = tm_step(maze, &rules, &player, solution->actions[i], TM_NO_SLIP);
        assert_true(tm_move_changes_cell(event.move));
        assert_int_equal(event.ending,
                         i + 1 < solution->action_count ? TM_END_NONE : TM_END_TREASURE);
        cost += tm_grid_tile(&maze->grid, event.cell) == TM_MUD ? 5 : 1;
        player.cell = event.cell;
        player.has_key = event.has_key;
    }
    assert_int_equal(solution->action_count > 0, solution->solvable && !solution->circled);
    assert_int_equal(solution->cost, cost);
}

static void check_trace(const tm_maze *maze, const tm_solution *solution, tm_algorithm algorithm) {
    size_t counted = 0;
    for (size_t i = 0; i < solution->trace_count; i++) {
        tm_trace_step step = solution->trace[i];
        assert_true(tm_tile_is_safe(tm_grid_tile(&maze->grid, step.cell), true));
        counted += !step.retreat || algorithm == TM_DEAD_END_FILL;
        if (algorithm == TM_WALL_FOLLOWER && i > 0) {
            assert_int_equal(tm_cell_distance(step.cell, solution->trace[i - 1].cell), 1);
        }
    }
    assert_in_range(solution->explored, algorithm == TM_WALL_FOLLOWER ? 1 : counted, counted);
}

static void check_solver(const tm_maze *maze, bool has_key, tm_algorithm algorithm, int32_t moves,
                         int32_t cost) {
    tm_solution solution = solved(maze, has_key, algorithm);
    assert_int_equal(solution.solvable, moves != TM_NO_ROUTE);
    assert_true(!solution.circled || algorithm == TM_WALL_FOLLOWER);
    check_route(maze, has_key, &solution);
    check_trace(maze, &solution, algorithm);
    if (solution.solvable && (algorithm == TM_DIJKSTRA || algorithm == TM_ASTAR)) {
        assert_int_equal(solution.cost, cost);
    } else if (solution.solvable && (algorithm == TM_BFS || algorithm == TM_BIDIRECTIONAL ||
                                     algorithm == TM_DEAD_END_FILL)) {
        assert_int_equal(solution.action_count, moves);
    }
    tm_solution_free(&solution);
}

TEST(every_route_is_legal_and_the_best_ones_equal_a_plain_search) {
    tm_rng rng = {1};
    int needed_the_key = 0;
    for (int round = 0; round < 12000; round++) {
        tm_maze maze = random_world(&rng, round % 8 ? 9 : 18);
        bool has_key = round % 5 == 0;
        int32_t moves = reference_cost(&maze, has_key, 1);
        int32_t cost = reference_cost(&maze, has_key, 5);
        needed_the_key += moves != TM_NO_ROUTE && moves > reference_cost(&maze, true, 1);
        for (tm_algorithm algorithm = TM_BFS; algorithm <= TM_DEAD_END_FILL; algorithm++) {
            check_solver(&maze, has_key, algorithm, moves, cost);
        }
        tm_grid_free(&maze.grid);
    }
    assert_true(needed_the_key > 300);
}

static void assert_route(const char *tiles, tm_algorithm algorithm, const char *wanted) {
    tm_maze maze = world_from(tiles);
    tm_solution solution = solved(&maze, false, algorithm);
    char letters[32] = {0};
    for (size_t i = 0; i < solution.action_count; i++) {
        letters[i] = action_letters[solution.actions[i]];
    }
    assert_string_equal(letters, wanted);
    tm_solution_free(&solution);
    tm_grid_free(&maze.grid);
}

TEST(bfs_and_greedy_wade_through_mud_that_dijkstra_goes_round) {
    assert_route("S~G\n...", TM_BFS, "RR");
    assert_route("S~G\n...", TM_GREEDY, "RR");
    assert_route("S~G\n...", TM_DIJKSTRA, "DRRU");
    assert_route("S~G\n...", TM_ASTAR, "DRRU");
}

TEST(the_key_is_fetched_only_if_that_is_shorter) {
    assert_route("KSDG\n#.#.\n#...", TM_BFS, "LRRR");
    assert_route("K..SDG\n###...", TM_BFS, "DRRU");
}

TEST(the_wall_follower_says_when_it_circles_a_maze_that_has_a_route) {
    tm_maze maze = world_from("S....\n.....\n..G..\n.....\n.....");
    tm_solution solution = solved(&maze, false, TM_WALL_FOLLOWER);
    assert_true(solution.circled && solution.solvable);
    assert_int_equal(solution.explored, 16);
    tm_solution_free(&solution);
    tm_grid_free(&maze.grid);
    assert_route("S..\n.#.\n..G", TM_WALL_FOLLOWER, "DDRR");
    assert_route(".....\n.....\n..S..\n.....\n....G", TM_WALL_FOLLOWER, "DDRR");
}

TEST(in_a_perfect_maze_the_wall_follower_arrives_and_filling_leaves_only_the_route) {
    tm_rng rng = {2};
    for (uint64_t seed = 0; seed < 200; seed++) {
        tm_maze maze =
            generated(random_outline(&rng, 2, 30), (tm_recipe){.generator = TM_PRIM}, seed);
        size_t cells = tm_grid_size(&maze.grid);
        tm_solution walked = solved(&maze, false, TM_WALL_FOLLOWER);
        tm_solution filled = solved(&maze, false, TM_DEAD_END_FILL);
        size_t left = 0;
        for (size_t i = 0; i < cells; i++) {
            left += maze.grid.cells[i] && !filled.abandoned[i];
        }
        assert_int_equal(left, filled.action_count + 1);
        assert_int_equal(walked.action_count, filled.action_count);
        tm_solution_free(&walked);
        tm_solution_free(&filled);
        tm_grid_free(&maze.grid);
    }
}

TEST(on_open_ground_each_cleverer_search_explores_less) {
    static const tm_algorithm order[] = {TM_DIJKSTRA, TM_BIDIRECTIONAL, TM_ASTAR, TM_GREEDY};
    tm_recipe recipe = {.density = 900000, .mud = 200000};
    tm_maze maze = generated((tm_maze){{81, 81, NULL}, {30, 25}, {50, 55}}, recipe, 1);
    size_t before = SIZE_MAX;
    for (size_t i = 0; i < COUNT(order); i++) {
        tm_solution solution = solved(&maze, false, order[i]);
        assert_true(solution.explored < before);
        before = solution.explored;
        tm_solution_free(&solution);
    }
    tm_grid_free(&maze.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_is_legal_and_the_best_ones_equal_a_plain_search),
        cmocka_unit_test(bfs_and_greedy_wade_through_mud_that_dijkstra_goes_round),
        cmocka_unit_test(the_key_is_fetched_only_if_that_is_shorter),
        cmocka_unit_test(the_wall_follower_says_when_it_circles_a_maze_that_has_a_route),
        cmocka_unit_test(
            in_a_perfect_maze_the_wall_follower_arrives_and_filling_leaves_only_the_route),
        cmocka_unit_test(on_open_ground_each_cleverer_search_explores_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
