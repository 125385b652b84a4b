// Mazes in JSON, turned into lines of text.
#ifndef OPS_MAZE_JSON_H
#define OPS_MAZE_JSON_H

#include "ops/field.h"
#include "ops/json_input.h"

#include <treasure_maze/read.h>

// From a string, or a list of rows, each a string or a list of symbols or of 0 and 1. On success
// the caller frees the text.
bool maze_text_from_json(struct maze_text *maze, const json_t *json, const char *field,
                         struct problem *problem);

// A file that is a JSON object, or rows of them. It lasts for the json_scope that it is read in.
struct maze_object {
    json_t *members;
    const json_t *grid;
    struct buffer text; // the caller frees it, even after a failure
    tm_cell start;
    tm_cell target;
};

bool has_json_objects(const struct buffer *file);
// Adds the wall and the ends that the object states to `options`, unless they are there already.
bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem);
// The name of a member that is a cell, but neither an end of the maze nor its size; or NULL.
const char *maze_object_stray_cell(const struct maze_object *object, const tm_maze *maze,
                                   tm_cell *cell);

#endif
