// Finds the grid, the ends and the legend in a file of JSON objects.
#ifndef OPS_MAZE_OBJECT_H
#define OPS_MAZE_OBJECT_H

#include "ops/json_input.h"

#include <treasure_maze/read.h>

enum { MAX_SCOPES = 32 };

// A file that is a JSON object, or rows of them. It lasts for the json_scope that it is read in.
struct maze_object {
    json_t *scopes[MAX_SCOPES]; // the file, and the objects within it
    int scope_count;
    bool is_ours; // a snapshot or a replay
    const json_t *grid;
    struct buffer text; // the caller frees it, even after a failure
    tm_cell start;
    tm_cell target;
};

bool has_json_objects(const struct buffer *file);
// Adds the legend and the ends that the object states to `options`, unless they are there already.
bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem);
// The name of a member that is a cell, but neither an end of the maze nor its size; or NULL.
const char *maze_object_stray_cell(const struct maze_object *object, const tm_maze *maze,
                                   tm_cell *cell);

#endif
