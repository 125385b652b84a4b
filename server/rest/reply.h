// From an operation's reply to HTTP's.
#ifndef REST_REPLY_H
#define REST_REPLY_H

#include "http/http.h"
#include "ops/call.h"

// A feed, as the HTTP server pulls it.
struct feed_source {
    struct http_source source;
    struct feed *feed;
};

// The call must have written to the exchange's own body. `source` must last as long as that.
void reply_from_call(struct http_exchange *exchange, struct call *call, struct feed_source *source);

void reply_problem(struct http_reply *reply, const struct problem *problem);
#define reply_fail(reply, ...) reply_problem(reply, problem_set(&(struct problem){0}, __VA_ARGS__))

#endif
