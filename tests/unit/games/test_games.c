// Making, playing and viewing games, and what they are charged.
#include "actions.h"

static const struct address other_client = {{0x20, 0x01, 0x0d, 0xb8, 1}};

static enum play_result act_at(int slot, int64_t turn, int64_t episode) {
    return game_act(world.play, find_game(slot), (struct expectation){turn, episode},
                    &(uint8_t){TM_DOWN}, 1, &(struct played){0});
}

static enum play_result reset_at(int slot, tm_cell cell) {
    return try_reset(slot, (struct start_choice){START_AT_CELL, cell});
}

TEST(a_game_is_found_by_each_of_its_ids_only_in_its_own_way) {
    add_game(0, game_on(original_maze()));
    assert_ptr_equal(find_game(0), view_of(0).game);
    assert_null(find_by_id(world.games[0].watch_id));
    assert_null(game_find_watched(world.play, world.games[0].id));
    assert_int_equal(uuid_type(world.games[0].id), UUID_TYPE_DCE_RANDOM);
    struct view view;
    assert_ok(view_as_watcher(&view, world.play, find_game(0)));
    assert_null(view.id);
}

TEST(a_list_of_actions_stops_at_the_ending) {
    static const uint8_t actions[] = {TM_RIGHT, TM_DOWN, TM_LEFT};
    add_game(0, game_on(maze_from(TINY_MAZE)));
    struct played played;
    assert_ok(game_act(world.play, find_game(0), ANY_PLACE, actions, 3, &played));
    assert_int_equal(played.applied, 2);
    assert_int_equal(played.reward, 9600);
    assert_int_equal(try_act(0, "L"), PLAY_GAME_OVER);
}

TEST(a_retry_is_never_played_twice_even_if_it_ended_the_game) {
    add_game(0, game_on(maze_from(TINY_MAZE)));
    act(0, "R");
    assert_ok(act_at(0, 1, 0));
    assert_int_equal(act_at(0, 1, 0), PLAY_TURN_CONFLICT);
    reset(0);
    assert_int_equal(act_at(0, 0, 0), PLAY_TURN_CONFLICT);
    assert_int_equal(view_of(0).progress.turn, 0);
    assert_ok(act_at(0, 0, 1));
}

TEST(an_agent_that_gives_up_records_nothing) {
    add_game(0, game_with(original_maze(), (tm_rules){.max_turns = 1}));
    move_agent(0);
    commit();
    uint64_t commits = play_stats(world.play).commits;
    bool gave_up = false;
    assert_ok(game_move_agent(world.play, find_game(0), ANY_PLACE, &gave_up));
    commit();
    assert_true(gave_up);
    assert_int_equal(play_stats(world.play).commits, commits);
}

TEST(a_reset_may_start_on_any_free_cell) {
    add_game(0, game_on(original_maze()));
    assert_int_equal(reset_at(0, (tm_cell){0, 1}), PLAY_BAD_START);
    assert_int_equal(reset_at(0, (tm_cell){7, 7}), PLAY_BAD_START);
    assert_int_equal(reset_at(0, (tm_cell){8, 0}), PLAY_BAD_START);
    assert_ok(reset_at(0, (tm_cell){7, 5}));
    struct view view = view_of(0);
    int32_t route = 0;
    assert_true(view_shortest_route(&view, &route));
    assert_int_equal(route, 2);
    assert_int_equal(view.episode, 1);
}

static uint8_t far_corner(enum view_layer layer) {
    struct view view = view_of(0);
    uint8_t cell = 0;
    view_cells(&view, layer, tm_grid_index(&view.size, (tm_cell){7, 0}), 1, &cell);
    return cell;
}

static void assert_in_sight_of_the_start(void *context, tm_cell cell) {
    (void)context;
    assert_true(cell.row <= 1 && cell.col <= 1);
}

