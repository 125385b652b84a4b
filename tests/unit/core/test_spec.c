#include <math.h>
#include <stdio.h>

#include "worlds.h"

static const tm_options nothing = {0};
static const tm_options original = {.world = "original"};

static void assert_refused(tm_options options, const char *beginning) {
    tm_spec spec;
    tm_fault fault = {0};
    char text[300];
    assert_false(tm_spec_make(&spec, &options, &fault));
    snprintf(text, sizeof text, "%s %s", fault.field, fault.message);
    text[strlen(beginning)] = '\0';
    assert_string_equal(text, beginning);
}

TEST(bad_options_are_refused_by_name) {
    assert_refused(with(nothing, TM_PARAM_ROWS, 1), "rows must be a whole number from 2 to 2048.");
    assert_refused(with(nothing, TM_PARAM_SEED, 0.5), "seed must be a whole number");
    assert_refused(with(nothing, TM_PARAM_MUD, 0.6), "mud must be a number from 0 to 0.5.");
    assert_refused(with(nothing, TM_PARAM_SLIP, NAN), "slip must be a number from 0 to 1.");
    assert_refused(with(nothing, TM_PARAM_ON_PIT, 2), "onPit must be lose or restart.");
    assert_refused(with(nothing, TM_PARAM_PIT_REWARD, 0.00001), "rewards.pit must be a number");
    assert_refused(with(nothing, TM_PARAM_MIN_REWARD, 1), "minReward must be \"none\", or");
    assert_refused(with(nothing, TM_PARAM_MAX_TURNS, 1000001), "maxTurns must be from 1 to");
    assert_refused(with(nothing, TM_PARAM_LEVELS, 5), "levels needs newMaze");
    assert_refused(with(original, TM_PARAM_NEW_MAZE, 1), "newMaze is for a generated maze");
    assert_refused(with((tm_options){.start = &(tm_cell){1, 1}}, TM_PARAM_ENDS, 1), "start cannot");
    assert_refused((tm_options){.world = "lake"}, "maze must be original, frozen-lake,");
    assert_refused((tm_options){.world = "cliff", .start = &(tm_cell){3, 1}},
                   "start is [3, 1], which holds a tile.");
    assert_refused((tm_options){.world = "cliff", .chests = (double[]){1}, .chest_count = 1},
                   "chests must have one reward for each lesser chest: 0, not 1.");
    assert_refused((tm_options){.agent_policy = rows_of("RD\nRG")},
                   "agentPolicy is 2 by 2, but the maze is 8 by 8.");
}

TEST(tiles_are_read_exactly) {
    assert_refused(tiled("S..\n.G"), "tiles has 2 symbols in row 1 but 3 in row 0.");
    assert_refused(tiled("S.\nxG"), "tiles has \"x\" at [1, 0].");
    assert_refused(tiled("S.\n\xffG"), "tiles has an unknown character at [1, 0].");
    assert_refused(tiled("S.G"), "tiles is 1 by 3.");
    assert_refused(tiled("..\n.G"), "tiles has no S.");
    assert_refused(tiled("SG\n.G"), "tiles has G at both [0, 1] and [1, 1].");
    assert_refused(tiled("SK\nKG"), "tiles has 2 keys.");
    assert_refused(tiled("SCCCCCCCCC\nCCCCCCCC.G"), "tiles has 17 lesser chests.");
    tm_options options = tiled("~.\r\n.G\r\n");
    options.start = &(tm_cell){1, 0};
    TreasureMaze game = game_for(options);
    assert_game_picture(&game, false, "~.\nPG\n");
    tm_game_free(&game);
}

static tm_reward floor_of(tm_options options) {
    TreasureMaze game = game_for(options);
    tm_reward floor = game.rules.min_reward;
    tm_game_free(&game);
    return floor;
}

