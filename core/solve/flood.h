// Measures distances in a framed array.
#ifndef TREASURE_MAZE_FLOOD_H
#define TREASURE_MAZE_FLOOD_H

#include "frame.h"

// An open cell that the flood has yet to reach.
enum { TM_DRY = -2 };

// Gives each dry place that can be reached from `origin` its count of moves from there. False if
// memory runs out.
bool tm_flood(int32_t *distances, tm_frame frame, tm_place origin);

#endif
