// Followers, and the times that a history keeps.
#include "actions.h"

static int wakeups;

static void count_wakeup(void *context) {
    (void)context;
    wakeups++;
}

static struct follower *follow(int slot) {
    commit();
    wakeups = 0;
    struct view view = view_of(slot);
    return follower_live(world.play, &view, count_wakeup, NULL);
}

static struct event next_event(struct follower *follower) {
    struct event event;
    follower_next(follower, &event);
    return event;
}

// A letter for each event until there are no more: move, agent, end, reset or gone.
static void assert_events(struct follower *follower, const char *wanted) {
    char letters[32] = "";
    for (char *letter = letters; letter < letters + sizeof letters - 1; letter++) {
        *letter = "\0maerg"[next_event(follower).kind];
        if (*letter == '\0' || *letter == 'g') {
            break;
        }
    }
    assert_string_equal(letters, wanted);
}

TEST(a_follower_gets_all_that_happens_in_order_and_is_woken_once) {
    add_game(0, game_on(maze_from(TINY_MAZE)));
    act(0, "L");
    struct follower *follower = follow(0);
    assert_events(follower, "");
    move_agent(0);
    assert_int_equal(wakeups, 0);
    commit();
    act(0, "RD");
    reset(0);
    act(0, "R");
    commit();
    assert_int_equal(wakeups, 1);
    assert_events(follower, "ammerm");
    assert_ok(game_delete(world.play, find_game(0)));
    commit();
    assert_int_equal(wakeups, 2);
    assert_events(follower, "g");
    follower_close(follower);
}

TEST(a_follower_hears_nothing_of_a_change_that_is_undone) {
    add_endless_game(0);
    struct follower *follower = follow(0);
    assert_events(follower, "");
    act(0, "R");
    reset(0);
    assert_ok(game_delete(world.play, find_game(0)));
    fail_to_commit();
    assert_int_equal(wakeups, 0);
    assert_events(follower, "");
    follower_close(follower);
}

TEST(a_closed_follower_is_not_woken_but_the_others_are) {
    add_endless_game(0);
    enum { FOLLOWERS = 3 };
    struct follower *followers[FOLLOWERS];
    for (size_t i = 0; i < FOLLOWERS; i++) {
        followers[i] = follow(0);
        assert_events(followers[i], "");
    }
    follower_close(followers[1]);
    pass_time(HOUR_MS);
    do_upkeep();
    assert_int_equal(wakeups, 2);
    assert_events(followers[2], "g");
    follower_close(followers[0]);
    follower_close(followers[2]);
}

TEST(a_follower_far_behind_finishes_its_episode_and_skips_to_the_newest) {
    add_endless_game(0);
    struct follower *follower = follow(0);
    for (int episode = 0; episode < 3; episode++) {
        act(0, "RL");
        reset(0);
        commit();
    }
    assert_events(follower, "mmr");
    assert_int_equal(next_event(follower).episode, 3);
    follower_close(follower);
}

TEST(a_follower_rewinds_to_any_event_of_this_episode_and_no_other) {
    static const char events[] = "amme";
    add_game(0, game_on(maze_from(TINY_MAZE)));
    move_agent(0);
    act(0, "RD");
    struct follower *follower = follow(0);
    for (int number = 0; number <= 4; number++) {
        assert_true(follower_rewind(follower, 0, number));
        assert_int_equal(follower_position(follower), number);
        assert_events(follower, events + number);
    }
    assert_false(follower_rewind(follower, 0, 5));
    assert_false(follower_rewind(follower, 0, -1));
    assert_false(follower_rewind(follower, 1, 0));
    follower_close(follower);
}

TEST(a_follower_of_the_past_outlives_its_game_and_is_charged_until_it_closes) {
    add_endless_game(0);
    act(0, "RL");
    struct view view = view_of(0);
    struct follower *follower = follower_of_past(&view);
    wander(0, 10000, 1);
    assert_ok(game_delete(world.play, find_game(0)));
    commit();
    assert_events(follower, "mm");
    assert_true(world.budget.used > 10000);
    follower_close(follower);
    assert_int_equal(world.budget.used, 0);
}

TEST(a_fogged_follower_sees_what_the_player_saw_at_the_time) {
    add_game(0, race_on(original_maze(), TM_HARD, 1, 0));
    struct follower *follower = follow(0);
    move_agent(0);
    move_agent(0);
    act(0, ORIGINAL_ROUTE);
    assert_cell(next_event(follower).progress.agent.position, 1, 0);
    struct event hidden = next_event(follower);
    assert_false(hidden.progress.agent.in_view);
    assert_cell(hidden.progress.agent.position, 0, 0);
    struct event step = next_event(follower);
    assert_memory_equal(&step.seen.area, (&(tm_area){{2, 0}, 1, 2}), sizeof(tm_area));
    assert_cell(step.progress.agent.position, 2, 0);
    follower_close(follower);
}

// Makes a move after each pause, and reads their times back after a crash.
static void assert_times(const int64_t *pauses, const int64_t *times, size_t count) {
    add_endless_game(0);
    for (size_t i = 0; i < count; i++) {
        pass_time(pauses[i]);
        act(0, "R");
        commit();
    }
    world_crash();
    struct follower *follower = follow(0);
    assert_true(follower_rewind(follower, 0, 0));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(next_event(follower).time, times[i]);
    }
    follower_close(follower);
}

TEST(moves_keep_their_times_to_the_millisecond) {
    static const int64_t pauses[] = {0, 1, 0, 127, 128, 16383, 16384, 1 << 21, 1 << 28, 6 * DAY_MS};
    int64_t times[COUNT(pauses)] = {0};
    for (size_t i = 1; i < COUNT(pauses); i++) {
        times[i] = times[i - 1] + pauses[i];
    }
    assert_times(pauses, times, COUNT(pauses));
}

TEST(times_never_run_backwards_when_the_clock_does) {
    assert_times((int64_t[]){500, -HOUR_MS, 200, 150}, (int64_t[]){500, 500, 700, 850}, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_follower_gets_all_that_happens_in_order_and_is_woken_once,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_follower_hears_nothing_of_a_change_that_is_undone,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_closed_follower_is_not_woken_but_the_others_are,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(
            a_follower_far_behind_finishes_its_episode_and_skips_to_the_newest, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(
            a_follower_rewinds_to_any_event_of_this_episode_and_no_other, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(
            a_follower_of_the_past_outlives_its_game_and_is_charged_until_it_closes, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_fogged_follower_sees_what_the_player_saw_at_the_time,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(moves_keep_their_times_to_the_millisecond, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(times_never_run_backwards_when_the_clock_does, world_setup,
                                        world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
