#include "../games/describe.h"

#include <stdio.h>

static void add_with_teams(struct contest_request request) {
    const char *const teams[] = {"red", "green", "blue", "gold", NULL};
    assert_ok(add_rostered_contest(0, request, teams));
}

static void start_with_teams(struct contest_request request) {
    add_with_teams(request);
    assert_ok(contest_start(world.play, find_contest(0), 0));
}

// A second passes first.
static void run_next_maze(int team, const char *letters) {
    pass_time(SECOND_MS);
    assert_ok(take_game(0, team, team));
    act(team, letters);
    commit();
}

static void assert_ranks(const char *wanted) {
    struct contest_view view = contest_view_of(0);
    char text[128] = "";
    for (size_t i = 0; i < view.entrant_count; i++) {
        size_t length = strlen(text);
        struct standing row = standing_of(&view, entrant_in_place(&view, i));
        snprintf(text + length, sizeof text - length, "%d %s;", row.rank, row.name);
    }
    assert_string_equal(text, wanted);
}

static uint32_t maze_in(int slot) {
    uint8_t cells[25];
    struct view view = view_of(slot);
    view_cells(&view, VIEW_MAP, 0, sizeof cells, cells);
    return fingerprint(0, cells, sizeof cells);
}

TEST(games_are_given_from_the_start_until_the_closing_time) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.closes_at = world.now + MINUTE_MS;
    add_with_teams(request);
    assert_int_equal(take_game(0, 0, 0), PLAY_CONTEST_NOT_STARTED);
    assert_ok(contest_start(world.play, find_contest(0), SECOND_MS));
    pass_time(SECOND_MS - 1);
    assert_ok(contest_start(world.play, find_contest(0), 0));
    assert_int_equal(take_game(0, 0, 0), PLAY_CONTEST_NOT_STARTED);
    pass_time(1);
    assert_ok(take_game(0, 0, 0));
    pass_time(request.closes_at - world.now - 1);
    act(0, "R");
    pass_time(1);
    assert_int_equal(try_act(0, "D"), PLAY_CONTEST_CLOSED);
    assert_int_equal(take_game(0, 1, 1), PLAY_CONTEST_CLOSED);
    assert_int_equal(contest_start(world.play, find_contest(0), 0), PLAY_CONTEST_CLOSED);
}

TEST(a_contest_that_its_host_closed_stays_closed_if_the_clock_goes_back) {
    start_with_teams(contest_on(TINY_MAZE, 1));
    assert_ok(contest_close(world.play, find_contest(0)));
    world_restart();
    pass_time(-HOUR_MS);
    assert_int_equal(contest_view_of(0).state, CONTEST_CLOSED);
}

TEST(each_entrant_plays_the_same_mazes_once_each_even_across_a_crash) {
    struct contest_request request = contest_on(NULL, 2);
    request.course.specs->rules.max_turns = 2;
    start_with_teams(request);
    run_next_maze(0, "L");
    uint32_t first = maze_in(0);
    assert_ok(take_game(0, 0, 9));
    assert_ptr_equal(find_game(9), find_game(0));
    act(0, "L");
    commit();
    world_crash();
    run_next_maze(1, "LL");
    assert_int_equal(maze_in(1), first);
    run_next_maze(0, "LL");
    assert_int_not_equal(maze_in(0), first);
    assert_int_equal(take_game(0, 0, 0), PLAY_NO_GAMES_LEFT);
}

TEST(a_contests_game_has_no_agent_reset_or_deletion) {
    start_with_teams(contest_on(TINY_MAZE, 1));
    assert_ok(take_game(0, 0, 0));
    struct game *game = find_game(0);
    struct start_choice own = {.kind = START_OWN};
    assert_int_equal(game_move_agent(world.play, game, ANY_PLACE, &(bool){false}),
                     PLAY_CONTEST_RULES);
    assert_int_equal(game_reset(world.play, game, ANY_PLACE, &(struct reset){.start = own}),
                     PLAY_CONTEST_RULES);
    assert_int_equal(game_delete(world.play, game), PLAY_CONTEST_RULES);
}