TEST(the_floor_follows_the_harshest_penalty_unless_it_is_set) {
    tm_options deep_pits = with(original, TM_PARAM_PIT_REWARD, -10);
    assert_int_equal(floor_of(original), -320000);
    assert_int_equal(floor_of(with(original, TM_PARAM_STEP_REWARD, -2)), -16000000);
    assert_int_equal(floor_of(with(original, TM_PARAM_STEP_REWARD, 2)), -320000);
    assert_int_equal(floor_of(with(original, TM_PARAM_REVISIT_REWARD, -1)), -1280000);
    assert_int_equal(floor_of(with(original, TM_PARAM_WALL_REWARD, -1.5)), -640000);
    assert_int_equal(floor_of(with(original, TM_PARAM_MUD_REWARD, -1)), -1600000);
    assert_int_equal(floor_of(deep_pits), -320000);
    assert_int_equal(floor_of(with(deep_pits, TM_PARAM_ON_PIT, TM_PIT_RESTARTS)), -3200000);
    assert_int_equal(floor_of(with(original, TM_PARAM_MIN_REWARD, 0)), 0);
    assert_int_equal(floor_of(with(original, TM_PARAM_MIN_REWARD, -INFINITY)), TM_NO_FLOOR);

    TreasureMaze game = game_for(with(original, TM_PARAM_STEP_REWARD, -2));
    play(&game, ORIGINAL_ROUTE);
    assert_int_equal(game.progress.ending, TM_END_TREASURE);
    tm_game_free(&game);
}

TEST(a_named_world_has_its_rules_unless_they_are_overruled) {
    TreasureMaze game = game_for((tm_options){.world = "Cliff"});
    play(&game, "RURRRRRRRRRRRD");
    assert_int_equal(game.progress.ending, TM_END_TREASURE);
    assert_int_equal(game.progress.total_reward, -113 * TM_REWARD_UNIT);
    tm_game_free(&game);

    game = game_for(with((tm_options){.world = "frozen-lake"}, TM_PARAM_SLIP, 0));
    play(&game, "LDDRRDR");
    assert_int_equal(game.progress.total_reward, TM_REWARD_UNIT);
    assert_int_equal(game.rules.max_turns, 100);
    assert_int_equal(game.rules.min_reward, TM_NO_FLOOR);
    tm_game_free(&game);
}

static void next_maze(TreasureMaze *game) {
    tm_spec spec = tm_game_spec(game);
    uint64_t seed = tm_game_maze_seed(game, game->episode + 1);
    tm_maze maze;
    assert_true(tm_spec_generate(&spec, seed, &maze, &(tm_fault){0}));
    tm_game_swap_maze(game, &maze, seed);
    tm_grid_free(&maze.grid);
    tm_game_reset(game);
}

TEST(an_episodes_seed_gives_its_maze_but_not_the_next) {
    tm_options changing = with(nothing, TM_PARAM_NEW_MAZE, 1);
    TreasureMaze game = game_for(with(changing, TM_PARAM_SEED, 7));
    assert_int_equal(game.maze_seed, 1156314434592870); // SipHash-2-4, as OpenSSL computes it
    for (int episode = 0; episode < 20; episode++) {
        TreasureMaze plain = game_for(with(nothing, TM_PARAM_SEED, (double)game.maze_seed));
        TreasureMaze guess = game_for(with(changing, TM_PARAM_SEED, (double)game.maze_seed));
        assert_memory_equal(plain.maze.grid.cells, game.maze.grid.cells, 64);
        assert_int_equal(plain.episode_seed, game.episode_seed);
        next_maze(&game);
        assert_int_not_equal(game.maze_seed, guess.maze_seed);
        assert_int_not_equal(game.maze_seed, tm_game_maze_seed(&guess, game.episode));
        tm_game_free(&plain);
        tm_game_free(&guess);
    }
    tm_game_free(&game);
}

TEST(levels_keep_to_the_first_seeds) {
    TreasureMaze game = game_for(with(with(nothing, TM_PARAM_NEW_MAZE, 1), TM_PARAM_LEVELS, 5));
    unsigned seeds = 0;
    for (int episode = 0; episode < 100; episode++, next_maze(&game)) {
        assert_in_range(game.maze_seed, 0, 4);
        seeds |= 1U << game.maze_seed;
    }
    assert_int_equal(seeds, 0x1f);
    tm_game_free(&game);
}

