// The agent's part of the one path by which a move changes a game.
#ifndef TREASURE_MAZE_MOVE_H
#define TREASURE_MAZE_MOVE_H

#include <treasure_maze/game.h>

// Plays an agent's move that is possible and has no flags yet, and returns it with them.
tm_move tm_play_agents_move(TreasureMaze *game, tm_move move);

#endif
