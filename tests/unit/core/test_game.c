#include "fixtures.h"

// 12 cells, so the least reward is -6.
static const char room[] = "S..#\n"
                           ".#.G\n"
                           "....\n";

TEST(each_action_has_its_mode_reward_and_place) {
    static const struct {
        const char *actions;
        tm_reward reward, total;
        tm_cell player;
        tm_mode mode;
        int32_t steps;
    } cases[] = {
        {"", 0, 0, {0, 0}, TM_MODE_START, 0},
        {"R", -400, -400, {0, 1}, TM_MODE_VALID, 1},
        {"D", -400, -400, {1, 0}, TM_MODE_VALID, 1},
        {"L", -7500, -7500, {0, 0}, TM_MODE_INVALID, 0},
        {"U", -7500, -7500, {0, 0}, TM_MODE_INVALID, 0},
        {"RD", -7500, -7900, {0, 1}, TM_MODE_INVALID, 1},
        {"RL", -2500, -2900, {0, 0}, TM_MODE_VALID, 2},
        {"DUD", -2500, -5400, {1, 0}, TM_MODE_VALID, 3},
        {"DDR", -400, -1200, {2, 1}, TM_MODE_VALID, 3},
        {"DDRRRR", -7500, -9500, {2, 3}, TM_MODE_INVALID, 5},
        {"RRDR", 10000, 8800, {1, 3}, TM_MODE_VALID, 4},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        TreasureMaze game = game_on(maze_from(room));
        play(&game, cases[i].actions);
        assert_int_equal(game.progress.reward, cases[i].reward);
        assert_int_equal(game.progress.total_reward, cases[i].total);
        assert_true(tm_cell_equal(game.progress.player, cases[i].player));
        assert_int_equal(game.progress.mode, cases[i].mode);
        assert_int_equal(game.progress.steps, cases[i].steps);
        assert_int_equal(game.progress.turn, strlen(cases[i].actions));
        tm_game_free(&game);
    }
}

TEST(endings_are_tested_in_order) {
    static const struct {
        const char *maze, *actions;
        tm_reward treasure;
        int32_t max_turns;
        tm_ending ending;
    } cases[] = {
        {room, "RRDR", -1000000, 4, TM_END_TREASURE},
        {"S#\n#G\n", "R", 10000, 1, TM_END_BLOCKED},
        {room, "UUUUUUUU", 10000, 9, TM_END_NONE}, // at the least reward, not below it
        {room, "UUUUUUUUR", 10000, 9, TM_END_OUT_OF_REWARD},
        {room, "RR", 10000, 3, TM_END_NONE},
        {room, "RRU", 10000, 3, TM_END_OUT_OF_TURNS},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tm_maze maze = maze_from(cases[i].maze);
        tm_rules rules = tm_default_rules(&maze.grid);
        rules.rewards.treasure = cases[i].treasure;
        rules.max_turns = cases[i].max_turns;
        TreasureMaze game = game_with(maze, rules);
        play(&game, cases[i].actions);
        assert_int_equal(game.progress.ending, cases[i].ending);
        tm_game_free(&game);
    }
}

TEST(each_ending_has_its_name_status_and_flag) {
    static const struct {
        const char *name, *status;
        bool terminated, truncated;
    } endings[] = {
        [TM_END_NONE] = {"", "not_over", false, false},
        [TM_END_TREASURE] = {"treasure", "win", true, false},
        [TM_END_BLOCKED] = {"blocked", "lose", true, false},
        [TM_END_AGENT_WON] = {"agent_won", "lose", true, false},
        [TM_END_OUT_OF_REWARD] = {"out_of_reward", "lose", false, true},
        [TM_END_OUT_OF_TURNS] = {"out_of_turns", "lose", false, true},
    };
    for (tm_ending ending = TM_END_NONE; ending <= TM_END_OUT_OF_TURNS; ending++) {
        assert_string_equal(tm_ending_names[ending], endings[ending].name);
        assert_string_equal(tm_status_names[tm_ending_status(ending)], endings[ending].status);
        assert_int_equal(tm_ending_terminated(ending), endings[ending].terminated);
        assert_int_equal(tm_ending_truncated(ending), endings[ending].truncated);
    }
}