TEST(even_an_ended_game_keeps_its_secrets_until_the_close) {
    struct contest_request request = contest_on(TINY_MAZE, 1);
    request.course.specs->rules.sight = 1;
    start_with_teams(request);
    run_next_maze(0, "RD");
    struct view view = view_of(0);
    struct contest_view contest = contest_view_of(0);
    assert_true(view.fogged);
    assert_int_equal(view.rules.seed, 0);
    assert_int_equal(view_as_watcher(&view, world.play, view.game), PLAY_CONTEST_SECRET);
    assert_int_equal(contest_secret(&contest, &(struct secret){0}), PLAY_CONTEST_SECRET);
    assert_false(run_view(&(struct run_view){0}, &contest, find_entrant(0, "red"), 0));
    assert_ok(contest_close(world.play, find_contest(0)));
    assert_ok(view_as_watcher(&view, world.play, view.game));
    assert_false(view.fogged);
    assert_int_equal(view.rules.seed, secret_maze_seed(&known_secret, 0));
}

TEST(ties_share_a_rank_in_order_of_entry_and_the_next_rank_is_skipped) {
    start_with_teams(contest_on(TINY_MAZE, 1));
    assert_ranks("1 red;1 green;1 blue;1 gold;");
    run_next_maze(3, "RD");
    run_next_maze(2, "LRD");
    run_next_maze(1, "DR");
    run_next_maze(0, "R");
    assert_ranks("1 green;1 gold;3 blue;4 red;");
}

TEST(mazes_solved_come_first_and_turns_on_lost_mazes_do_not_count) {
    start_with_teams(contest_on(TINY_MAZE, 2));
    run_next_maze(0, "RD");
    run_next_maze(1, "LLLL");
    run_next_maze(1, "RD");
    run_next_maze(2, "LRD");
    run_next_maze(2, "LRD");
    assert_ranks("1 blue;2 red;2 green;4 gold;");
}

TEST(by_time_the_earlier_last_win_ranks_higher_even_after_a_crash) {
    struct contest_request request = contest_on(TINY_MAZE, 2);
    request.terms.rank_by = RANK_BY_TIME;
    start_with_teams(request);
    run_next_maze(0, "RD");
    run_next_maze(3, "LRD");
    run_next_maze(3, "LRD");
    run_next_maze(2, "RD");
    run_next_maze(1, "RD");
    run_next_maze(0, "RD");
    run_next_maze(2, "LLLL");
    world_crash();
    assert_ranks("1 gold;2 red;3 blue;4 green;");
}

TEST(each_key_opens_only_its_own_door) {
    add_with_teams(contest_on(TINY_MAZE, 1));
    const struct known_contest *known = &world.contests[0];
    const struct contest *contest = find_contest(0);
    struct caller host = contest_identify(contest, known->host.text);
    struct caller red = contest_identify(contest, known->tokens[0].text);
    struct caller nobody = contest_identify(contest, NULL);
    assert_true(host.is_host && !host.entrant);
    assert_true(!red.is_host && red.entrant == find_entrant(0, "red"));
    assert_true(!nobody.is_host && !nobody.entrant);
    assert_int_equal(join(0, 4, "grey"), PLAY_ROSTER_ONLY);
}

TEST(a_new_token_takes_over_the_game_and_the_old_one_stops_working) {
    start_with_teams(contest_on(TINY_MAZE, 1));
    run_next_maze(0, "R");
    replace_token(0, 4, " RED");
    world_restart();
    assert_int_equal(take_game(0, 0, 1), PLAY_UNKNOWN_KEY);
    assert_ok(take_game(0, 4, 1));
    assert_ptr_equal(find_game(1), view_of(0).game);
    assert_null(find_game(0));
}

TEST(the_data_file_holds_no_host_key_and_no_token) {
    add_with_teams(contest_on(TINY_MAZE, 1));
    world_close();
    struct buffer file = read_whole(world.scratch.file);
    assert_non_null(memmem(file.data, file.length, "green", 5));
    assert_null(memmem(file.data, file.length, world.contests[0].host.text, 32));
    assert_null(memmem(file.data, file.length, world.contests[0].tokens[0].text, 32));
    buffer_free(&file);
}

TEST(a_name_stays_taken_after_a_restart) {
    assert_ok(add_contest(0, contest_on(NULL, 1)));
    assert_ok(join(0, 0, "Zo\u00eb"));
    world_restart();
    assert_int_equal(join(0, 1, "ZOE\u0308"), PLAY_NAME_TAKEN);
}

