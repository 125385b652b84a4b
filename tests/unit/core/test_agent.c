#include "fixtures.h"

TEST(the_hard_agent_takes_the_first_shortest_route_and_wins) {
    TreasureMaze game = game_on(original_maze());
    for (const char *letter = ORIGINAL_ROUTE; *letter; letter++) {
        assert_false(is_over(&game));
        assert_int_equal(action_letters[tm_move_action(agent_move(&game))], *letter);
    }
    assert_int_equal(game.progress.ending, TM_END_AGENT_WON);
    assert_int_equal(game.progress.agent.steps, 24);
    assert_int_equal(game.progress.turn, 0);
    tm_game_free(&game);
}

TEST(each_difficulty_takes_its_mean_moves_on_the_original_maze) {
    enum { EPISODES = 5000 };
    static const int tenths[] = {[TM_EASY] = 368, [TM_MEDIUM] = 280, [TM_HARD] = 240};
    for (tm_difficulty difficulty = TM_EASY; difficulty <= TM_HARD; difficulty++) {
        TreasureMaze game = race_on(original_maze(), difficulty, TM_NO_FOG, 1);
        int moves = 0;
        for (; game.episode < EPISODES; tm_game_reset(&game)) {
            for (; !is_over(&game); moves++) {
                agent_move(&game);
            }
        }
        assert_in_range(moves * 10 / EPISODES, tenths[difficulty] - 3, tenths[difficulty] + 3);
        tm_game_free(&game);
    }
}

TEST(a_walled_in_agent_is_blocked_until_it_gives_up) {
    TreasureMaze game = race_on(maze_from("S#\n#G\n"), TM_EASY, TM_NO_FOG, 1);
    while (!tm_agent_gave_up(&game)) {
        assert_string_equal(tm_agent_describe(agent_move(&game)), "blocked");
    }
    tm_move move = 0;
    assert_false(tm_agent_move(&game, &move));
    assert_int_equal(game.progress.agent.turn, 64);
    assert_int_equal(game.progress.agent.steps, 0);
    assert_false(is_over(&game));
    tm_game_free(&game);
}

TEST(moves_are_described_in_words) {
    assert_string_equal(tm_agent_describe(tm_move_of(TM_AGENT_HESITATED, 0)), "hesitated");
    assert_string_equal(tm_agent_describe(tm_move_of(TM_AGENT_EXPLORED, TM_LEFT)), "explored left");
    assert_string_equal(tm_agent_describe(tm_move_of(TM_AGENT_EXPLOITED, TM_DOWN)),
                        "exploited down");
}

// Keeps its own record of the agent's trail and of what it has seen.
typedef struct {
    TreasureMaze game;
    tm_grid belief;
    tm_grid trail;
} referee;

static void check_exploiting(const referee *judge, tm_cell from, tm_move move) {
    int32_t *distances = plain_distances(&judge->belief, judge->game.maze.target);
    int wanted = first_shortest_step(&judge->belief, distances, from);
    free(distances);
    if (tm_move_outcome(move) == TM_AGENT_EXPLOITED) {
        assert_int_equal(tm_move_action(move), wanted);
    } else {
        assert_int_equal(wanted, TM_NO_ROUTE);
    }
}

static void check_move(referee *judge) {
    tm_cell from = judge->game.progress.agent.position;
    judge->trail.cells[tm_grid_index(&judge->trail, from)] = TM_OPEN;
    look_around(judge->belief.cells, &judge->game, from);
    tm_move move = agent_move(&judge->game);
    tm_cell to = judge->game.progress.agent.position;
    bool off_trail = !tm_grid_is_open(&judge->trail, to);
    assert_true(tm_grid_is_open(&judge->game.maze.grid, to));
    assert_int_equal((move & TM_MOVE_EXTENDS_TRAIL) != 0, off_trail);
    if (tm_move_outcome(move) == TM_AGENT_EXPLORED) {
        assert_int_equal(off_trail, tm_grid_valid_actions(&judge->game.maze.grid, from) !=
                                        tm_grid_valid_actions(&judge->trail, from));
    } else if (tm_move_outcome(move) != TM_AGENT_HESITATED) {
        check_exploiting(judge, from, move);
    }
}

static void check_race(TreasureMaze game) {
    referee judge = {.game = game};
    const tm_grid *grid = &game.maze.grid;
    assert_true(tm_grid_copy(&judge.belief, grid));
    assert_true(tm_grid_init(&judge.trail, grid->rows, grid->cols));
    if (game.rules.sight != TM_NO_FOG) {
        memset(judge.belief.cells, TM_OPEN, tm_grid_size(grid));
    }
    for (int turn = 0; turn < 300 && agent_can_move(&judge.game); turn++) {
        check_move(&judge);
    }
    tm_grid_free(&judge.belief);
    tm_grid_free(&judge.trail);
    tm_game_free(&judge.game);
}

TEST(the_agent_explores_off_its_trail_and_exploits_the_first_shortest_step) {
    tm_rng rng = {1};
    for (int round = 0; round < 300; round++) {
        check_race(random_race(&rng, 16, TM_NO_FOG));
    }
}

TEST(under_fog_it_steps_as_a_fresh_search_of_what_it_has_seen_would) {
    tm_rng rng = {2};
    for (int round = 0; round < 600; round++) {
        check_race(random_race(&rng, 40, 1 + round % 12));
    }
}

TEST(under_fog_it_learns_nothing_from_the_player) {
    static const char trap[] = "S.....\n"
                               ".####.\n"
                               ".#####\n"
                               ".....G\n";
    TreasureMaze game = race_on(maze_from(trap), TM_HARD, 1, 0);
    play(&game, "RRRRRD");
    assert_string_equal(tm_agent_describe(agent_move(&game)), "exploited right");
    tm_game_free(&game);
}

TEST(under_fog_it_finds_the_treasure_of_a_large_maze) {
    tm_maze maze = generated(corner_to_corner(200, 200), (tm_recipe){.generator = TM_WILSON}, 1);
    TreasureMaze game = race_on(maze, TM_MEDIUM, 2, 1);
    while (agent_can_move(&game)) {
        assert_int_not_equal(tm_move_outcome(agent_move(&game)), TM_AGENT_BLOCKED);
    }
    assert_int_equal(game.progress.ending, TM_END_AGENT_WON);
    tm_game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hard_agent_takes_the_first_shortest_route_and_wins),
        cmocka_unit_test(each_difficulty_takes_its_mean_moves_on_the_original_maze),
        cmocka_unit_test(a_walled_in_agent_is_blocked_until_it_gives_up),
        cmocka_unit_test(moves_are_described_in_words),
        cmocka_unit_test(the_agent_explores_off_its_trail_and_exploits_the_first_shortest_step),
        cmocka_unit_test(under_fog_it_steps_as_a_fresh_search_of_what_it_has_seen_would),
        cmocka_unit_test(under_fog_it_learns_nothing_from_the_player),
        cmocka_unit_test(under_fog_it_finds_the_treasure_of_a_large_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
