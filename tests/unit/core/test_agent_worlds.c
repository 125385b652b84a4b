// The agent, on worlds with tiles.
#include "worlds.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hard_agent_takes_a_shortest_route_with_a_key_of_its_own),
        cmocka_unit_test(under_fog_the_agent_finds_any_route_whatever_it_has_planned),
        cmocka_unit_test(an_agent_with_a_policy_follows_it_but_not_into_a_pit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