TEST(a_walled_in_player_gets_one_less_than_the_least_reward) {
    TreasureMaze game = game_on(maze_from("S#.\n#.G\n"));
    assert_false(is_over(&game));
    play(&game, "D");
    assert_int_equal(game.progress.mode, TM_MODE_BLOCKED);
    assert_int_equal(game.progress.reward, -40000);
    tm_game_free(&game);
}

TEST(the_original_maze_is_won_for_exactly_eight_hundredths) {
    TreasureMaze game = game_on(original_maze());
    play(&game, ORIGINAL_ROUTE);
    assert_int_equal(game.progress.ending, TM_END_TREASURE);
    assert_int_equal(game.progress.total_reward, 800);
    tm_game_free(&game);
}

TEST(every_reward_can_be_changed) {
    tm_maze maze = maze_from(room);
    tm_rules rules = tm_default_rules(&maze.grid);
    rules.rewards = (tm_rewards){.treasure = 1000, .wall = 100, .revisit = 10, .step = 1};
    TreasureMaze game = game_with(maze, rules);
    play(&game, "URLRRDR");
    assert_int_equal(game.progress.total_reward, 1123);
    tm_game_free(&game);
}

TEST(turns_default_to_16_a_cell_and_may_always_be_a_million) {
    tm_grid small = {8, 8, NULL};
    tm_grid large = {2048, 2048, NULL};
    assert_int_equal(tm_default_rules(&small).max_turns, 1024);
    assert_int_equal(tm_turn_limit(&small), 1000000);
    assert_int_equal(tm_turn_limit(&large), 67108864);
    assert_int_equal(tm_min_reward(&large), INT64_C(-2097152) * TM_REWARD_UNIT);
}

TEST(a_cell_is_visited_once_an_action_is_taken_from_it) {
    TreasureMaze game = game_on(maze_from(room));
    assert_false(tm_game_visited(&game, (tm_cell){0, 0}));
    play(&game, "R");
    assert_true(tm_game_visited(&game, (tm_cell){0, 0}));
    assert_false(tm_game_visited(&game, (tm_cell){0, 1}));
    play(&game, "U");
    assert_true(tm_game_visited(&game, (tm_cell){0, 1}));
    assert_false(tm_game_visited(&game, (tm_cell){-1, 1}));
    tm_game_free(&game);
}

TEST(the_observation_marks_the_player_with_a_half) {
    TreasureMaze game = game_on(maze_from("S.#\n#.G\n"));
    float observation[6];
    play(&game, "R");
    tm_game_observe(&game, observation);
    assert_memory_equal(observation, ((float[]){1, 0.5F, 0, 0, 1, 1}), sizeof observation);
    tm_game_free(&game);
}

TEST(a_reset_begins_the_next_episode_at_the_games_own_start) {
    TreasureMaze game = game_on(maze_from(room));
    tm_game_begin_episode(&game, 4, (tm_cell){0, 1});
    agent_move(&game);
    play(&game, "RDR");
    tm_game_reset(&game);
    assert_int_equal(game.episode, 5);
    assert_game_picture(&game, false, "P..#\n.#.G\n....\n");
    assert_int_equal(game.progress.mode, TM_MODE_START);
    assert_int_equal(game.progress.turn + game.progress.agent.turn, 0);
    play(&game, "R");
    assert_int_equal(game.progress.total_reward, -400);
    tm_game_free(&game);
}

TEST(a_game_with_unusable_ends_is_refused_and_leaves_the_maze_alone) {
    tm_maze maze = maze_from(room);
    tm_rules rules = tm_default_rules(&maze.grid);
    TreasureMaze game;
    maze.start = (tm_cell){1, 1};
    assert_false(tm_game_init(&game, &maze, &rules));
    assert_non_null(maze.grid.cells);
    tm_grid_free(&maze.grid);
}

