// Mazes that callers bring, as a field or as a file.
#ifndef OPS_MAZE_INPUT_H
#define OPS_MAZE_INPUT_H

#include "ops/field.h"

#include <treasure_maze/read.h>

extern const struct field maze_field, wall_field, start_field, target_field;

// These two honour the fields start, target and wall. On success the caller frees the maze's grid.
bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem);
bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem);

// The member `read`.
void put_reading(struct buffer *out, const tm_reading *reading);

#endif
