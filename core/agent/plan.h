// The agent's way through fog: shortest routes on the hope that every unseen cell is open.
// A plan only saves work. Its advice depends on the walls seen, never on what it was asked before.
#ifndef TREASURE_MAZE_PLAN_H
#define TREASURE_MAZE_PLAN_H

#include <treasure_maze/fog.h>

typedef struct tm_plan tm_plan;

typedef enum { TM_ADVICE_STEP, TM_ADVICE_NO_ROUTE, TM_ADVICE_NO_MEMORY } tm_advice;

typedef struct {
    tm_cell goal;
    bool has_key; // when the plan was made; doors count as walls without it
    bool saw_door;
    bool saw_key;
    tm_cell key;
} tm_plan_notes;

// A plan that knows what the agent has seen so far. NULL if memory runs out.
tm_plan *tm_plan_new(const TreasureMaze *game, tm_cell goal);
// Accepts NULL.
void tm_plan_free(tm_plan *plan);
size_t tm_plan_memory(const tm_plan *plan);
const tm_plan_notes *tm_plan_notes_of(const tm_plan *plan);

// Notes what bars the way in an area that has come into sight. Allocates nothing.
void tm_plan_learn(tm_plan *plan, const tm_grid *grid, tm_area area);

// Finds the first action, in action order, that begins a shortest route from `cell`, which is not
// the goal. After TM_ADVICE_NO_MEMORY the plan is fit only to be freed.
tm_advice tm_plan_advise(tm_plan *plan, tm_cell cell, tm_action *step);

#endif
