#ifndef OPS_PATH_JSON_H
#define OPS_PATH_JSON_H

#include "base/buffer.h"

#include <treasure_maze/solve.h>

// A solution's path and actions, from the cell where it begins.
void put_path_members(struct buffer *out, tm_cell cell, const tm_solution *solution);

#endif
