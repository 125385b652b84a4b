// Reading fields with no server, and showing what was read.
#ifndef TESTS_REST_READING_H
#define TESTS_REST_READING_H

#include "../store/scratch.h"
#include "ops/field.h"

// The fields of the route that has this pattern and takes POST.
const struct field *const *fields_of_route(const char *pattern);

// Returns "name=value;" for each field that was read, in the operation's order, with a list's items
// each followed by a comma. Its `failed` is set after filling in `problem`. The caller frees it.
struct buffer read_as_text(const struct field *const *allowed, const char *query, const char *body,
                           size_t length, struct problem *problem);

#endif
