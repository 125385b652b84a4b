// Random spanning trees on a rectangle of rooms.
#ifndef TREASURE_MAZE_TREE_H
#define TREASURE_MAZE_TREE_H

#include "../frame.h"
#include "../rng.h"

// A room in the tree holds TM_JOINED plus the action that leads to its parent, or TM_ROOT.
enum {
    TM_LOOSE = 0,
    TM_PARENT_BITS = 3,
    TM_JOINED = 1 << 2,
    TM_ROOT = TM_JOINED | 1 << 3,
    TM_NO_ROOM = 1 << 4, // the frame
};

typedef struct {
    tm_frame frame;
    uint8_t *rooms;
} tm_tree;

// Joins every loose room that can be reached from the joined room `from`, depth first.
void tm_tree_backtrack(tm_tree tree, tm_place from, tm_rng *rng);

// Joins every loose room by Wilson's algorithm: all the ways of doing so are equally likely.
void tm_tree_wilson(tm_tree tree, tm_rng *rng);

#endif
