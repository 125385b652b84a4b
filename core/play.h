// The agent's part of the one path by which a move changes a game.
#ifndef TREASURE_MAZE_PLAY_H
#define TREASURE_MAZE_PLAY_H

#include <treasure_maze/game.h>

// The set of actions that the agent may take: it keeps off pits and lesser chests.
unsigned tm_agents_ways(const TreasureMaze *game);

// Plays an agent's move that is possible and has no flags yet, and returns it with them.
tm_move tm_play_agents_move(TreasureMaze *game, tm_move move);

#endif
