#include "../store/disk.h"
#include "actions.h"

#define CONTEST_TTL_MS (CONTEST_KEPT_DAYS * DAY_MS)

static void assert_game_lasts(int slot, int64_t ms) {
    commit();
    pass_time(ms - 1);
    finish_upkeep();
    assert_true(game_exists(slot));
    pass_time(1);
    assert_null(find_game(slot));
}

static void assert_all_is_swept(void) {
    finish_upkeep();
    assert_int_equal(world.budget.used, 0);
    assert_int_equal(scratch_sql(&world.scratch, "SELECT (SELECT count(*) FROM games) + "
                                                 "(SELECT count(*) FROM contests) + "
                                                 "(SELECT count(*) FROM entrants)"),
                     0);
}

static void add_contest_with_a_game(void) {
    assert_ok(add_contest(0, contest_on(TINY_MAZE, 1)));
    assert_ok(join(0, 0, "red"));
    assert_ok(contest_start(world.play, find_contest(0), 0));
    assert_ok(take_game(0, 0, 0));
    commit();
}

TEST(a_game_that_is_never_played_lasts_an_hour) {
    add_endless_game(0);
    assert_game_lasts(0, HOUR_MS);
    assert_all_is_swept();
}

TEST(a_move_by_either_side_or_a_reset_earns_the_whole_ttl) {
    add_endless_game(0);
    act(0, "R");
    assert_game_lasts(0, GAME_TTL_MS);
    add_endless_game(1);
    move_agent(1);
    assert_game_lasts(1, GAME_TTL_MS);
    add_endless_game(2);
    reset(2);
    assert_game_lasts(2, GAME_TTL_MS);
    assert_all_is_swept();
}

TEST(a_ttl_under_an_hour_holds_for_unplayed_games_too) {
    world.options.game_ttl_ms = MINUTE_MS;
    world_restart();
    add_endless_game(0);
    assert_game_lasts(0, MINUTE_MS);
}

TEST(a_look_by_the_player_keeps_a_game_alive_even_across_a_crash) {
    add_endless_game(0);
    commit();
    pass_time(HOUR_MS - 1);
    assert_non_null(find_game(0));
    commit();
    world_crash();
    assert_game_lasts(0, HOUR_MS);
}

TEST(constant_looking_is_stored_about_once_a_minute) {
    add_endless_game(0);
    commit();
    uint64_t before = play_stats(world.play).commits;
    for (int second = 0; second < 600; second++) {
        pass_time(SECOND_MS);
        assert_non_null(find_game(0));
        commit();
    }
    assert_in_range(play_stats(world.play).commits - before, 9, 11);
    world_crash();
    pass_time(HOUR_MS - MINUTE_MS);
    assert_true(game_exists(0));
}

TEST(the_time_that_a_server_is_down_counts) {
    add_endless_game(0);
    world_close();
    world.now += HOUR_MS;
    assert_true(world_open());
    assert_null(find_game(0));
    assert_all_is_swept();
}

TEST(sweeps_go_by_slices_and_spare_the_living) {
    enum { GAMES = 6000 };
    for (int i = 0; i < GAMES; i++) {
        add_endless_game(0);
        if (i % 3 == 0) {
            act(0, "R");
        }
    }
    commit();
    pass_time(HOUR_MS);
    do_upkeep();
    assert_in_range(play_stats(world.play).games, GAMES / 3 + 1, GAMES - 1);
    assert_true(play_needs_upkeep(world.play));
    finish_upkeep();
    assert_int_equal(play_stats(world.play).games, GAMES / 3);
}

TEST(an_expired_game_stays_gone_while_its_deletion_cannot_be_stored) {
    add_endless_game(0);
    commit();
    pass_time(HOUR_MS);
    disk_fail_after(0, DISK_STAYS_BROKEN);
    do_upkeep();
    assert_int_equal(play_stats(world.play).games, 1);
    assert_null(find_game(0));
    disk_heal();
    assert_all_is_swept();
}

TEST(a_contest_and_its_games_last_ninety_days_from_the_last_move) {
    add_contest_with_a_game();
    pass_time(60 * DAY_MS);
    act(0, "R");
    commit();
    world_crash();
    assert_game_lasts(0, CONTEST_TTL_MS);
    assert_null(find_contest(0));
    assert_all_is_swept();
}

TEST(a_contest_lasts_ninety_days_past_its_closing_time) {
    struct contest_request request = contest_on(NULL, 1);
    request.closes_at = world.now + 200 * DAY_MS;
    assert_ok(add_contest(0, request));
    assert_int_equal(contest_view_of(0).expires_at, request.closes_at + CONTEST_TTL_MS);
}

TEST(a_longer_game_ttl_holds_for_contests_too) {
    add_contest_with_a_game();
    world.options.game_ttl_ms = 2 * CONTEST_TTL_MS;
    world_restart();
    assert_game_lasts(0, 2 * CONTEST_TTL_MS);
}

TEST(a_crash_between_sweeping_a_contests_games_and_the_contest_is_harmless) {
    add_contest_with_a_game();
    pass_time(CONTEST_TTL_MS);
    do_upkeep();
    assert_int_equal(play_stats(world.play).games, 0);
    world_crash();
    assert_null(find_contest(0));
    assert_all_is_swept();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_that_is_never_played_lasts_an_hour, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(a_move_by_either_side_or_a_reset_earns_the_whole_ttl,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_ttl_under_an_hour_holds_for_unplayed_games_too,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_look_by_the_player_keeps_a_game_alive_even_across_a_crash,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(constant_looking_is_stored_about_once_a_minute, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(the_time_that_a_server_is_down_counts, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(sweeps_go_by_slices_and_spare_the_living, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(
            an_expired_game_stays_gone_while_its_deletion_cannot_be_stored, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_contest_and_its_games_last_ninety_days_from_the_last_move,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_contest_lasts_ninety_days_past_its_closing_time,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_longer_game_ttl_holds_for_contests_too, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(
            a_crash_between_sweeping_a_contests_games_and_the_contest_is_harmless, world_setup,
            world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
