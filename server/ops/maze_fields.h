// The fields that bring a maze, and that say how to read it.
#ifndef OPS_MAZE_FIELDS_H
#define OPS_MAZE_FIELDS_H

#include "ops/field.h"

#include <treasure_maze/read.h>

extern const struct field maze_field, start_field, target_field;
// wall, legend, lines and verbatim.
extern const struct field reading_fields;

// What those fields, and the two ends, tell the reader. It points into `fields`.
tm_read_options read_options_of(const struct fields *fields, tm_wall_digit unstated);
// Refuses any of `reading_fields`, for a call that has no maze to read.
bool check_no_reading_fields(const struct fields *fields, struct problem *problem);
// The query string that gives those fields a choice's values.
void write_choice_query(struct buffer *out, const tm_choice *choice);

#endif
