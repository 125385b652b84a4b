// The steps of making a maze. Each returns false if memory runs out.
#ifndef TREASURE_MAZE_STEPS_H
#define TREASURE_MAZE_STEPS_H

#include <treasure_maze/generate.h>

#include "../rng.h"

// These two carve a grid that is all walls.
bool tm_carve_classic(tm_maze *maze, int32_t density, tm_rng *rng);
bool tm_carve_lattice(tm_maze *maze, tm_generator generator, tm_rng *rng);

bool tm_open_dead_ends(tm_grid *grid, int32_t share, tm_rng *rng);

// Rounds to the nearest.
static inline int32_t tm_share_of(size_t count, int32_t share) {
    return (int32_t)(((int64_t)count * share + TM_WHOLE_SHARE / 2) / TM_WHOLE_SHARE);
}

#endif
