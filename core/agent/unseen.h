// What the agent does under fog when a door bars its way and it has not yet seen the key.
#ifndef TREASURE_MAZE_UNSEEN_H
#define TREASURE_MAZE_UNSEEN_H

#include "agent/plan.h"

// Finds the first action of a shortest way to a cell that the agent has not seen.
tm_advice tm_head_for_unseen(TreasureMaze *game, tm_action *step);

#endif