TEST(a_roster_with_a_name_twice_leaves_nothing_and_undoes_no_other_change) {
    add_endless_game(0);
    size_t used = world.budget.used;
    const char *const names[] = {"red", "blue", "Red", NULL};
    assert_int_equal(add_rostered_contest(0, contest_on(TINY_MAZE, 1), names), PLAY_NAME_TAKEN);
    assert_int_equal(world.budget.used, used);
    world_restart();
    assert_int_equal(play_stats(world.play).contests, 0);
    assert_true(game_exists(0));
}

TEST(a_contest_takes_five_thousand_entrants_and_no_more) {
    assert_ok(add_contest(0, contest_on(NULL, 1)));
    for (int i = 0; i <= MAX_ENTRANTS; i++) {
        char name[16];
        snprintf(name, sizeof name, "bot %d", i);
        assert_int_equal(join(0, 0, name), i < MAX_ENTRANTS ? PLAY_OK : PLAY_CONTEST_FULL);
    }
    world_restart();
    assert_int_equal(contest_view_of(0).entrant_count, MAX_ENTRANTS);
}

TEST(a_rematch_closes_the_contest_keeps_its_keys_and_is_made_once) {
    start_with_teams(contest_on(NULL, 1));
    assert_true(rematch(0, 1));
    commit();
    world_crash();
    assert_false(rematch(0, 2));
    assert_ptr_equal(find_contest(2), find_contest(1));
    assert_int_equal(contest_view_of(0).state, CONTEST_CLOSED);
    assert_true(contest_identify(find_contest(1), world.contests[0].host.text).is_host);
    assert_ok(contest_start(world.play, find_contest(1), 0));
    assert_ok(take_game(1, 3, 0));
    assert_ok(contest_close(world.play, find_contest(1)));
    assert_int_not_equal(view_of(0).rules.seed, secret_maze_seed(&known_secret, 0));
}

TEST(a_rematch_that_runs_out_of_memory_half_way_changes_nothing) {
    start_with_teams(contest_on(NULL, 1));
    commit();
    struct buffer before = describe_world();
    size_t used = world.budget.used;
    world.budget.limit = 1;
    struct contest_request request = {0};
    assert_ok(contest_plan_rematch(find_contest(0), &request));
    assert_int_equal(contest_rematch(world.play, find_contest(0), &world.client, &request,
                                     &(struct contest *){NULL}),
                     PLAY_CONTEST_TOO_LARGE);
    course_free(&request.course);
    assert_int_equal(world.budget.used, used);
    assert_world_is(&before);
    buffer_free(&before);
}

#define IN_WORLD(test) cmocka_unit_test_setup_teardown(test, world_setup, world_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_WORLD(games_are_given_from_the_start_until_the_closing_time),
        IN_WORLD(a_contest_that_its_host_closed_stays_closed_if_the_clock_goes_back),
        IN_WORLD(each_entrant_plays_the_same_mazes_once_each_even_across_a_crash),
        IN_WORLD(a_contests_game_has_no_agent_reset_or_deletion),
        IN_WORLD(even_an_ended_game_keeps_its_secrets_until_the_close),
        IN_WORLD(ties_share_a_rank_in_order_of_entry_and_the_next_rank_is_skipped),
        IN_WORLD(mazes_solved_come_first_and_turns_on_lost_mazes_do_not_count),
        IN_WORLD(by_time_the_earlier_last_win_ranks_higher_even_after_a_crash),
        IN_WORLD(each_key_opens_only_its_own_door),
        IN_WORLD(a_new_token_takes_over_the_game_and_the_old_one_stops_working),
        IN_WORLD(the_data_file_holds_no_host_key_and_no_token),
        IN_WORLD(a_name_stays_taken_after_a_restart),
        IN_WORLD(a_roster_with_a_name_twice_leaves_nothing_and_undoes_no_other_change),
        IN_WORLD(a_contest_takes_five_thousand_entrants_and_no_more),
        IN_WORLD(a_rematch_closes_the_contest_keeps_its_keys_and_is_made_once),
        IN_WORLD(a_rematch_that_runs_out_of_memory_half_way_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
