// Turns a reply into libmicrohttpd's response, with the headers that every reply gets.
#ifndef HTTP_REPLY_H
#define HTTP_REPLY_H

#include "http/connection.h"
#include "http/http.h"
#include "http/response_pool.h"

// What the headers depend on, besides the reply itself.
struct reply_terms {
    bool varies_by_origin;
    const char *allowed_origin; // or NULL
    bool is_preflight;
    bool is_head;
};

// The caller returns `*pooled` to the pool, unless it is NULL, once the reply has been sent.
enum MHD_Result reply_queue(const struct http_reply *reply, const struct reply_terms *terms,
                            struct connection *connection, struct response_pool *pool,
                            struct pooled_response **pooled);

#endif
