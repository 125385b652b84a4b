// The seeds of a game's episodes. All are below 2^53, so that JSON carries them exactly.
#ifndef TREASURE_MAZE_SERIES_H
#define TREASURE_MAZE_SERIES_H

#include <treasure_maze/spec.h>

// Drives the agent and the slips of one episode.
uint64_t tm_series_luck_seed(uint64_t game_seed, const tm_origin *origin, int64_t episode);
// For a game with `new_maze`.
uint64_t tm_series_maze_seed(uint64_t game_seed, const tm_origin *origin, int64_t episode);

#endif
