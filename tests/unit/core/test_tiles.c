#include <treasure_maze/solve.h>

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

static void assert_same_progress(const tm_progress *a, const tm_progress *b) {
    assert_true(tm_cell_equal(a->player, b->player));
    assert_true(tm_cell_equal(a->agent.position, b->agent.position));
    assert_int_equal(a->total_reward, b->total_reward);
    assert_int_equal(a->coins, b->coins);
    assert_int_equal(a->has_key, b->has_key);
    assert_int_equal(a->slipped, b->slipped);
    assert_int_equal(a->ending, b->ending);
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

// Breadth first over the pure step, which shares nothing with the library's distances.
static int32_t fewest_moves(const TreasureMaze *game) {
    enum { MOST_STATES = 2 * 12 * 12 };
    tm_state queue[MOST_STATES] = {{.cell = game->maze.start}};
    int32_t moves[MOST_STATES] = {0};
    bool seen[MOST_STATES] = {false};
    seen[2 * tm_grid_index(&game->maze.grid, game->maze.start)] = true;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_event event = tm_step(&game->maze, &game->rules, &queue[head], action, TM_NO_SLIP);
            size_t next = 2 * tm_grid_index(&game->maze.grid, event.cell) + event.has_key;
            if (event.ending == TM_END_TREASURE) {
                return moves[head] + 1;
            }
            if (event.ending == TM_END_NONE && !seen[next]) {
                seen[next] = true;
                moves[tail] = moves[head] + 1;
                queue[tail++] = (tm_state){.cell = event.cell, .has_key = event.has_key};
            }
        }
    }
    return TM_NO_ROUTE;
}

static void race_alone(TreasureMaze *game, bool forgetful) {
    while (agent_can_move(game)) {
        tm_move move = agent_move(game);
        tm_tile tile = tm_grid_tile(&game->maze.grid, game->progress.agent.position);
        assert_true(tm_tile_is_safe(tile, game->agent_has_key));
        if (tm_move_outcome(move) == TM_AGENT_BLOCKED) {
            break;
        }
        if (forgetful) {
            tm_game_shed(game);
        }
    }
}

TEST(the_hard_agent_takes_a_shortest_route_with_a_key_of_its_own) {
    tm_rng rng = {2};
    int with_key = 0;
    for (int round = 0; round < 2000; round++) {
        TreasureMaze game =
            scattered_game(&rng, 12, with((tm_options){0}, TM_PARAM_DIFFICULTY, TM_HARD));
        race_alone(&game, false);
        bool won = game.progress.ending == TM_END_AGENT_WON;
        assert_int_equal(won ? game.progress.agent.turn : TM_NO_ROUTE, fewest_moves(&game));
        assert_false(game.progress.has_key);
        with_key += won && game.agent_has_key;
        tm_game_free(&game);
    }
    assert_true(with_key > 100);
}

TEST(under_fog_the_agent_finds_any_route_whatever_it_has_planned) {
    tm_rng rng = {3};
    for (int round = 0; round < 2000; round++) {
        tm_options options = with((tm_options){0}, TM_PARAM_DIFFICULTY, TM_HARD);
        TreasureMaze game = scattered_game(&rng, 12, with(options, TM_PARAM_SIGHT, 1 + round % 2));
        TreasureMaze twin = twin_of(&game);
        race_alone(&game, false);
        race_alone(&twin, true);
        assert_int_equal(game.progress.ending == TM_END_AGENT_WON, fewest_moves(&game) >= 0);
        assert_int_equal(game.progress.agent.turn, twin.progress.agent.turn);
        assert_memory_equal(game.marks, twin.marks, tm_grid_size(&game.maze.grid));
        tm_game_free(&game);
        tm_game_free(&twin);
    }
}