TEST(an_episode_can_start_only_at_a_free_cell) {
    TreasureMaze game = game_on(maze_from(room));
    assert_true(tm_game_can_start_at(&game, (tm_cell){2, 3}));
    assert_false(tm_game_can_start_at(&game, (tm_cell){1, 3}));
    assert_false(tm_game_can_start_at(&game, (tm_cell){1, 1}));
    assert_false(tm_game_can_start_at(&game, (tm_cell){3, 0}));
    tm_game_free(&game);
}

// The larger grids are so empty that blind draws mostly miss.
TEST(random_starts_are_even_however_few_cells_are_free) {
    for (int32_t side = 3; side < 100; side *= 4) {
        tm_maze maze = corner_to_corner(side, side);
        assert_true(tm_grid_init(&maze.grid, side, side));
        memset(maze.grid.cells, TM_OPEN, 3);
        maze.grid.cells[side * side - 1] = TM_OPEN;
        TreasureMaze game = game_on(maze);
        int counts[3] = {0};
        for (int episode = 0; episode < 3000; episode++) {
            tm_cell start = tm_game_random_start(&game, episode);
            assert_true(tm_game_can_start_at(&game, start));
            counts[start.col]++;
        }
        assert_true(chi_squared(counts, 3) < 14);
        tm_game_free(&game);
    }
}

TEST(the_total_is_the_sum_of_the_rewards_and_the_player_stays_on_open_cells) {
    tm_rng rng = {1};
    for (int round = 0; round < 500; round++) {
        TreasureMaze game = game_on(random_maze(&rng, 12));
        tm_reward sum = 0;
        while (!is_over(&game)) {
            tm_action action = any_action(&rng);
            unsigned valid = tm_grid_valid_actions(&game.maze.grid, game.progress.player);
            assert_true(tm_game_act(&game, action) & TM_MOVE_AGENT_IN_VIEW);
            assert_int_equal(game.progress.mode == TM_MODE_VALID, valid >> action & 1);
            assert_int_equal(game.progress.mode == TM_MODE_BLOCKED, valid == 0);
            assert_true(tm_grid_is_open(&game.maze.grid, game.progress.player));
            sum += game.progress.reward;
        }
        assert_int_equal(game.progress.total_reward, sum);
        tm_game_free(&game);
    }
}

TEST(memory_counts_the_distances_and_the_plan_while_the_game_has_them) {
    TreasureMaze game = race_on(original_maze(), TM_HARD, 1, 0);
    size_t bare = tm_game_memory(&game);
    agent_move(&game);
    assert_true(tm_game_memory(&game) > bare + 64 * sizeof(int32_t));
    tm_game_reset(&game);
    assert_true(tm_game_measure(&game));
    assert_int_equal(tm_game_memory(&game), bare + 64 * sizeof(int32_t));
    tm_game_free(&game);
    assert_int_equal(tm_game_memory(&game), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_action_has_its_mode_reward_and_place),
        cmocka_unit_test(endings_are_tested_in_order),
        cmocka_unit_test(each_ending_has_its_name_status_and_flag),
        cmocka_unit_test(a_walled_in_player_gets_one_less_than_the_least_reward),
        cmocka_unit_test(the_original_maze_is_won_for_exactly_eight_hundredths),
        cmocka_unit_test(every_reward_can_be_changed),
        cmocka_unit_test(turns_default_to_16_a_cell_and_may_always_be_a_million),
        cmocka_unit_test(a_cell_is_visited_once_an_action_is_taken_from_it),
        cmocka_unit_test(the_observation_marks_the_player_with_a_half),
        cmocka_unit_test(a_reset_begins_the_next_episode_at_the_games_own_start),
        cmocka_unit_test(a_game_with_unusable_ends_is_refused_and_leaves_the_maze_alone),
        cmocka_unit_test(an_episode_can_start_only_at_a_free_cell),
        cmocka_unit_test(random_starts_are_even_however_few_cells_are_free),
        cmocka_unit_test(the_total_is_the_sum_of_the_rewards_and_the_player_stays_on_open_cells),
        cmocka_unit_test(memory_counts_the_distances_and_the_plan_while_the_game_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
