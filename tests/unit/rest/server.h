// All of the server's layers in the test's own thread.
#ifndef TESTS_REST_SERVER_H
#define TESTS_REST_SERVER_H

#include "../http/wire.h"
#include "rest/rest.h"

#include <jansson.h>

struct server {
    struct play *play;
    struct ops *ops;
    struct rest *rest;
};

extern struct server server;

// `data_file` may be NULL. JSON values last until server_end.
void server_begin(const char *data_file, size_t memory_limit);
void server_end(void);
// One pass of the loop.
void server_run(void);

// Sends a request whose method and target are formatted, without running the loop.
struct client *send_call(const char *body, const char *head_format, ...)
    __attribute__((format(printf, 2, 3)));
// Awaits a reply, which must have this status and be JSON.
json_t *json_reply(struct client *client, unsigned status);

const char *text_at(const json_t *object, const char *key);
int64_t integer_at(const json_t *object, const char *key);

#endif
