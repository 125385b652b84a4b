// Lifts the fog as the player and the agent move.
#ifndef TREASURE_MAZE_SIGHT_H
#define TREASURE_MAZE_SIGHT_H

#include "marks.h"

// The bytes that a game needs for `seen_spans`: none, unless its sight is long.
size_t tm_sight_memory(const tm_grid *grid, int32_t sight);

// Shows both sides the cells around the start of an episode.
void tm_sight_begin(TreasureMaze *game);

// Shows one side, TM_PLAYER_SAW or TM_AGENT_SAW, what is new now that `action` has led to `cell`.
void tm_sight_advance(TreasureMaze *game, tm_mark viewer, tm_cell cell, tm_action action);

#endif
