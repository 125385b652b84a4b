// What the learning methods share.
#ifndef TREASURE_MAZE_WORKINGS_H
#define TREASURE_MAZE_WORKINGS_H

#include <treasure_maze/learn.h>

#include "learn/graph.h"
#include "rng.h"

struct tm_workings {
    // For the methods that sweep. Each array of values ends in a 0, for when the game is over.
    double *values;
    double *next_values;
    uint8_t *policy;
    double tolerance; // a round that changes no value by more has converged
    bool diverges;
    tm_reach reach;
    // For the methods that play.
    tm_rng rng;
    int32_t *starts;
    int32_t start_count;
};

static inline double tm_greater(double a, double b) {
    return a > b ? a : b;
}

static inline double tm_magnitude(double value) {
    return tm_greater(value, -value);
}

static inline double tm_best_value(const double values[TM_ACTION_COUNT]) {
    return tm_greater(tm_greater(values[0], values[1]), tm_greater(values[2], values[3]));
}

// The set of actions whose values are at least `least`.
static inline unsigned tm_actions_worth(const double values[TM_ACTION_COUNT], double least) {
    return (unsigned)(values[0] >= least) | (unsigned)(values[1] >= least) << 1 |
           (unsigned)(values[2] >= least) << 2 | (unsigned)(values[3] >= least) << 3;
}

// The first action in a set that is not empty.
static inline tm_action tm_first_action(unsigned actions) {
    tm_action action = TM_LEFT;
    while (action < TM_DOWN && !(actions >> action & 1)) {
        action++;
    }
    return action;
}

// For each kind of method: its preparation, which is false if memory runs out; one round, which
// returns its point on the curve; and its conclusion.
bool tm_sweeping_begin(tm_learner *learner);
double tm_sweeping_round(tm_learner *learner);
void tm_sweeping_conclude(tm_learner *learner);

bool tm_playing_begin(tm_learner *learner);
double tm_playing_round(tm_learner *learner);

// Fills in the values and the first best actions, from the action values.
static inline void tm_act_greedily(tm_learner *learner) {
    for (int32_t state = 0; state < learner->model->count; state++) {
        const double *worth = learner->action_values[state];
        bool is_over = learner->model->states[state].ending != TM_END_NONE;
        learner->values[state] = tm_best_value(worth);
        learner->actions[state] =
            is_over ? TM_NO_ACTION : tm_first_action(tm_actions_worth(worth, tm_best_value(worth)));
    }
}

#endif
