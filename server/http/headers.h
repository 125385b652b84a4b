// What a request's method and headers say: how its body is framed, who sent it, and from where.
#ifndef HTTP_HEADERS_H
#define HTTP_HEADERS_H

#include "http/connection.h"
#include "http/http.h"

// What this layer needs of the headers, beyond what the application is given.
struct headers {
    size_t content_length;
    bool is_head;
    const char *allowed_origin; // for the reply to name, or NULL; it ends with the connection
};

enum { SITE_SIZE = 160 };

// Fills in the request, with its refusal if the headers earn one. Its site is written to `site`.
struct headers headers_read(struct http_request *request, const struct connection *connection,
                            const struct http_options *options, const char *method,
                            char site[SITE_SIZE]);

#endif
