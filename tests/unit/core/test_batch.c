#include <treasure_maze/batch.h>

#include "worlds.h"

enum { GAMES = 5, SIDE = 9, WINDOW = 5 * 5 };

static struct {
    float reward[GAMES];
    uint16_t places[4][GAMES];
    uint8_t bytes[3][GAMES];
    uint8_t views[GAMES][WINDOW];
} out;

static const tm_batch_arrays arrays = {
    out.reward,   out.places[0], out.places[1], out.places[2],        out.places[3],
    out.bytes[0], out.bytes[1],  out.bytes[2],  (uint8_t *)out.views, TM_VIEW_WINDOW,
};

static tm_batch batch_for(tm_options options) {
    tm_spec spec;
    tm_batch batch;
    tm_fault fault;
    options = with(options, TM_PARAM_SIGHT, 2);
    assert_true(tm_spec_make(&spec, &options, &fault));
    assert_true(tm_batch_init(&batch, &spec, GAMES, &fault));
    tm_spec_free(&spec);
    return batch;
}

static tm_options rich_options(void) {
    static const double values[TM_PARAM_COUNT] = {
        [TM_PARAM_ROWS] = SIDE, [TM_PARAM_COLS] = SIDE, [TM_PARAM_COINS] = 0.2,
        [TM_PARAM_PITS] = 0.1,  [TM_PARAM_DOOR] = 1,    [TM_PARAM_ENDS] = 1,
        [TM_PARAM_SLIP] = 0.2,  [TM_PARAM_SIGHT] = 2,   [TM_PARAM_MAX_TURNS] = 30,
    };
    tm_options options = {0};
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        options = values[id] != 0 ? with(options, id, values[id]) : options;
    }
    return options;
}

static void assert_reported(size_t i, const TreasureMaze *game, bool was_reset) {
    uint8_t window[WINDOW];
    tm_view_observe(game, TM_VIEW_WINDOW, window);
    assert_memory_equal(out.views[i], window, WINDOW);
    assert_int_equal(tm_reward_of(out.reward[i]), game->progress.reward);
    assert_cell(game->progress.player, arrays.row[i], arrays.col[i]);
    assert_cell(game->maze.target, arrays.target_row[i], arrays.target_col[i]);
    assert_int_equal(arrays.valid_actions[i], tm_game_valid_actions(game));
    assert_int_equal(arrays.ending[i], game->progress.ending);
    assert_int_equal(arrays.flags[i], tm_ending_terminated(game->progress.ending) +
                                          2 * tm_ending_truncated(game->progress.ending) +
                                          4 * was_reset + 8 * game->progress.has_key);
}

TEST(each_episode_plays_as_a_plain_game_with_its_seed_would) {
    tm_batch batch = batch_for(with(rich_options(), TM_PARAM_NEW_MAZE, 1));
    batch.auto_reset = true;
    TreasureMaze plain[GAMES];
    for (size_t i = 0; i < GAMES; i++) {
        assert_int_equal(batch.games[i].rules.seed, i);
        plain[i] = game_for(with(rich_options(), TM_PARAM_SEED, (double)batch.games[i].maze_seed));
    }
    tm_rng rng = {1};
    for (int step = 0; step < 1000; step++) {
        uint8_t actions[GAMES];
        for (size_t i = 0; i < GAMES; i++) {
            actions[i] = any_action(&rng);
        }
        tm_batch_step(&batch, actions, &arrays);
        for (size_t i = 0; i < GAMES; i++) {
            bool had_ended = is_over(&plain[i]);
            if (had_ended) {
                double seed = (double)batch.games[i].maze_seed;
                tm_game_free(&plain[i]);
                plain[i] = game_for(with(rich_options(), TM_PARAM_SEED, seed));
            } else {
                tm_game_act(&plain[i], actions[i]);
            }
            assert_reported(i, &plain[i], had_ended);
        }
    }
    for (size_t i = 0; i < GAMES; i++) {
        assert_true(batch.games[i].episode > 30);
        tm_game_free(&plain[i]);
    }
    tm_batch_free(&batch);
}

TEST(without_auto_reset_a_game_that_has_ended_fails) {
    tm_batch batch = batch_for(tiled("SG\n.."));
    const uint8_t actions[GAMES] = {TM_RIGHT, TM_DOWN};
    tm_batch_step(&batch, actions, &arrays);
    tm_batch_step(&batch, actions, &arrays);
    assert_int_equal(arrays.flags[0], TM_FLAG_FAILED | TM_FLAG_TERMINATED);
    assert_true(out.reward[0] == 0);
    assert_int_equal(arrays.flags[1], 0);
    tm_batch_free(&batch);
}

TEST(a_reset_chooses_a_maze_and_a_start_or_changes_nothing) {
    tm_batch batch = batch_for((tm_options){0});
    tm_fault fault;
    assert_false(tm_batch_reset(&batch, 0, &(uint64_t){3}, &(tm_cell){7, 7}, &fault));
    assert_string_equal(fault.field, "start");
    assert_int_equal(batch.games[0].episode + batch.games[0].maze_seed, 0);
    assert_true(tm_batch_reset(&batch, 0, &(uint64_t){3}, NULL, &fault));
    assert_true(tm_batch_reset(&batch, 0, NULL, NULL, &fault));
    assert_true(tm_batch_reseed(&batch, 1, 3, &fault));
    assert_memory_equal(batch.games[0].maze.grid.cells, batch.games[3].maze.grid.cells, 64);
    assert_memory_equal(batch.games[1].maze.grid.cells, batch.games[3].maze.grid.cells, 64);
    tm_batch_free(&batch);
}

TEST(a_restored_batch_goes_on_as_the_saved_one_does) {
    tm_options options = with(rich_options(), TM_PARAM_NEW_MAZE, 1);
    tm_batch batch = batch_for(with(options, TM_PARAM_SEED, 77));
    tm_batch twin = batch_for(options);
    batch.auto_reset = twin.auto_reset = batch.random_start = twin.random_start = true;
    size_t length = tm_batch_saved_size(&batch);
    uint8_t *saved = malloc(length);
    tm_fault fault;
    tm_rng rng = {2};
    for (int step = 0; step < 300; step++) {
        if (step % 47 == 20) {
            tm_batch_save(&batch, saved);
            assert_false(tm_batch_restore(&twin, saved, length - 1, &fault));
            assert_true(tm_batch_restore(&twin, saved, length, &fault));
        }
        uint8_t actions[GAMES];
        memset(actions, any_action(&rng), GAMES);
        tm_batch_step(&batch, actions, &arrays);
        tm_batch_step(&twin, actions, &arrays);
        tm_batch_look(&twin, &arrays);
        for (size_t i = 0; step >= 20 && i < GAMES; i++) {
            assert_reported(i, &batch.games[i], false);
            assert_memory_equal(twin.games[i].marks, batch.games[i].marks, SIDE * SIDE);
        }
    }
    memset(saved, 0x7f, length);
    assert_false(tm_batch_restore(&twin, saved, length, &fault));
    free(saved);
    tm_batch_free(&batch);
    tm_batch_free(&twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_episode_plays_as_a_plain_game_with_its_seed_would),
        cmocka_unit_test(without_auto_reset_a_game_that_has_ended_fails),
        cmocka_unit_test(a_reset_chooses_a_maze_and_a_start_or_changes_nothing),
        cmocka_unit_test(a_restored_batch_goes_on_as_the_saved_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
