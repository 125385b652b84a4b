// The REST binding: a request becomes a call of an operation, and its reply a status and a body.
#ifndef REST_REST_H
#define REST_REST_H

#include "http/http.h"
#include "ops/dispatch.h"

struct rest_options {
    const char *access_log; // a file, "-" for standard output, or NULL
};

// Logs the cause and returns NULL on failure.
struct rest *rest_start(const struct rest_options *options, struct ops *ops);
struct http_app rest_as_app(struct rest *rest);
// Writes out the access log, after a pass.
void rest_flush(struct rest *rest);
void rest_free(struct rest *rest);

#endif
