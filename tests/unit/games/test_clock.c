// The system clock may jump either way.
#include "describe.h"

#define YEAR_MS (365 * DAY_MS)

static void jump(int64_t ms) {
    world.now += ms;
    pass_time(0);
}

static void add_played_game(int slot) {
    add_endless_game(slot);
    act(slot, "R");
    commit();
}

TEST(a_moment_a_year_ahead_changes_nothing) {
    add_played_game(0);
    assert_ok(add_contest(0, contest_on(TINY_MAZE, 1)));
    int64_t before = play_now(world.play);
    jump(YEAR_MS);
    pass_time(SECOND_MS);
    assert_int_equal(play_now(world.play), before + SECOND_MS);
    finish_upkeep();
    jump(-YEAR_MS);
    world_crash();
    assert_true(game_exists(0));
    assert_non_null(find_contest(0));
}

TEST(a_start_a_year_ahead_deletes_nothing_and_is_taken_back_at_once) {
    add_played_game(0);
    world_close();
    world.now += YEAR_MS;
    assert_true(world_open());
    finish_upkeep();
    assert_false(game_exists(0));
    jump(-YEAR_MS);
    assert_int_equal(play_now(world.play), world.now);
    assert_true(game_exists(0));
}

TEST(a_leap_that_lasts_is_believed_and_an_hour_later_acted_on) {
    add_played_game(0);
    jump(YEAR_MS);
    pass_time(10 * MINUTE_MS);
    assert_int_equal(play_now(world.play), world.now);
    finish_upkeep();
    assert_int_equal(play_stats(world.play).games, 1);
    pass_time(HOUR_MS);
    finish_upkeep();
    assert_int_equal(play_stats(world.play).games, 0);
}

TEST(after_a_step_back_time_runs_on_and_then_slowly_until_they_agree) {
    int64_t last = play_now(world.play);
    jump(-10 * MINUTE_MS);
    for (int minutes = 0; minutes < 110; minutes++) {
        pass_time(MINUTE_MS);
        assert_in_range(play_now(world.play) - last, 54 * SECOND_MS, MINUTE_MS);
        last = play_now(world.play);
    }
    assert_int_equal(last, world.now);
}

TEST(a_step_back_reopens_no_contest_even_across_a_crash) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.closes_at = world.now + MINUTE_MS;
    assert_ok(add_contest(0, request));
    commit();
    pass_time(MINUTE_MS);
    add_played_game(0);
    jump(-HOUR_MS);
    assert_int_equal(contest_view_of(0).state, CONTEST_CLOSED);
    world_crash();
    assert_int_equal(contest_view_of(0).state, CONTEST_CLOSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_moment_a_year_ahead_changes_nothing, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(
            a_start_a_year_ahead_deletes_nothing_and_is_taken_back_at_once, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_leap_that_lasts_is_believed_and_an_hour_later_acted_on,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(
            after_a_step_back_time_runs_on_and_then_slowly_until_they_agree, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_step_back_reopens_no_contest_even_across_a_crash,
                                        world_setup, world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
