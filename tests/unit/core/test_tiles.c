#include "worlds.h"

TEST(each_tile_does_what_the_rules_say) {
    static const struct {
        const char *row; // above a row of walls
        const char *actions;
        tm_reward reward; // for the last
        tm_ending ending;
        const char *after;
    } cases[] = {
        {"S~..G", "R", -2000, TM_END_NONE, "AP..G"},
        {"S~..G", "RRL", -2000, TM_END_NONE, "AP..G"},
        {"S~..G", "RU", -7500, TM_END_NONE, "AP..G"},
        {"SO..G", "R", -10000, TM_END_PIT, "AP..G"},
        {"S$..G", "R", 2100, TM_END_NONE, "AP..G"},
        {"S$$.G", "RL", -2500, TM_END_NONE, "P.$.G"},
        {"S$..G", "RLR", -2500, TM_END_NONE, "AP..G"},
        {"S.DKG", "RR", -7500, TM_END_NONE, "APDKG"},
        {"KSD.G", "L", -400, TM_END_NONE, "PA..G"},
        {"KSD.G", "LRR", -400, TM_END_NONE, ".AP.G"},
        {"KSD.G", "LRL", -2500, TM_END_NONE, "PA..G"},
        {"KSD.G", "LRRRR", 10000, TM_END_TREASURE, ".A..P"},
        {"SC..G", "R", 5000, TM_END_CHEST, "AP..G"},
        {"SD.KG", "R", -60000, TM_END_BLOCKED, "PD.KG"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[] = "?????\n#####\n";
        memcpy(text, cases[i].row, 5);
        TreasureMaze game = game_for(tiled(text));
        play(&game, cases[i].actions);
        assert_int_equal(game.progress.reward, cases[i].reward);
        assert_int_equal(game.progress.ending, cases[i].ending);
        memcpy(text, cases[i].after, 5);
        assert_game_picture(&game, false, text);
        tm_game_free(&game);
    }
}

TEST(chests_pay_their_own_rewards_in_reading_order) {
    static const char *const routes[] = {"U", "L", "R"};
    static const double rewards[] = {0.1, -2, 30};
    tm_options options = tiled("#C#\nCSC\n#G#");
    options.chests = rewards;
    options.chest_count = COUNT(rewards);
    TreasureMaze game = game_for(options);
    for (size_t i = 0; i < COUNT(routes); i++, tm_game_reset(&game)) {
        play(&game, routes[i]);
        assert_int_equal(game.progress.total_reward, tm_reward_of(rewards[i]));
        assert_int_equal(tm_ending_status(game.progress.ending), TM_WIN);
    }
    tm_game_free(&game);
}

TEST(a_pit_can_restart_on_the_episodes_start_and_a_reset_restores_all) {
    TreasureMaze game = game_for(with(tiled("S.K$O\n####G"), TM_PARAM_ON_PIT, TM_PIT_RESTARTS));
    tm_game_begin_episode(&game, 1, (tm_cell){0, 1});
    play(&game, "RRR");
    assert_game_picture(&game, false, ".P..O\n####G\n");
    assert_false(is_over(&game));
    assert_int_equal(game.progress.reward, -10000);
    assert_int_equal(game.progress.coins, 1);
    assert_true(game.progress.has_key);
    tm_game_reset(&game);
    assert_game_picture(&game, false, "P.K$O\n####G\n");
    assert_int_equal(game.progress.coins + game.progress.has_key, 0);
    tm_game_free(&game);
}

TEST(a_resignation_loses_and_takes_no_turn) {
    TreasureMaze game = game_for((tm_options){.world = "original"});
    TreasureMaze twin = twin_of(&game);
    assert_true(tm_game_replay(&twin, tm_game_resign(&game)));
    assert_int_equal(twin.progress.ending, TM_END_RESIGNED);
    assert_int_equal(twin.progress.turn + twin.progress.total_reward, 0);
    assert_int_equal(tm_ending_status(TM_END_RESIGNED), TM_LOSE);
    tm_game_free(&game);
    tm_game_free(&twin);
}

TEST(slips_have_the_stated_frequency_and_go_to_each_side_equally) {
    enum { TRIES = 60000 };
    static const double chances[] = {0, 0.2, 2.0 / 3, 1};
    for (size_t i = 0; i < COUNT(chances); i++) {
        TreasureMaze game = game_for(with(tiled("...\n.S.\n..G"), TM_PARAM_SLIP, chances[i]));
        int went[3][3] = {{0}};
        for (int try = 0; try < TRIES; try++, tm_game_reset(&game)) {
            tm_game_act(&game, TM_UP);
            went[game.progress.player.row][game.progress.player.col]++;
            assert_int_equal(game.progress.slipped, game.progress.player.row == 1);
        }
        assert_int_equal(went[0][1] + went[1][0] + went[1][2], TRIES);
        assert_true(abs(went[1][0] - (int)(TRIES * chances[i] / 2)) < 500);
        assert_true(abs(went[1][2] - (int)(TRIES * chances[i] / 2)) < 500);
        tm_game_free(&game);
    }
}

TEST(luck_depends_on_the_seed_episode_and_turn_alone) {
    tm_options options = with((tm_options){.world = "original"}, TM_PARAM_SLIP, 0.5);
    TreasureMaze game = game_for(with(options, TM_PARAM_SEED, 5));
    tm_game_reset(&game);
    TreasureMaze other = game_for(with(options, TM_PARAM_SEED, (double)game.episode_seed));
    char lucks[25] = "";
    for (int turn = 0; turn < 24; turn++) {
        tm_luck luck = tm_move_luck(tm_game_act(&game, TM_LEFT));
        assert_int_equal(tm_move_luck(tm_game_act(&other, (tm_action)(turn % 4))), luck);
        lucks[turn] = (char)('0' + luck);
    }
    assert_string_equal(lucks, "003013130110100311030001"); // saved games rest on these
    tm_game_free(&game);
    tm_game_free(&other);
}

static tm_move saved_and_read(tm_move move) {
    uint8_t bytes[TM_MOVE_MOST_BYTES] = {0};
    size_t length = tm_move_encode(move, bytes);
    tm_move read = 0;
    assert_true((bytes[0] | bytes[1]) < 0x80);
    assert_int_equal(tm_move_decode(bytes, length - 1, &read), 0);
    assert_int_equal(tm_move_decode(bytes, length, &read), length);
    return read;
}

TEST(saved_moves_replay_and_can_be_followed_without_the_grid) {
    tm_rng rng = {1};
    for (int round = 0; round < 600; round++) {
        tm_options options = with((tm_options){0}, TM_PARAM_SLIP, 0.3);
        options = with(options, TM_PARAM_ON_PIT, round % 2);
        options = round % 3 ? options : with(options, TM_PARAM_SIGHT, 1);
        TreasureMaze game = scattered_game(&rng, 9, options);
        TreasureMaze twin = twin_of(&game);
        tm_maze outline = game.maze;
        outline.grid.cells = NULL;
        tm_progress followed = game.progress;
        while (agent_can_move(&game)) {
            tm_move move = saved_and_read(random_move(&game, &rng));
            assert_true(tm_game_replay(&twin, move));
            tm_progress_apply(&followed, &outline, &game.rules, move);
            assert_same_progress(&followed, &game.progress);
            assert_same_progress(&twin.progress, &game.progress);
        }
        tm_game_free(&game);
        tm_game_free(&twin);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tile_does_what_the_rules_say),
        cmocka_unit_test(chests_pay_their_own_rewards_in_reading_order),
        cmocka_unit_test(a_pit_can_restart_on_the_episodes_start_and_a_reset_restores_all),
        cmocka_unit_test(a_resignation_loses_and_takes_no_turn),
        cmocka_unit_test(slips_have_the_stated_frequency_and_go_to_each_side_equally),
        cmocka_unit_test(luck_depends_on_the_seed_episode_and_turn_alone),
        cmocka_unit_test(saved_moves_replay_and_can_be_followed_without_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
