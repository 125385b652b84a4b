// `division` and `rooms`: a wall with a doorway splits the grid, and then each part, and so on.
#ifndef TREASURE_MAZE_DIVISION_H
#define TREASURE_MAZE_DIVISION_H

#include "generate/lattice.h"

// Builds walls in a grid that is all floor, until only corridors are left or, with `rooms`, until
// the parts are small.
void tm_divide(const tm_lattice *lattice, bool rooms, tm_rng *rng);

#endif
