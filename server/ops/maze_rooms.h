// A JSON grid whose cells are rooms, each an object with a flag for each of its four sides.
#ifndef OPS_MAZE_ROOMS_H
#define OPS_MAZE_ROOMS_H

#include "ops/json_input.h"

bool is_room_grid(const json_t *grid);
// Writes it as rows of # and ., in which posts, walls and rooms are each one cell.
bool rooms_to_rows(struct buffer *text, const json_t *grid, struct problem *problem);

#endif