// Returns the length.
static size_t assert_round_trip(tm_options options, uint8_t *bytes) {
    tm_spec spec;
    tm_spec read;
    tm_fault fault;
    assert_true(tm_spec_make(&spec, &options, &fault));
    size_t length = tm_spec_encode(&spec, NULL);
    assert_int_equal(tm_spec_encode(&spec, bytes), length);
    assert_true(tm_spec_decode(&read, bytes, length, &fault));
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        double value = tm_parameter_get(&tm_parameters[id], &read);
        assert_true(value == tm_parameter_get(&tm_parameters[id], &spec));
        assert_true(!tm_options_has(&options, id) || value == options.values[id]);
    }
    size_t cells = tm_grid_size(&spec.maze.grid);
    assert_memory_equal(read.maze.grid.cells, spec.maze.grid.cells,
                        spec.maze.grid.cells ? cells : 0);
    assert_memory_equal(read.agent_policy, spec.agent_policy, spec.agent_policy ? 2 * cells : 0);
    assert_memory_equal(read.rules.chest_rewards, spec.rules.chest_rewards,
                        options.chest_count * sizeof(int32_t));
    assert_int_equal(read.origin.generated, spec.origin.generated);
    assert_int_equal(read.origin.tiled, spec.origin.tiled);
    tm_spec_free(&spec);
    tm_spec_free(&read);
    return length;
}

TEST(every_parameter_is_saved_at_both_its_limits) {
    uint8_t bytes[256];
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        const tm_parameter *parameter = &tm_parameters[id];
        tm_options options = with(nothing, TM_PARAM_NEW_MAZE, 1);
        double most = parameter->choices ? 1 : parameter->most;
        assert_round_trip(with(options, id, parameter->least), bytes);
        assert_round_trip(with(options, id, id == TM_PARAM_MAX_TURNS ? 1000000 : most), bytes);
        assert_int_equal(tm_parameter_named(parameter->name), id);
    }
}

static tm_options with_everything(void) {
    static const double chests[] = {-1000, 0.0001};
    tm_options options = tiled("SKDC~\nO$#CG");
    options.chests = chests;
    options.chest_count = COUNT(chests);
    options.agent_policy = rows_of("RRDCD\nOU#CG");
    return with(with(options, TM_PARAM_SLIP, 2.0 / 3), TM_PARAM_MIN_REWARD, -INFINITY);
}

TEST(the_saved_form_and_the_defaults_that_it_leaves_out_never_change) {
    uint8_t bytes[256];
    size_t length = assert_round_trip(with_everything(), bytes);
    assert_int_equal(fingerprint(0, bytes, length), 0x91c43a15);
    length = assert_round_trip(with(original, TM_PARAM_SEED, 12345), bytes);
    assert_int_equal(fingerprint(0, bytes, length), 0xad10cc57);
    static const double usual[] = {8,
                                   8,
                                   [TM_PARAM_DIFFICULTY] = 1,
                                   [TM_PARAM_TREASURE_REWARD] = 1,
                                   -0.75,
                                   -0.25,
                                   -0.04,
                                   -0.2,
                                   -1,
                                   0.25};
    for (size_t id = 0; id < COUNT(usual); id++) {
        assert_true(tm_parameters[id].usual == usual[id]);
    }
}

TEST(damaged_bytes_are_refused_or_give_a_game_that_can_be_played) {
    uint8_t bytes[256];
    size_t length = assert_round_trip(with_everything(), bytes);
    tm_spec spec;
    tm_fault fault;
    for (size_t cut = 0; cut <= length + 1; cut++) {
        bool sound = tm_spec_decode(&spec, bytes, cut, &fault);
        assert_int_equal(sound, cut == length);
        tm_spec_free(&spec);
    }
    tm_rng rng = {1};
    for (size_t bit = 0; bit < 8 * length; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        TreasureMaze game = {0};
        if (tm_spec_decode(&spec, bytes, length, &fault) && tm_game_build(&game, &spec, &fault)) {
            while (agent_can_move(&game)) {
                random_move(&game, &rng);
            }
        }
        tm_game_free(&game);
        tm_spec_free(&spec);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_options_are_refused_by_name),
        cmocka_unit_test(tiles_are_read_exactly),
        cmocka_unit_test(the_floor_follows_the_harshest_penalty_unless_it_is_set),
        cmocka_unit_test(a_named_world_has_its_rules_unless_they_are_overruled),
        cmocka_unit_test(an_episodes_seed_gives_its_maze_but_not_the_next),
        cmocka_unit_test(levels_keep_to_the_first_seeds),
        cmocka_unit_test(every_parameter_is_saved_at_both_its_limits),
        cmocka_unit_test(the_saved_form_and_the_defaults_that_it_leaves_out_never_change),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_game_that_can_be_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
