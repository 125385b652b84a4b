// Mazes that callers bring, as a field or as a file. JSON is turned into lines of text here, so
// that the core's one reader makes sense of them all.
#ifndef API_MAZE_INPUT_H
#define API_MAZE_INPUT_H

#include "api/fields.h"
#include "api/json_input.h"

#include <treasure_maze/read.h>

// From a string, or a list of rows, each a string or a list of symbols or of numbers up to
// `highest_digit`. `field` may be NULL. On success the caller frees the text.
bool maze_text_from_json(struct maze_text *maze, const json_t *json, int highest_digit,
                         const char *field, struct problem *problem);

// These two honour the fields start, target and wall. On success the caller frees the maze's grid.
bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem);
bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem);

// Moves the ends to where the fields start and target put them, and checks them.
bool maze_place_ends(tm_maze *maze, const struct fields *fields, struct problem *problem);

// The member `read`.
void put_reading(struct buffer *out, const tm_reading *reading);

#endif
