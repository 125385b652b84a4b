// Resets onto other mazes, resigning, and the finished episode that is kept.
#include "describe.h"
#include "games/maze_order.h"

static void resign(int slot) {
    assert_ok(game_resign(world.play, find_game(slot), ANY_PLACE));
}

static enum play_result reset_to_seed(int slot, uint64_t seed) {
    return game_reset(world.play, find_game(slot), ANY_PLACE,
                      &(struct reset){.has_seed = true, .seed = seed});
}

static uint32_t map_of(struct view view) {
    uint8_t cells[81];
    view_cells(&view, VIEW_MAP, 0, sizeof cells, cells);
    return fingerprint(0, cells, sizeof cells);
}

static int moves_in_replay(int slot, int64_t episode, int64_t wanted) {
    struct view view = view_of(slot);
    assert_ok(view_turn_to_replay(&view, episode));
    assert_int_equal(view.episode, wanted);
    struct follower *follower = follower_of_past(&view);
    struct event event;
    int moves = -1;
    do {
        follower_next(follower, &event);
        moves++;
    } while (event.kind != EVENT_NONE);
    follower_close(follower);
    return moves;
}

TEST(a_restored_game_slips_as_it_would_have) {
    static const char fields[] = "rows=9 cols=9 slip=0.5 mud=0.2 coins=0.2 seed=5 rewards.wall=0";
    add_generated_game(0, fields);
    add_generated_game(1, fields);
    int slips = 0;
    tm_progress expected[30];
    for (size_t i = 0; i < COUNT(expected); i++) {
        wander(0, 1, i);
        expected[i] = view_of(0).progress;
        slips += expected[i].slipped;
    }
    assert_in_range(slips, 5, 25);
    for (size_t i = 0; i < COUNT(expected); i++) {
        wander(1, 1, i);
        commit();
        world_crash();
        tm_progress progress = view_of(1).progress;
        assert_int_equal(progress.slipped, expected[i].slipped);
        assert_int_equal(progress.total_reward, expected[i].total_reward);
        assert_true(tm_cell_equal(progress.player, expected[i].player));
    }
}

TEST(each_episode_has_the_maze_that_its_seed_gives_a_plain_game) {
    add_generated_game(0, "rows=9 cols=9 newMaze=1 seed=3");
    for (int episode = 0; episode < 4; episode++) {
        uint32_t before = map_of(view_of(0));
        reset(0);
        commit();
        world_crash();
        add_generated_game(1, "rows=9 cols=9");
        assert_ok(reset_to_seed(1, view_of(0).rules.seed));
        assert_int_not_equal(map_of(view_of(0)), before);
        assert_int_equal(map_of(view_of(0)), map_of(view_of(1)));
    }
    add_endless_game(2);
    assert_int_equal(reset_to_seed(2, 1), PLAY_NOT_GENERATED);
}

TEST(a_seed_that_gives_no_maze_is_searched_only_once_and_changes_nothing) {
    add_generated_game(0, "rows=7 cols=7 minRoute=30 seed=3");
    uint64_t seed = 0;
    while (seed < 1000 && reset_to_seed(0, seed) == PLAY_OK) {
        seed++;
    }
    int64_t episode = view_of(0).episode;
    assert_ok(game_prepare_maze(world.play, find_game(0),
                                &(struct reset){.has_seed = true, .seed = seed}));
    assert_int_equal(game_prepare_maze(world.play, find_game(0),
                                       &(struct reset){.has_seed = true, .seed = seed + 1}),
                     PLAY_NEEDS_MAZE);
    assert_int_equal(reset_to_seed(0, seed), PLAY_NO_MAZE);
    assert_int_equal(view_of(0).episode, episode);
}

TEST(the_last_finished_episode_outlasts_resets_and_crashes_with_its_maze) {
    add_generated_game(0, "rows=9 cols=9 newMaze=1 seed=3");
    reset(0);
    act(0, "LLU");
    resign(0);
    uint32_t map = map_of(view_of(0));
    reset(0);
    assert_int_equal(moves_in_replay(0, ANYWHERE, 1), 3);
    act(0, "L");
    reset(0);
    act(0, "LL");
    commit();
    world_crash();
    assert_int_equal(moves_in_replay(0, ANYWHERE, 3), 2);
    assert_int_equal(moves_in_replay(0, 1, 1), 3);
    struct view view = view_of(0);
    assert_int_equal(view_turn_to_replay(&view, 2), PLAY_NO_SUCH_EPISODE);
    assert_ok(view_turn_to_replay(&view, 1));
    assert_int_equal(map_of(view), map);
}

