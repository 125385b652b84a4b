// Parsing JSON with jansson, within limits and within a json_scope.
#ifndef OPS_JSON_INPUT_H
#define OPS_JSON_INPUT_H

#include "ops/json_arena.h"
#include "ops/problem.h"

#include <treasure_maze/grid.h>

// Past any byte-order mark and white space.
const char *json_first_token(const char *text, size_t length);
// NULL after setting `problem`, with `code` if the JSON is at fault. Within a member named
// maze, map or grid, a row of 0s and 1s may come as a string of them.
json_t *json_parse(const char *text, size_t length, enum problem_code code,
                   struct problem *problem);

// About the most that json_parse takes for this text, and for each value that it makes.
size_t json_memory_needed(const char *text, size_t length);
enum { JSON_VALUE_BYTES = 80 };

// 5.0 counts as 5.
bool json_whole_number(const json_t *json, int64_t least, int64_t most, int64_t *value);
bool json_cell(const json_t *json, tm_cell *cell);

#endif
