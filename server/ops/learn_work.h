// What the learning operations share: a copy of a game's world, and its model.
#ifndef OPS_LEARN_WORK_H
#define OPS_LEARN_WORK_H

#include "ops/call.h"

#include <treasure_maze/learn.h>

enum { MAX_LEARNING_CELLS = 512 * 512 };

struct learn_work {
    tm_spec spec;       // its maze, with the episode's start, and its rules
    size_t grid_cells;  // of the grids that a reply has: twice the maze's if there is a key
    size_t most_states; // what the model can come to
    tm_model model;
    tm_learner learner;
    uint8_t *policy; // in the form of policy.h
};

// For `prepare`. Copies the game's world, unless it is secret, with any rules that the call's
// fields replace, and reserves what learning it takes. NULL after refusing.
struct learn_work *learn_work_begin(struct call *call, size_t most_cells);
// For `work`. Makes the model, and room for the policy. NULL after refusing.
struct learn_work *learn_work_model(struct call *call);

#endif