TEST(an_agent_with_a_policy_follows_it_but_not_into_a_pit) {
    tm_options options = tiled("KSDG\n#O##");
    options.agent_policy = rows_of("RLDG\n#O##");
    options.agent_policy_with_key = rows_of("RRRG\n#O##");
    TreasureMaze game = game_for(with(options, TM_PARAM_DIFFICULTY, TM_EASY));
    race_alone(&game, false);
    assert_int_equal(game.progress.ending, TM_END_AGENT_WON);
    assert_int_equal(game.progress.agent.turn, 4);
    tm_game_free(&game);

    options.agent_policy = rows_of("RDDG\n#O##");
    game = game_for(options);
    assert_string_equal(tm_agent_describe(agent_move(&game)), "blocked");
    tm_game_free(&game);
}

static void assert_view(const TreasureMaze *game, tm_view_kind kind, const char *wanted) {
    uint8_t tiles[64] = {0};
    char symbols[sizeof tiles + 1] = "";
    tm_grid size = tm_view_size(game, kind);
    tm_view_observe(game, kind, tiles);
    for (size_t i = 0; i < tm_grid_size(&size); i++) {
        symbols[i] = tm_tile_symbol(tiles[i]);
    }
    assert_string_equal(symbols, wanted);
}

TEST(views_show_the_present_tiles_and_hide_what_fog_hides) {
    TreasureMaze game = game_for(with(tiled("S$KO\n~D.C\n#..G"), TM_PARAM_SIGHT, 1));
    assert_view(&game, TM_VIEW_WINDOW, "####.$#~D");
    assert_view(&game, TM_VIEW_GRID, "P$\?\?~D\?\?\?\?\?G");
    uint8_t walls[4];
    tm_view_walls(&game, true, 4, 4, walls);
    assert_memory_equal(walls, ((uint8_t[]){TM_OPEN, TM_WALL, TM_UNSEEN, TM_UNSEEN}), 4);
    assert_int_equal(tm_game_valid_actions(&game), 1 << TM_RIGHT | 1 << TM_DOWN);
    play(&game, "RRD");
    assert_view(&game, TM_VIEW_WINDOW, "..O..C..G");
    assert_view(&game, TM_VIEW_GRID, "...O~.PC\?..G");
    tm_game_free(&game);
}

TEST(a_window_is_the_same_cells_as_the_map_at_any_sight_and_place) {
    tm_rng rng = {4};
    for (int round = 0; round < 400; round++) {
        int32_t sight = between(&rng, 1, 6);
        tm_options options = with((tm_options){0}, TM_PARAM_SIGHT, sight);
        TreasureMaze game =
            round % 2 ? scattered_game(&rng, 20, options) : random_race(&rng, 20, sight);
        const tm_grid *grid = &game.maze.grid;
        tm_grid size = tm_view_size(&game, TM_VIEW_WINDOW);
        size.cells = malloc(tm_grid_size(&size));
        for (int turn = 0; turn < 20 && !is_over(&game); turn++) {
            tm_game_act(&game, any_action(&rng));
            tm_view_observe(&game, TM_VIEW_WINDOW, size.cells);
            for (size_t i = 0; i < tm_grid_size(&size); i++) {
                tm_cell cell = cell_at(&size, i);
                cell.row += game.progress.player.row - sight;
                cell.col += game.progress.player.col - sight;
                uint8_t wanted = TM_WALL;
                if (tm_grid_contains(grid, cell)) {
                    tm_view_tiles(&game, true, tm_grid_index(grid, cell), 1, &wanted);
                }
                assert_int_equal(size.cells[i], wanted);
            }
        }
        free(size.cells);
        tm_game_free(&game);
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
        cmocka_unit_test(the_hard_agent_takes_a_shortest_route_with_a_key_of_its_own),
        cmocka_unit_test(under_fog_the_agent_finds_any_route_whatever_it_has_planned),
        cmocka_unit_test(an_agent_with_a_policy_follows_it_but_not_into_a_pit),
        cmocka_unit_test(views_show_the_present_tiles_and_hide_what_fog_hides),
        cmocka_unit_test(a_window_is_the_same_cells_as_the_map_at_any_sight_and_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
