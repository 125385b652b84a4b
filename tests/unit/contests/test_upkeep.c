// Contests under failed commits, a wrong clock and idleness.
#include "../games/describe.h"

#include <stdio.h>

static void start_pair(struct contest_request request) {
    const char *const names[] = {"red", "blue", NULL};
    assert_ok(add_rostered_contest(0, request, names));
    assert_ok(contest_start(world.play, find_contest(0), 0));
    commit();
}

static struct standing standing_in(size_t place) {
    struct contest_view view = contest_view_of(0);
    return standing_of(&view, entrant_in_place(&view, place));
}

static void restart_at(int64_t now) {
    world_close();
    world.now = now;
    assert_true(world_open());
}

static void change_everything(void) {
    int64_t later = world.now + DAY_MS;
    struct contest *contest = find_contest(0);
    act(0, "D");
    assert_ok(take_game(0, 0, 2));
    assert_ok(entrant_extend(world.play, find_entrant(0, "red"), later + 1));
    assert_ok(entrant_replace_token(world.play, find_entrant(0, "blue"), "key"));
    assert_ok(entrant_remove(world.play, find_entrant(0, "blue")));
    assert_ok(contest_add_entrant(world.play, contest, "key",
                                  &(struct roster_entry){{"gold"}, {"7"}}, &(struct entrant *){0}));
    assert_ok(contest_amend(world.play, contest, &(struct name){"Heats"}, &later));
    assert_ok(contest_replace_host_key(world.play, contest, &(struct key_text){""}));
    assert_ok(contest_close(world.play, contest));
}

TEST(a_failed_commit_undoes_every_change_that_a_host_can_make) {
    start_pair(contest_on(TINY_MAZE, 2));
    assert_ok(take_game(0, 0, 0));
    assert_ok(take_game(0, 1, 1));
    act(0, "R");
    commit();
    struct buffer before = describe_world();
    int64_t data = play_stats(world.play).data_bytes;
    change_everything();
    fail_to_commit();
    assert_world_is(&before);
    assert_int_equal(play_stats(world.play).data_bytes, data);
    buffer_free(&before);
    change_everything();
    commit();
    assert_all_is_stored();
    assert_false(game_exists(1));
}

TEST(the_close_counts_a_win_that_shares_its_commit) {
    start_pair(contest_on(TINY_MAZE, 1));
    assert_ok(take_game(0, 1, 0));
    act(0, "RD");
    assert_ok(contest_close(world.play, find_contest(0)));
    assert_string_equal(standing_in(0).name, "blue");
}

TEST(a_deadline_that_passed_unwatched_holds_when_the_clock_is_set_back) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.closes_at = world.now + HOUR_MS;
    start_pair(request);
    assert_ok(entrant_extend(world.play, find_entrant(0, "red"), request.closes_at + HOUR_MS));
    pass_time(3 * HOUR_MS);
    finish_upkeep();
    restart_at(request.closes_at - 30 * DAY_MS);
    assert_true(contest_view_of(0).revealed);
    assert_int_equal(take_game(0, 0, 0), PLAY_CONTEST_CLOSED);
}

TEST(a_later_win_never_ranks_first_because_the_clock_was_set_back) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.terms.rank_by = RANK_BY_TIME;
    start_pair(request);
    assert_ok(take_game(0, 0, 0));
    assert_ok(take_game(0, 1, 1));
    pass_time(MINUTE_MS);
    act(1, "RD");
    restart_at(world.now - 30 * DAY_MS);
    act(0, "RD");
    commit();
    assert_string_equal(standing_in(0).name, "blue");
    assert_int_equal(standing_in(1).rank, 2);
}

TEST(a_clock_that_is_briefly_a_year_ahead_closes_and_deletes_nothing) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.closes_at = world.now + HOUR_MS;
    start_pair(request);
    world.now += 365 * DAY_MS;
    finish_upkeep();
    world.now -= 365 * DAY_MS;
    finish_upkeep();
    assert_int_equal(contest_view_of(0).state, CONTEST_RUNNING);
}

