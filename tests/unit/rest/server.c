#include "server.h"

#include "base/clock.h"
#include "contests/extension.h"
#include "ops/json_arena.h"

#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct server server;

static int wakeup;
static struct json_scope scope;

void server_run(void) {
    http_run(wire.http);
    ops_run(server.ops);
}

void server_begin(const char *data_file, size_t memory_limit) {
    wire_begin(memory_limit);
    wakeup = eventfd(0, EFD_NONBLOCK);
    server.play = play_open(&(struct play_options){.data_file = data_file, .game_ttl_ms = DAY_MS},
                            &contests_extension, &wire.budget, wakeup);
    assert_non_null(server.play);
    server.ops = ops_start(server.play, &wire.budget, NULL, wakeup);
    assert_non_null(server.ops);
    server.rest = rest_start(&(struct rest_options){0}, server.ops);
    assert_non_null(server.rest);
    http_serve(wire.http, rest_as_app(server.rest));
    wire.run = server_run;
    scope = json_scope_begin();
}

void server_end(void) {
    ops_stop(server.ops);
    wire_stop();
    rest_free(server.rest);
    ops_free(server.ops);
    play_close(server.play);
    close(wakeup);
    assert_true(json_scope_end(scope));
    wire_end();
}

struct client *send_call(const char *body, const char *head_format, ...) {
    char head[256];
    va_list arguments;
    va_start(arguments, head_format);
    vsnprintf(head, sizeof head, head_format, arguments);
    va_end(arguments);
    return client_send(head, "", body, strlen(body));
}

json_t *json_reply(struct client *client, unsigned status) {
    client_await(client);
    json_t *json = json_loadb(client->body, client->length, JSON_REJECT_DUPLICATES, NULL);
    if (client->status != status || !json_is_object(json)) {
        fail_msg("wanted a JSON object with status %u, but got %s", status, client->received.data);
    }
    return json;
}

const char *text_at(const json_t *object, const char *key) {
    assert_true(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

int64_t integer_at(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}
