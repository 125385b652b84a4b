// What happens to calls that meet in one pass of the loop.
#include "../store/disk.h"
#include "base/clock.h"
#include "server.h"

#include <uuid.h>

static struct scratch scratch;
static const char *id;

static int begin(void **state) {
    (void)state;
    scratch_begin(&scratch);
    server_begin(scratch.file, (size_t)1 << 30);
    id = text_at(json_reply(send_call("maze=original", "POST /api/games"), 201), "id");
    return 0;
}

static int end(void **state) {
    (void)state;
    disk_heal();
    server_end();
    scratch_end(&scratch);
    return 0;
}

static bool has_arrived;

static void note_arrival(void *context, struct http_exchange *exchange) {
    has_arrived = true;
    rest_as_app(server.rest).handle(context, exchange);
}

// Takes the call as far as the queue for the next pass.
static struct client *queue(const char *method, const char *action, const char *body) {
    struct http_app app = rest_as_app(server.rest);
    app.handle = note_arrival;
    http_serve(wire.http, app);
    has_arrived = false;
    struct client *client = send_call(body, "%s /api/games/%s%s", method, id, action);
    for (int64_t since = clock_steady_ms(); !has_arrived; keep_waiting(since)) {
        http_run(wire.http);
    }
    return client;
}

static int64_t turn_in(struct client *client) {
    return integer_at(json_reply(client, 200), "turn");
}

static void assert_problem(struct client *client, unsigned status, const char *code) {
    assert_string_equal(text_at(json_reply(client, status), "code"), code);
}

TEST(changes_are_made_in_order_and_reads_see_only_what_was_committed) {
    struct client *first = queue("POST", "/act", "action=down&turn=0");
    struct client *retry = queue("POST", "/act", "action=down&turn=0");
    struct client *second = queue("POST", "/act", "action=down&turn=1");
    struct client *look = queue("GET", "", "");
    assert_int_equal(turn_in(first), 1);
    assert_problem(retry, 409, "turn_conflict");
    assert_int_equal(turn_in(second), 2);
    assert_int_equal(turn_in(look), 0);
}

TEST(a_call_after_a_deletion_in_the_same_pass_finds_nothing) {
    struct client *before = queue("POST", "/act", "action=down");
    struct client *deletion = queue("DELETE", "", "");
    struct client *after = queue("POST", "/reset", "");
    assert_int_equal(turn_in(before), 1);
    assert_int_equal(client_await(deletion)->status, 204);
    assert_problem(after, 404, "not_found");
}

TEST(no_reply_rests_on_a_change_whose_commit_failed) {
    disk_fail_after(0, DISK_STAYS_BROKEN);
    enum { CHANGE_COUNT = 3 };
    struct client *changes[CHANGE_COUNT];
    changes[0] = queue("POST", "/act", "action=down");
    changes[1] = queue("DELETE", "", "");
    changes[2] = queue("POST", "/act", "action=down");
    struct client *look = queue("GET", "", "");
    for (size_t i = 0; i < CHANGE_COUNT; i++) {
        assert_problem(changes[i], 503, "storage_failed");
        assert_true(client_has_header(changes[i], "Retry-After:"));
    }
    assert_int_equal(turn_in(look), 0);
    assert_int_equal(turn_in(queue("GET", "", "")), 0);
    disk_heal();
    assert_int_equal(turn_in(queue("POST", "/act", "action=down")), 1);
}

TEST(a_game_that_could_not_be_stored_is_not_named_in_the_reply) {
    disk_fail_after(0, DISK_STAYS_BROKEN);
    struct client *client = send_call("rows=200&cols=200", "POST /api/games");
    assert_problem(client, 503, "storage_failed");
    assert_false(client_has_header(client, "Location"));
    assert_int_equal(play_stats(server.play).games, 1);
}

TEST(a_change_is_made_even_if_its_client_has_gone) {
    client_hang_up(queue("POST", "/act", "action=down"));
    assert_int_equal(turn_in(queue("POST", "/act", "action=down")), 2);
}

TEST(a_game_may_be_deleted_while_a_worker_solves_it) {
    id =
        text_at(json_reply(send_call("rows=400&cols=400&observe=0", "POST /api/games"), 201), "id");
    struct client *solution = queue("GET", "/solution", "");
    assert_int_equal(client_await(queue("DELETE", "", ""))->status, 204);
    assert_true(json_is_true(json_object_get(json_reply(solution, 200), "solvable")));
}

TEST(a_call_that_still_waits_when_the_server_stops_changes_nothing) {
    char kept_id[UUID_STR_LEN];
    stpcpy(kept_id, id);
    queue("POST", "/act", "action=down");
    server_end();
    server_begin(scratch.file, (size_t)1 << 30);
    assert_int_equal(turn_in(send_call("", "GET /api/games/%s", kept_id)), 0);
}

#define WITH_GAME(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_GAME(changes_are_made_in_order_and_reads_see_only_what_was_committed),
        WITH_GAME(a_call_after_a_deletion_in_the_same_pass_finds_nothing),
        WITH_GAME(no_reply_rests_on_a_change_whose_commit_failed),
        WITH_GAME(a_game_that_could_not_be_stored_is_not_named_in_the_reply),
        WITH_GAME(a_change_is_made_even_if_its_client_has_gone),
        WITH_GAME(a_game_may_be_deleted_while_a_worker_solves_it),
        WITH_GAME(a_call_that_still_waits_when_the_server_stops_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
