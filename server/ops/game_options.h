// From the options of a new game to its blueprint.
#ifndef OPS_GAME_OPTIONS_H
#define OPS_GAME_OPTIONS_H

#include "ops/maze_work.h"

// Two groups: all that a new game takes, and the part that can go with a maze file.
extern const struct field new_game_fields, rule_fields;
extern const struct field seed_field;

// What can be told before the maze is read: the cells of one to be generated, and otherwise 0;
// and the length of one that was sent as text, and otherwise 0.
size_t cells_to_generate(const struct call *call);
size_t maze_bytes_sent(const struct call *call);

// Reads the file that is the call's body into its work. False after making a problem the reply.
bool read_maze_file(struct call *call);
// Fills in the blueprint of the call's work. False after making a problem the reply.
bool read_blueprint(struct call *call);

#endif
