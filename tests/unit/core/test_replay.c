#include "fixtures.h"

TEST(moves_keep_the_bytes_that_saved_games_hold) {
    TreasureMaze game = game_on(original_maze());
    assert_int_equal(tm_game_act(&game, TM_DOWN), 0x43);
    assert_int_equal(tm_game_act(&game, TM_UP), 0x45);
    assert_int_equal(tm_game_act(&game, TM_RIGHT), 0x4a);
    assert_int_equal(agent_move(&game), 0x73);
    tm_game_free(&game);
}

TEST(moves_can_be_followed_without_the_grid) {
    tm_rng rng = {1};
    for (int round = 0; round < 200; round++) {
        TreasureMaze game = random_race(&rng, 16, round % 3);
        tm_maze outline = game.maze;
        outline.grid.cells = NULL;
        tm_progress followed = tm_progress_begin(outline.start);
        while (agent_can_move(&game)) {
            tm_progress_apply(&followed, &outline, &game.rules, random_move(&game, &rng));
            assert_same_progress(&followed, &game.progress);
        }
        tm_game_free(&game);
    }
}

// The twin replays some stretches and plays others, so its plan is of every age.
TEST(a_replayed_game_goes_on_as_the_original_does) {
    tm_rng rng = {2};
    for (int round = 0; round < 300; round++) {
        TreasureMaze game = random_race(&rng, 40, round % 4);
        TreasureMaze twin = twin_of(&game);
        bool replaying = true;
        while (agent_can_move(&game)) {
            tm_move move = random_move(&game, &rng);
            replaying ^= between(&rng, 0, 50) == 0;
            if (replaying || !tm_move_is_agents(move)) {
                assert_true(tm_game_replay(&twin, move));
            } else {
                assert_int_equal(agent_move(&twin), move);
            }
        }
        assert_same_progress(&twin.progress, &game.progress);
        assert_memory_equal(twin.marks, game.marks, tm_grid_size(&game.maze.grid));
        tm_game_free(&twin);
        tm_game_free(&game);
    }
}

TEST(a_replay_plans_nothing) {
    for (int32_t sight = 0; sight < 2; sight++) {
        TreasureMaze game = race_on(original_maze(), TM_HARD, sight, 0);
        size_t before = tm_game_memory(&game);
        assert_true(tm_game_replay(&game, 0x73));
        assert_int_equal(tm_game_memory(&game), before);
        tm_game_free(&game);
    }
}

TEST(only_moves_that_are_possible_here_replay) {
    // A step down, three bumps, the agent's two kinds of step down and its two ways to stand.
    static const uint8_t possible[] = {0x43, 0x48, 0x49, 0x4a, 0x73, 0x77, 0x58, 0x5c};
    TreasureMaze game = game_on(original_maze());
    for (int move = 0; move <= UINT8_MAX; move++) {
        bool expected = memchr(possible, move, sizeof possible) != NULL;
        assert_int_equal(tm_game_replay(&game, (tm_move)move), expected);
        tm_game_reset(&game);
    }
    tm_game_free(&game);
}

TEST(nothing_replays_after_an_ending_or_once_the_agent_has_given_up) {
    const tm_move hesitation = 0x58;
    TreasureMaze game = game_on(original_maze());
    for (int32_t turn = 0; turn < game.rules.max_turns; turn++) {
        assert_true(tm_game_replay(&game, hesitation));
    }
    assert_false(tm_game_replay(&game, hesitation));
    tm_game_reset(&game);
    play(&game, ORIGINAL_ROUTE);
    assert_false(tm_game_replay(&game, hesitation));
    tm_game_free(&game);
}

TEST(an_episodes_seed_gives_a_new_game_the_same_agent) {
    TreasureMaze game = race_on(original_maze(), TM_EASY, 1, 7);
    assert_int_equal(tm_game_episode_seed(&game), 7);
    for (int episode = 1; episode < 20; episode++) {
        uint64_t previous = tm_game_episode_seed(&game);
        tm_game_reset(&game);
        uint64_t seed = tm_game_episode_seed(&game);
        assert_true(seed != previous && seed < UINT64_C(1) << 53);
        TreasureMaze fresh = race_on(original_maze(), TM_EASY, 1, seed);
        while (agent_can_move(&game)) {
            assert_int_equal(agent_move(&game), agent_move(&fresh));
        }
        tm_game_free(&fresh);
    }
    tm_game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_keep_the_bytes_that_saved_games_hold),
        cmocka_unit_test(moves_can_be_followed_without_the_grid),
        cmocka_unit_test(a_replayed_game_goes_on_as_the_original_does),
        cmocka_unit_test(a_replay_plans_nothing),
        cmocka_unit_test(only_moves_that_are_possible_here_replay),
        cmocka_unit_test(nothing_replays_after_an_ending_or_once_the_agent_has_given_up),
        cmocka_unit_test(an_episodes_seed_gives_a_new_game_the_same_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
