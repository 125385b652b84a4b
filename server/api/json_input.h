// Parsing JSON with jansson, within limits. Its values live in a scope and are freed all at once
// when the scope ends, so nothing here counts references.
#ifndef API_JSON_INPUT_H
#define API_JSON_INPUT_H

#include "api/problem.h"

#include <jansson.h>
#include <treasure_maze/grid.h>

// Before any other use of jansson.
void json_input_setup(void);

struct json_scope {
    struct json_block *block;
    size_t used;
};

// Scopes belong to a thread, and nest.
struct json_scope json_scope_begin(void);
// False if memory ran out within it. jansson can then have dropped characters without saying so.
bool json_scope_end(struct json_scope scope);

// Past any byte-order mark and white space.
const char *json_first_token(const char *text, size_t length);
// NULL after setting `problem`, with `code` if the JSON is at fault.
json_t *json_parse(const char *text, size_t length, enum problem_code code,
                   struct problem *problem);

// 5.0 counts as 5.
bool json_whole_number(const json_t *json, int64_t least, int64_t most, int64_t *value);
bool json_cell(const json_t *json, tm_cell *cell);

#endif
