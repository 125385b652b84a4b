// `backtracker`, `wilson`, `prim` and `kruskal`: random spanning trees on a lattice.
#ifndef TREASURE_MAZE_TREE_H
#define TREASURE_MAZE_TREE_H

#include "generate/lattice.h"

// The scratch that is needed for so many rows and columns of nodes.
size_t tm_tree_memory(int32_t rows, int32_t cols);

// Joins every node, in a grid that is all walls.
void tm_grow_tree(const tm_lattice *lattice, tm_generator generator, void *scratch, tm_rng *rng);

#endif