TEST(a_start_with_the_clock_a_year_ahead_deletes_nothing) {
    start_pair(contest_on(TINY_MAZE, 1));
    int64_t now = world.now;
    restart_at(now + 365 * DAY_MS);
    finish_upkeep();
    restart_at(now);
    assert_int_equal(contest_view_of(0).entrant_count, 2);
}

static void let_it_leave_memory(void) {
    pass_time(2 * MINUTE_MS);
    finish_upkeep();
    assert_int_equal(play_stats(world.play).games_in_memory, 0);
}

TEST(an_idle_contest_leaves_memory_with_its_games_and_comes_back_the_same) {
    start_pair(contest_on(TINY_MAZE, 2));
    assert_ok(take_game(0, 0, 0));
    assert_ok(take_game(0, 1, 1));
    commit();
    struct buffer before = describe_world();
    let_it_leave_memory();
    assert_in_range(world.budget.used, 1, 1024);
    assert_world_is(&before);
    buffer_free(&before);
}

// More runs than one slice reads. Those who come later have won more of theirs.
static void store_large_contest(void) {
    enum { ENTRANTS = 90 };
    assert_ok(add_contest(0, contest_on(TINY_MAZE, MAX_MAZES)));
    assert_ok(contest_start(world.play, find_contest(0), 0));
    for (int entrant = 0; entrant < ENTRANTS; entrant++) {
        char name[16];
        snprintf(name, sizeof name, "bot %d", entrant);
        assert_ok(join(0, 0, name));
        for (int maze = 0; maze < MAX_MAZES; maze++) {
            assert_ok(take_game(0, 0, 0));
            act(0, maze <= entrant ? "RD" : "LLLL");
        }
    }
    commit();
    finish_upkeep(); // games cannot leave while the log has news of them
    let_it_leave_memory();
}

static enum play_result find_patiently(void) {
    return contest_find(world.play, world.contests[0].id, true, &(struct contest *){NULL});
}

TEST(a_large_contest_is_read_in_slices_whoever_asks_for_it) {
    store_large_contest();
    assert_int_equal(find_patiently(), PLAY_WAIT);
    assert_ok(find_patiently());
    assert_string_equal(standing_in(0).name, "bot 89");
    assert_int_equal(standing_in(0).best.solved, 90);
    assert_int_equal(standing_in(89).best.played, MAX_MAZES);

    uuid_t id;
    uuid_copy(id, view_of(0).id);
    struct game *game = NULL;
    let_it_leave_memory();
    assert_int_equal(games_find(world.play, id, 1, FIND_MAY_WAIT, &game), PLAY_WAIT);
    assert_ok(games_find(world.play, id, 1, FIND_MAY_WAIT, &game));
    assert_non_null(game);

    let_it_leave_memory();
    struct contest *contest = NULL;
    assert_ok(contest_find_heading(world.play, world.contests[0].id, &contest));
    assert_ok(contest_delete(world.play, contest));
    pass_time(MINUTE_MS);
    finish_upkeep();
    assert_int_equal(play_stats(world.play).contests, 0);
    assert_int_equal(play_stats(world.play).games, 0);
}

#define IN_WORLD(test) cmocka_unit_test_setup_teardown(test, world_setup, world_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORLD(a_failed_commit_undoes_every_change_that_a_host_can_make),
        IN_WORLD(the_close_counts_a_win_that_shares_its_commit),
        IN_WORLD(a_deadline_that_passed_unwatched_holds_when_the_clock_is_set_back),
        IN_WORLD(a_later_win_never_ranks_first_because_the_clock_was_set_back),
        IN_WORLD(a_clock_that_is_briefly_a_year_ahead_closes_and_deletes_nothing),
        IN_WORLD(a_start_with_the_clock_a_year_ahead_deletes_nothing),
        IN_WORLD(an_idle_contest_leaves_memory_with_its_games_and_comes_back_the_same),
        IN_WORLD(a_large_contest_is_read_in_slices_whoever_asks_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
