// The route table: which method and path stand for which operation.
#ifndef REST_ROUTES_H
#define REST_ROUTES_H

#include "http/http.h"

struct route {
    enum http_method method;
    const char *pattern;
    const char *name; // of an operation, of something that site.c answers, or "mcp"
    const char *summary;
};

extern const struct route routes[];
extern const size_t route_count;

const char *route_method_name(const struct route *route);

// A path belongs to the first pattern that matches it. If that has no route with the request's
// method, returns one with another; and NULL if no pattern matches. `parameter` is pointed at what
// stands for the pattern's braces, if it has any.
const struct route *route_find(const struct http_request *request, const char **parameter);

#endif