static void evict_all(void) {
    size_t limit = world.budget.limit;
    world.budget.limit = 1024;
    finish_upkeep();
    world.budget.limit = limit;
    assert_int_equal(play_stats(world.play).games_in_memory, 0);
}

// The game may have left memory by the time that its maze comes.
static void fill_and_deliver(bool leaves_memory) {
    struct maze_order order = play_wanted_maze(world.play);
    maze_order_fill(&order);
    if (leaves_memory) {
        evict_all();
    }
    assert_ok(maze_order_deliver(world.play, &order));
    tm_grid_free(&order.maze.grid);
}

static enum play_result find_without_stalling(int slot) {
    return games_find(world.play, world.games[slot].id, 1, FIND_MAY_WAIT, &(struct game *){NULL});
}

TEST(no_large_maze_is_generated_on_the_loop_for_a_reset_a_load_or_a_replay) {
    add_generated_game(0, "rows=800 cols=800 newMaze=1 seed=3");
    uint32_t maps[3] = {0};
    for (int episode = 1; episode <= 2; episode++) {
        resign(0);
        commit();
        assert_int_equal(game_prepare_maze(world.play, find_game(0), &(struct reset){0}),
                         PLAY_NEEDS_MAZE);
        fill_and_deliver(episode == 2);
        assert_ok(find_without_stalling(0));
        assert_ok(game_prepare_maze(world.play, find_game(0), &(struct reset){0}));
        reset(0);
        maps[episode] = map_of(view_of(0));
    }
    assert_int_not_equal(maps[1], maps[2]);
    commit();
    evict_all();
    assert_int_equal(find_without_stalling(0), PLAY_NEEDS_MAZE);
    fill_and_deliver(false);
    assert_ok(find_without_stalling(0));
    struct view view = view_of(0);
    assert_int_equal(map_of(view), maps[2]);
    assert_int_equal(view_turn_to_replay(&view, 1), PLAY_NEEDS_MAZE);
    fill_and_deliver(false);
    assert_ok(view_turn_to_replay(&view, 1));
    assert_int_equal(map_of(view), maps[1]);
}

TEST(a_kept_episode_does_not_lift_the_fog_from_the_present_one) {
    add_generated_game(0, "rows=9 cols=9 newMaze=1 sight=1");
    resign(0);
    reset(0);
    struct view view = view_of(0);
    assert_int_equal(view_turn_to_replay(&view, ANYWHERE), PLAY_FOGGED);
    assert_int_equal(view_turn_to_replay(&view, 1), PLAY_FOGGED);
    assert_int_equal(moves_in_replay(0, 0, 0), 0);
    resign(0);
    assert_int_equal(try_reset(0, (struct start_choice){START_AT_CELL, {1, 1}}), PLAY_FOGGED_START);
}

TEST(a_watcher_finishes_the_old_maze_before_it_is_shown_the_new) {
    add_generated_game(0, "rows=9 cols=9 newMaze=1 sight=1 density=1");
    commit();
    struct view view = view_of(0);
    struct follower *follower = follower_live(world.play, &view, NULL, NULL);
    act(0, "D");
    resign(0);
    reset(0);
    reset(0);
    commit();
    static const enum event_kind kinds[] = {EVENT_MOVE, EVENT_END, EVENT_NEW_MAZE};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        struct event event;
        follower_next(follower, &event);
        assert_int_equal(event.kind, kinds[i]);
        assert_int_equal(event.seen.area.rows, i == 0);
    }
    follower_close(follower);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_seed_that_gives_no_maze_is_searched_only_once_and_changes_nothing, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_restored_game_slips_as_it_would_have, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(each_episode_has_the_maze_that_its_seed_gives_a_plain_game,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(
            the_last_finished_episode_outlasts_resets_and_crashes_with_its_maze, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(
            no_large_maze_is_generated_on_the_loop_for_a_reset_a_load_or_a_replay, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_kept_episode_does_not_lift_the_fog_from_the_present_one,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_watcher_finishes_the_old_maze_before_it_is_shown_the_new,
                                        world_setup, world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
