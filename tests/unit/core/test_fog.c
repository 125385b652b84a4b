#include "fixtures.h"

static const char hall[] = "S.....\n"
                           ".#.##.\n"
                           ".#...#\n"
                           "...#.G\n";

static void assert_area(tm_area area, tm_area wanted) {
    assert_memory_equal(&area, &wanted, sizeof area);
}

TEST(the_window_is_cut_to_the_grid) {
    tm_grid grid = {10, 20, NULL};
    assert_area(tm_fog_window(&grid, (tm_cell){5, 5}, 2), (tm_area){{3, 3}, 5, 5});
    assert_area(tm_fog_window(&grid, (tm_cell){0, 19}, 2), (tm_area){{0, 17}, 3, 3});
    assert_area(tm_fog_window(&grid, (tm_cell){5, 5}, 2048), (tm_area){{0, 0}, 10, 20});
}

TEST(the_leading_edge_is_the_far_side_of_the_window_or_nothing) {
    static const struct {
        tm_cell cell;
        tm_action action;
        tm_area edge;
    } cases[] = {
        {{5, 5}, TM_LEFT, {{3, 3}, 5, 1}},  {{5, 5}, TM_UP, {{3, 3}, 1, 5}},
        {{5, 5}, TM_RIGHT, {{3, 7}, 5, 1}}, {{7, 0}, TM_DOWN, {{9, 0}, 1, 3}},
        {{8, 5}, TM_DOWN, {{0, 0}, 0, 0}},  {{5, 1}, TM_LEFT, {{0, 0}, 0, 0}},
    };
    tm_grid grid = {10, 20, NULL};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_area(tm_fog_leading_edge(&grid, cases[i].cell, 2, cases[i].action), cases[i].edge);
    }
}

static void check_known(const TreasureMaze *game, const uint8_t *wanted) {
    const tm_grid *grid = &game->maze.grid;
    for (size_t i = 0; i < tm_grid_size(grid); i++) {
        uint8_t cell = 0;
        tm_fog_cells(game, i, 1, &cell);
        assert_true(cell == wanted[i] &&
                    tm_fog_is_known(game, cell_at(grid, i)) == (cell != TM_UNSEEN));
    }
}

// Runs in one direction for a while, so as to cover ground and come back to it from other sides.
static void roam(TreasureMaze *game, uint8_t *known, tm_rng *rng) {
    memset(known, TM_UNSEEN, tm_grid_size(&game->maze.grid));
    look_around(known, game, game->progress.player);
    tm_action action = TM_LEFT;
    for (int turn = 0; turn < 200 && agent_can_move(game); turn++) {
        action = between(rng, 0, 3) ? action : any_action(rng);
        tm_game_act(game, action);
        look_around(known, game, game->progress.player);
        if (agent_can_move(game) && turn % 8 == 0) {
            agent_move(game);
        }
        check_known(game, known);
    }
}

TEST(the_player_knows_just_the_cells_that_have_been_in_sight_this_episode) {
    enum { SIDE = 24 };
    tm_rng rng = {1};
    uint8_t known[SIDE * SIDE];
    for (int round = 0; round < 200; round++) {
        TreasureMaze game = random_race(&rng, SIDE, 1 + round % 12);
        roam(&game, known, &rng);
        tm_game_begin_episode(&game, 1, tm_game_random_start(&game, 1));
        roam(&game, known, &rng);
        tm_game_free(&game);
    }
}

TEST(without_fog_every_cell_and_every_agent_move_is_known) {
    TreasureMaze game = game_on(maze_from(hall));
    check_known(&game, game.maze.grid.cells);
    while (!is_over(&game)) {
        assert_true(agent_move(&game) & TM_MOVE_AGENT_IN_VIEW);
        assert_true(game.progress.agent.in_view && game.progress.agent.last_move_in_view);
    }
    tm_game_free(&game);
}

TEST(the_observation_stays_fogged_after_the_end) {
    TreasureMaze game = race_on(maze_from("SG..\n#...\n"), TM_HARD, 1, 0);
    float observation[8];
    play(&game, "R");
    tm_game_observe(&game, observation);
    assert_memory_equal(observation, ((float[]){1, 0.5F, 1, -1, 0, 1, 1, -1}), sizeof observation);
    tm_game_free(&game);
}

TEST(a_fogged_picture_shows_the_treasure_and_hides_an_unseen_agent) {
    TreasureMaze game = race_on(maze_from(hall), TM_HARD, 1, 0);
    agent_move(&game);
    assert_game_picture(&game, true, "PA????\n.#????\n??????\n?????G\n");
    agent_move(&game);
    assert_game_picture(&game, true, "P.????\n.#????\n??????\n?????G\n");
    assert_game_picture(&game, false, "P.A...\n.#.##.\n.#...#\n...#.G\n");
    tm_game_free(&game);
}

static void assert_view(const TreasureMaze *game, bool agent, bool last_move) {
    assert_int_equal(game->progress.agent.in_view, agent);
    assert_int_equal(game->progress.agent.last_move_in_view, last_move);
}

TEST(an_agents_move_shows_only_if_both_its_ends_were_known_at_the_time) {
    TreasureMaze game = race_on(maze_from(hall), TM_HARD, 1, 0);
    agent_move(&game);
    assert_view(&game, true, true);
    agent_move(&game);
    assert_view(&game, false, false);
    play(&game, "R");
    assert_view(&game, true, false);
    agent_move(&game);
    assert_view(&game, false, false);
    assert_true(
        tm_game_replay(&game, tm_move_of(TM_AGENT_EXPLORED, TM_LEFT) | TM_MOVE_AGENT_IN_VIEW));
    assert_view(&game, true, false);
    tm_game_free(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_is_cut_to_the_grid),
        cmocka_unit_test(the_leading_edge_is_the_far_side_of_the_window_or_nothing),
        cmocka_unit_test(the_player_knows_just_the_cells_that_have_been_in_sight_this_episode),
        cmocka_unit_test(without_fog_every_cell_and_every_agent_move_is_known),
        cmocka_unit_test(the_observation_stays_fogged_after_the_end),
        cmocka_unit_test(a_fogged_picture_shows_the_treasure_and_hides_an_unseen_agent),
        cmocka_unit_test(an_agents_move_shows_only_if_both_its_ends_were_known_at_the_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
