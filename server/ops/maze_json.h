// Grids in JSON, turned into lines of text.
#ifndef OPS_MAZE_JSON_H
#define OPS_MAZE_JSON_H

#include "ops/field.h"
#include "ops/json_input.h"

// From a string, or a list of rows, each a string or a list of symbols or of 0 and 1. On success
// the caller frees the text.
bool maze_text_from_json(struct maze_text *maze, const json_t *json, const char *field,
                         struct problem *problem);

// Likewise for a file's grid, whose cells may be any number, word or object.
bool maze_rows_from_json(struct buffer *text, const json_t *grid, struct problem *problem);

#endif
