// Questions about a model that need no arithmetic: which ways an action can go, and what can reach
// what.
#ifndef TREASURE_MAZE_GRAPH_H
#define TREASURE_MAZE_GRAPH_H

#include <treasure_maze/model.h>

static inline bool tm_state_is_won(const tm_model_state *state) {
    return state->ending == TM_END_TREASURE || state->ending == TM_END_CHEST;
}

// The ways that any of the actions can go or, if `likeliest`, is most likely to.
unsigned tm_headings_of(const tm_model *model, unsigned actions, bool likeliest);

// A search backwards along the edges. Each array has an item for each state.
typedef struct {
    const tm_model *model;
    uint8_t *headings; // the set that may be taken from the state
    uint8_t *marks;    // 0, or TM_MARKED plus the heading that leads to an earlier mark
    int32_t *queue;
} tm_reach;
enum { TM_MARKED = TM_ACTION_COUNT };

// False if memory runs out. Either way it must be freed.
bool tm_reach_init(tm_reach *reach, const tm_model *model);
void tm_reach_free(tm_reach *reach);
// Marks every state from which a marked one can be reached. Returns how many are then marked, and
// leaves them in the queue, nearest first.
int32_t tm_reach_spread(const tm_reach *reach);

#endif
