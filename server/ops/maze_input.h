// Mazes that callers bring, as a field or as a file. JSON and pictures are turned into rows of
// symbols, so that the core's one reader gives them all their roles and ends.
#ifndef OPS_MAZE_INPUT_H
#define OPS_MAZE_INPUT_H

#include "ops/maze_fields.h"

// These two honour `reading_fields` and the ends. On success the caller frees the maze's grid.
bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem);
bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem);

// The cells of work to expect from those two. A small file can stand for a large maze.
size_t maze_field_cells(const struct fields *fields);
size_t maze_file_cells(const struct buffer *file);

#endif
