// Mazes in JSON, turned into lines of text so that the core's one reader makes sense of them all.
#ifndef OPS_MAZE_JSON_H
#define OPS_MAZE_JSON_H

#include "ops/field.h"
#include "ops/json_input.h"

#include <treasure_maze/read.h>

// From a string, or a list of rows, each a string or a list of symbols or of numbers up to
// `highest_digit`. `field` may be NULL. On success the caller frees the text.
bool maze_text_from_json(struct maze_text *maze, const json_t *json, int highest_digit,
                         const char *field, struct problem *problem);

// A file that is a JSON object. It lasts for the json_scope that it is read in.
struct maze_object {
    json_t *members;
    struct maze_text text; // the caller frees it
    tm_cell start;
    tm_cell target;
};

bool is_json_object(const struct buffer *file);
// Adds the wall and the ends that the object states to `options`, unless they are there already.
bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem);
// Refuses an object that seems to put an end elsewhere, under a name that is not known.
bool maze_object_agrees(const struct maze_object *object, const tm_maze *maze,
                        struct problem *problem);

#endif
