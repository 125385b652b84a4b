// What the layer promises to an application, which here just holds each exchange for the test.
#include "base/clock.h"
#include "wire.h"

enum { BODY_LIMIT = 400000, MEMORY_LIMIT = 600000, STREAM_BYTES = 64 << 20 };

static struct http_exchange *held;
static char large_body[BODY_LIMIT + 1];

static struct http_body_rule body_rule(void *context, const struct http_request *request) {
    (void)context, (void)request;
    return (struct http_body_rule){BODY_LIMIT, BUDGET_CREATE};
}

static void hold(void *context, struct http_exchange *exchange) {
    (void)context;
    held = exchange;
}

static int begin(void **state) {
    (void)state;
    wire_begin(MEMORY_LIMIT);
    http_serve(wire.http, (struct http_app){NULL, body_rule, hold, 0});
    return 0;
}

static int end(void **state) {
    (void)state;
    wire_stop();
    wire_end();
    return 0;
}

static struct http_exchange *await_exchange(void) {
    for (int64_t since = clock_steady_ms(); !held; keep_waiting(since)) {
        wire.run();
    }
    struct http_exchange *exchange = held;
    held = NULL;
    return exchange;
}

static void run_a_while(void) {
    for (int pass = 0; pass < 200; pass++) {
        wire.run();
    }
}

static void reply(struct http_exchange *exchange, const char *text) {
    exchange->reply.status = 200;
    buffer_put(&exchange->reply.body, text);
    http_send(exchange);
}

TEST(a_request_arrives_whole_and_undecoded) {
    client_send("POST /a%2Fb/../c?d=%26&e", "authorization: Bearer k\r\n", "x\0y", 3);
    struct http_exchange *exchange = await_exchange();
    const struct http_request *request = &exchange->request;
    assert_int_equal(request->method, HTTP_POST);
    assert_string_equal(request->path, "/a%2Fb/../c");
    assert_string_equal(request->query, "d=%26&e");
    assert_string_equal(request->authorization, "Bearer k");
    assert_int_equal(request->body.length, 3);
    assert_memory_equal(request->body.data, "x\0y", 3);
    reply(exchange, "");
}

static void assert_site(const char *headers, const char *wanted) {
    client_send("GET /", headers, "", 0);
    struct http_exchange *exchange = await_exchange();
    assert_string_equal(exchange->request.site, wanted);
    reply(exchange, "");
}

TEST(the_site_is_empty_unless_the_host_makes_a_plain_url) {
    assert_site("Host: localhost:8080\r\n", "http://localhost:8080");
    assert_site("Host: localhost:<80>\r\n", "");
    assert_site("Host:\r\n", "");
    assert_site("", "");
}

TEST(replies_may_come_late_and_in_any_order) {
    struct client *first = client_send("GET /first", "", "", 0);
    struct http_exchange *waiting = await_exchange();
    struct client *second = client_send("GET /second", "", "", 0);
    reply(await_exchange(), "two");
    assert_string_equal(client_await(second)->body, "two");
    run_a_while();
    reply(waiting, "one");
    assert_string_equal(client_await(first)->body, "one");
}

TEST(an_exchange_stays_the_applications_after_its_client_has_gone) {
    client_send("POST /", "", large_body, BODY_LIMIT);
    struct http_exchange *exchange = await_exchange();
    client_hang_up(&wire.clients[0]);
    run_a_while();
    assert_memory_equal(exchange->request.body.data, large_body, BODY_LIMIT);
    reply(exchange, "to nobody");
}

static void assert_refused_with(size_t length, enum http_refusal refusal) {
    client_send("POST /", "", large_body, length);
    struct http_exchange *exchange = await_exchange();
    assert_int_equal(exchange->request.refusal, refusal);
    reply(exchange, "");
}

TEST(a_large_body_counts_as_memory_until_it_is_answered) {
    assert_refused_with(BODY_LIMIT + 1, HTTP_TOO_LARGE);
    client_send("POST /", "", large_body, BODY_LIMIT);
    struct http_exchange *first = await_exchange();
    assert_refused_with(BODY_LIMIT, HTTP_SERVER_FULL);
    assert_refused_with(HTTP_SMALL_BODY, HTTP_ACCEPTED);
    reply(first, "");
    assert_refused_with(BODY_LIMIT, HTTP_ACCEPTED);
}

static struct {
    size_t pulled;
    int closings;
} flood;

static enum http_pull pull_flood(struct http_source *source, struct buffer *out) {
    (void)source;
    buffer_append(out, large_body, HTTP_PULL_SIZE);
    flood.pulled += HTTP_PULL_SIZE;
    return flood.pulled < STREAM_BYTES ? HTTP_PULL_MORE : HTTP_PULL_END;
}

static void close_flood(struct http_source *source) {
    (void)source;
    flood.closings++;
}

TEST(a_stream_is_pulled_only_as_the_client_takes_it_and_closed_when_it_goes) {
    static struct http_source source = {.pull = pull_flood, .close = close_flood};
    struct client *client = client_send("GET /", "", "", 0);
    struct http_exchange *exchange = await_exchange();
    http_begin_stream(&exchange->reply, &source);
    reply(exchange, "");
    for (size_t before = SIZE_MAX; before != flood.pulled; run_a_while()) {
        before = flood.pulled;
    }
    assert_in_range(flood.pulled, 1, STREAM_BYTES / 2);
    client_hang_up(client);
    for (int64_t since = clock_steady_ms(); flood.closings == 0; keep_waiting(since)) {
        wire.run();
    }
    assert_int_equal(flood.closings, 1);
}

TEST(a_form_is_decoded_once_and_a_nul_is_counted) {
    char text[] = "a+b%2Bc%2500%00z";
    assert_int_equal(http_form_decode(text), 10);
    assert_memory_equal(text, "a b+c%00\0z", 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_request_arrives_whole_and_undecoded, begin, end),
        cmocka_unit_test_setup_teardown(the_site_is_empty_unless_the_host_makes_a_plain_url, begin,
                                        end),
        cmocka_unit_test_setup_teardown(replies_may_come_late_and_in_any_order, begin, end),
        cmocka_unit_test_setup_teardown(
            an_exchange_stays_the_applications_after_its_client_has_gone, begin, end),
        cmocka_unit_test_setup_teardown(a_large_body_counts_as_memory_until_it_is_answered, begin,
                                        end),
        cmocka_unit_test_setup_teardown(
            a_stream_is_pulled_only_as_the_client_takes_it_and_closed_when_it_goes, begin, end),
        cmocka_unit_test_setup_teardown(a_form_is_decoded_once_and_a_nul_is_counted, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
