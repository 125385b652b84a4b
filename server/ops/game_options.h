// From the fields of a new game to its spec. The defaults and checks are the core's.
#ifndef OPS_GAME_OPTIONS_H
#define OPS_GAME_OPTIONS_H

#include "ops/maze_work.h"
#include "ops/parameter_fields.h"

// Groups: all that a new game takes, and the part that can go with a maze file.
extern const struct field new_game_fields, maze_file_fields;

// What can be told before a maze is read. First, the bytes of the mazes and policies sent as text.
size_t text_bytes_given(const struct fields *fields);
// 0 unless the call's maze is to be generated.
size_t call_cells_to_generate(const struct call *call);
// For a maze of any kind. The bytes of one that was sent stand for its cells.
size_t call_cells_expected(const struct call *call);

// Any thread may call this. It draws a seed unless one is given, and does not generate the maze.
// `maze` is NULL, or one that was read from a file. On success the caller frees the spec.
bool read_spec(const struct fields *fields, const tm_maze *maze, tm_spec *spec,
               struct problem *problem);

// These fill in the call's maze_work: the spec's maze from the call's file, and the whole spec
// from its file or fields. False after refusing.
bool read_maze_file(struct call *call);
bool read_call_spec(struct call *call);

#endif
