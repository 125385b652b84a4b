// What the words in a JSON file say about a maze: the names of roles, and a file's own legend.
#ifndef OPS_MAZE_WORDS_H
#define OPS_MAZE_WORDS_H

#include "ops/json_input.h"

#include <treasure_maze/read.h>

// The role that a word such as "wall", "is_start" or "wallValue" names, or TM_ROLE_COUNT.
tm_role role_named(const char *word);
// Likewise for the words before an ending, such as "start" in "startRow" or "start_row".
tm_role role_before(const char *word, const char *const *endings);
// #, ., S or G for a word, or for an object such as {"type": "wall"} or {"isWall": true}; or 0.
char cell_symbol(const json_t *cell);
bool is_one_character(const json_t *json);
// Gives a digit or a character its role in `options`, unless the query says otherwise.
void add_to_legend(tm_read_options *options, const tm_read_options *query, tm_role role,
                   const json_t *symbol);

#endif