TEST(a_fogged_view_gives_nothing_away_until_the_game_ends) {
    add_game(0, race_on(original_maze(), TM_HARD, 1, 99));
    for (int i = 0; i < 6; i++) {
        move_agent(0);
    }
    struct view view = view_of(0);
    assert_int_equal(view.rules.seed | view_episode_seed(&view), 0);
    assert_false(view.progress.agent.in_view);
    assert_cell(view.progress.agent.position, 0, 0);
    view_trail(&view, assert_in_sight_of_the_start, NULL);
    assert_false(view_shortest_route(&view, &(int32_t){0}));
    assert_false(view_distances(&view, &(int32_t){0}, &(int32_t){0}));
    assert_int_equal(view_copy_maze(&view, &(tm_maze){0}), PLAY_FOGGED);
    assert_null(follower_of_past(&view));
    assert_int_equal(reset_at(0, (tm_cell){7, 0}), PLAY_FOGGED_START);
    assert_int_equal(reset_at(0, (tm_cell){7, 4}), PLAY_FOGGED_START);
    assert_int_equal(far_corner(VIEW_MAP), TM_UNSEEN);

    act(0, ORIGINAL_ROUTE);
    assert_int_equal(view_of(0).rules.seed, 99);
    assert_int_equal(far_corner(VIEW_MAP), TM_OPEN);
    assert_int_equal(far_corner(VIEW_OBSERVATION), TM_UNSEEN);
}

TEST(deleting_games_gives_back_all_that_they_were_charged) {
    add_game(0, race_on(original_maze(), TM_EASY, 1, 1));
    move_agent(0);
    add_endless_game(1);
    wander(1, 100000, 1);
    commit();
    assert_true(world.budget.used > 100000);
    assert_ok(game_delete(world.play, find_game(0)));
    assert_ok(game_delete(world.play, find_game(1)));
    assert_null(find_game(0));
    commit();
    assert_int_equal(world.budget.used, 0);
}

TEST(a_reset_gives_back_the_history_and_the_agents_plan) {
    tm_recipe recipe = {.generator = TM_WILSON};
    add_game(0, race_on(generated(corner_to_corner(65, 65), recipe, 1), TM_HARD, 1, 1));
    commit();
    size_t fresh = world.budget.used;
    move_agent(0);
    wander(0, 500, 1);
    commit();
    assert_true(world.budget.used > fresh);
    reset(0);
    commit();
    assert_int_equal(world.budget.used, fresh);
}

TEST(on_a_full_server_new_games_are_refused_and_old_ones_play_on) {
    world.options.data_file = NULL;
    world_restart();
    add_endless_game(0);
    add_endless_game(1);
    world.budget.limit = world.budget.used;
    assert_int_equal(games_admit(world.play, &world.client, 4, 1, NULL), PLAY_DATA_FULL);
    TreasureMaze built = game_on(original_maze());
    assert_int_equal(game_create(world.play, &world.client, &built, NULL, &(struct game *){NULL}),
                     PLAY_DATA_FULL);
    tm_game_free(&built);
    wander(0, 10000, 1);
}

TEST(a_restored_game_still_counts_against_its_owners_share) {
    add_endless_game(0);
    wander(0, 100000, 1);
    finish_upkeep();
    world.options.max_data = 200000;
    world_restart();
    world.budget.create_rate = 1;
    assert_int_equal(games_admit(world.play, &world.client, 4, 1, NULL), PLAY_DATA_SHARE_FULL);
    assert_ok(games_admit(world.play, &other_client, 4, 1, NULL));
}

TEST(the_rate_of_creation_goes_by_the_time_passed_in) {
    world.budget.create_rate = 1;
    for (int i = 0; i < 10; i++) {
        assert_ok(games_admit(world.play, &world.client, 4, 1, NULL));
    }
    assert_int_equal(games_admit(world.play, &world.client, 4, 1, NULL), PLAY_RATE_LIMITED);
    pass_time(SECOND_MS);
    assert_ok(games_admit(world.play, &world.client, 4, 1, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_is_found_by_each_of_its_ids_only_in_its_own_way,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_list_of_actions_stops_at_the_ending, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(a_retry_is_never_played_twice_even_if_it_ended_the_game,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(an_agent_that_gives_up_records_nothing, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(a_reset_may_start_on_any_free_cell, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(a_fogged_view_gives_nothing_away_until_the_game_ends,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(deleting_games_gives_back_all_that_they_were_charged,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_reset_gives_back_the_history_and_the_agents_plan,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(on_a_full_server_new_games_are_refused_and_old_ones_play_on,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_restored_game_still_counts_against_its_owners_share,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(the_rate_of_creation_goes_by_the_time_passed_in,
                                        world_setup, world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
