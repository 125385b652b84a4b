// The chance that a policy wins. Which states are sure to win, and which never can, follows from
// the edges alone. The others' chances are closed in on from below and from above.
#include <stdlib.h>

#include "learn/workings.h"

static const double TOLERANCE = 1e-10;

typedef struct {
    const tm_model *model;
    const uint8_t *policy;
    tm_reach reach;
    double *low;
    double *high;
} judgement;

static unsigned action_in(const judgement *judge, int32_t state) {
    const tm_model_state *at = &judge->model->states[state];
    size_t index = tm_policy_index(&judge->model->size, at->cell, at->has_key);
    return at->ending == TM_END_NONE ? judge->policy[index] : TM_NO_ACTION;
}

// Sets the bounds, and returns the count of states that they leave in doubt. Those are left in the
// queue, nearest to a win first.
static int32_t find_certainties(const judgement *judge) {
    const tm_model *model = judge->model;
    const tm_reach *reach = &judge->reach;
    for (int32_t state = 0; state < model->count; state++) {
        unsigned actions = 1U << action_in(judge, state) & TM_ALL_ACTIONS;
        reach->headings[state] = (uint8_t)tm_headings_of(model, actions, false);
        reach->marks[state] = tm_state_is_won(&model->states[state]) ? TM_MARKED : 0;
    }
    tm_reach_spread(reach);
    for (int32_t state = 0; state < model->count; state++) {
        judge->high[state] = reach->marks[state] != 0;
        reach->marks[state] = reach->marks[state] ? 0 : TM_MARKED;
    }
    tm_reach_spread(reach);
    for (int32_t state = 0; state < model->count; state++) {
        judge->low[state] = reach->marks[state] == 0;
        reach->marks[state] = tm_state_is_won(&model->states[state]) ? TM_MARKED : 0;
    }
    int32_t doubtful = 0;
    for (int32_t i = 0, hopeful = tm_reach_spread(reach); i < hopeful; i++) {
        reach->queue[doubtful] = reach->queue[i];
        doubtful += judge->low[reach->queue[i]] == 0;
    }
    return doubtful;
}

// Returns the gap that is left between the state's bounds. A bump only puts off the next move, so
// it is left out.
static double narrow(const judgement *judge, int32_t state) {
    tm_transition outcomes[TM_MOST_TRANSITIONS];
    size_t count = tm_model_transitions(judge->model, state, action_in(judge, state), outcomes);
    double low = 0;
    double high = 0;
    double leaves = 0;
    for (size_t i = 0; i < count; i++) {
        double chance = outcomes[i].next == state ? 0 : outcomes[i].chance;
        low += chance * judge->low[outcomes[i].next];
        high += chance * judge->high[outcomes[i].next];
        leaves += chance;
    }
    judge->low[state] = low / leaves;
    judge->high[state] = high / leaves;
    return judge->high[state] - judge->low[state];
}

static bool close_in(const judgement *judge, int32_t doubtful) {
    for (int64_t work = 0; work < TM_MOST_LEARNING_MOVES; work += doubtful) {
        double gap = 0;
        for (int32_t i = 0; i < doubtful; i++) {
            gap = tm_greater(gap, narrow(judge, judge->reach.queue[i]));
        }
        if (gap <= TOLERANCE) {
            return true;
        }
    }
    return false;
}

bool tm_evaluate(tm_evaluation *evaluation, const tm_model *model, const uint8_t *policy) {
    judgement judge = {model, policy, .low = calloc((size_t)model->count, sizeof(double)),
                       .high = calloc((size_t)model->count, sizeof(double))};
    bool ready = tm_reach_init(&judge.reach, model) && judge.low && judge.high;
    *evaluation = (tm_evaluation){0};
    if (ready) {
        int32_t doubtful = find_certainties(&judge);
        for (int32_t state = 0; state < model->count; state++) {
            evaluation->free_cells += model->states[state].is_free;
            evaluation->wins += model->states[state].is_free && judge.low[state] == 1;
        }
        evaluation->converged = close_in(&judge, doubtful);
        evaluation->win_chances = judge.low;
    } else {
        free(judge.low);
    }
    free(judge.high);
    tm_reach_free(&judge.reach);
    return ready;
}
