// Value iteration and policy iteration, which read the whole model in each sweep.
#include <stdlib.h>

#include "learn/workings.h"

// As shares of the treasure's or a step's reward, if that is over 1, and of a state's value.
static const double TOLERANCE = 1e-10;
static const double NEARLY_EQUAL = 1e-7;

// Policy iteration cuts each evaluation short, since that of a policy that never ends is slow, and
// with no discount is endless.
enum { MOST_EVALUATION_SWEEPS = 30 };
// Values that cannot converge are followed for long enough to show it.
enum { DIVERGING_ROUNDS = 1000 };

// The numbers that an update needs, copied to where a write to a value cannot change them.
typedef struct {
    double discount;
    double straight;
    double aside;
} move_odds;

static move_odds odds_of(const tm_learner *learner) {
    const tm_rules *rules = &learner->model->rules;
    return (move_odds){learner->lesson.discount, tm_luck_chance(rules, TM_NO_SLIP),
                       tm_luck_chance(rules, TM_SLIP_CLOCKWISE)};
}

// The worth of each action, if the next state is worth what `values` says.
static inline void look_ahead(double worth[TM_ACTION_COUNT], const tm_edge edges[TM_ACTION_COUNT],
                              const double *values, move_odds odds) {
    double ways[TM_ACTION_COUNT];
    for (tm_action way = TM_LEFT; way <= TM_DOWN; way++) {
        ways[way] = edges[way].reward + odds.discount * values[edges[way].onward];
    }
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        worth[action] = odds.straight * ways[action] +
                        odds.aside * (ways[tm_action_turn(action, TM_SLIP_CLOCKWISE)] +
                                      ways[tm_action_turn(action, TM_SLIP_ANTICLOCKWISE)]);
    }
}

// Gives each state the worth of its best action, by the values from before the sweep, so that they
// spread by one move at a time. Returns the greatest change.
static double sweep_best(tm_learner *learner) {
    const tm_model *model = learner->model;
    double *before = learner->workings->values;
    double *after = learner->workings->next_values;
    move_odds odds = odds_of(learner);
    double change = 0;
    for (int32_t state = 0; state < model->count; state++) {
        double worth[TM_ACTION_COUNT];
        look_ahead(worth, model->edges[state], before, odds);
        after[state] = tm_best_value(worth);
        change = tm_greater(change, tm_magnitude(after[state] - before[state]));
    }
    learner->workings->values = after;
    learner->workings->next_values = before;
    learner->work += model->count;
    return change;
}

// Gives each state the worth of the policy's action. Returns the greatest change.
static double sweep_policy(tm_learner *learner) {
    const tm_model *model = learner->model;
    double *values = learner->workings->values;
    move_odds odds = odds_of(learner);
    double change = 0;
    for (int32_t state = 0; state < model->count; state++) {
        double worth[TM_ACTION_COUNT];
        look_ahead(worth, model->edges[state], values, odds);
        double value = worth[learner->workings->policy[state]];
        change = tm_greater(change, tm_magnitude(value - values[state]));
        values[state] = value;
    }
    learner->work += model->count;
    return change;
}

// Takes up each action that is better than the policy's. Returns the most that the best action's
// worth differs from a state's value.
static double improve_policy(tm_learner *learner) {
    const tm_model *model = learner->model;
    const struct tm_workings *workings = learner->workings;
    move_odds odds = odds_of(learner);
    double change = 0;
    for (int32_t state = 0; state < model->count; state++) {
        double worth[TM_ACTION_COUNT];
        look_ahead(worth, model->edges[state], workings->values, odds);
        double best = tm_best_value(worth);
        if (best > worth[workings->policy[state]]) {
            workings->policy[state] = tm_first_action(tm_actions_worth(worth, best));
        }
        change = tm_greater(change, tm_magnitude(best - workings->values[state]));
    }
    learner->work += model->count;
    return change;
}

static double iterate_policy(tm_learner *learner) {
    double change = improve_policy(learner);
    for (int sweep = 0; sweep < MOST_EVALUATION_SWEEPS; sweep++) {
        if (sweep_policy(learner) <= learner->workings->tolerance) {
            break;
        }
    }
    return change;
}

double tm_sweeping_round(tm_learner *learner) {
    bool by_value = learner->lesson.method == TM_VALUE_ITERATION;
    double change = by_value ? sweep_best(learner) : iterate_policy(learner);
    if (change <= learner->workings->tolerance) {
        learner->status = TM_LEARNED;
    } else if (learner->workings->diverges && learner->rounds == DIVERGING_ROUNDS) {
        learner->status = TM_VALUES_DIVERGE;
    }
    return change;
}

// Whether there is a state from which no ending, and nothing but penalties, can be reached.
static bool loses_for_ever(const tm_learner *learner) {
    const tm_model *model = learner->model;
    const tm_reach *reach = &learner->workings->reach;
    for (int32_t state = 0; state < model->count; state++) {
        reach->headings[state] = TM_ALL_ACTIONS;
        reach->marks[state] = 0;
        for (tm_action way = TM_LEFT; way <= TM_DOWN; way++) {
            tm_edge edge = model->edges[state][way];
            reach->marks[state] |= edge.reward >= 0 || edge.onward == model->count ? TM_MARKED : 0;
        }
    }
    return tm_reach_spread(reach) < model->count;
}

// Whether a policy can keep to actions that pay, and never end. It tries the best-paying one.
static bool gains_for_ever(const tm_learner *learner) {
    const tm_model *model = learner->model;
    const tm_reach *reach = &learner->workings->reach;
    double *penalties = learner->workings->next_values;
    penalties[model->count] = -0x1p100; // so that an action that may end the game does not pay
    for (int32_t state = 0; state < model->count; state++) {
        double worth[TM_ACTION_COUNT];
        look_ahead(worth, model->edges[state], penalties, odds_of(learner));
        double best = tm_best_value(worth);
        unsigned action = 1U << tm_first_action(tm_actions_worth(worth, best));
        reach->headings[state] = (uint8_t)tm_headings_of(model, action, false);
        reach->marks[state] = best > 0 ? 0 : TM_MARKED;
    }
    penalties[model->count] = 0;
    return tm_reach_spread(reach) < model->count;
}

bool tm_sweeping_begin(tm_learner *learner) {
    const tm_model *model = learner->model;
    struct tm_workings *workings = learner->workings;
    workings->values = calloc((size_t)model->count + 1, sizeof *workings->values);
    workings->next_values = calloc((size_t)model->count + 1, sizeof *workings->values);
    workings->policy = calloc((size_t)model->count, sizeof *workings->policy);
    if (!workings->values || !workings->next_values || !workings->policy ||
        !tm_reach_init(&workings->reach, model)) {
        return false;
    }
    const tm_rewards *pay = &model->rules.rewards;
    double largest =
        tm_greater(tm_magnitude((double)pay->treasure), tm_magnitude((double)pay->step));
    workings->tolerance = TOLERANCE * tm_greater(largest / TM_REWARD_UNIT, 1);
    workings->diverges =
        learner->lesson.discount == 1 && (loses_for_ever(learner) || gains_for_ever(learner));
    return true;
}

static unsigned best_actions(const tm_learner *learner, int32_t state) {
    double best = learner->values[state];
    return tm_actions_worth(learner->action_values[state],
                            best - NEARLY_EQUAL * tm_magnitude(best));
}

// Gives each state that is not yet marked a best action that leads towards a marked one, if any.
static void head_for_marks(tm_learner *learner, bool likeliest) {
    const tm_model *model = learner->model;
    const tm_reach *reach = &learner->workings->reach;
    for (int32_t state = 0; state < model->count; state++) {
        unsigned actions = reach->marks[state] ? 0 : best_actions(learner, state);
        reach->headings[state] = (uint8_t)tm_headings_of(model, actions, likeliest);
    }
    for (int32_t i = tm_reach_spread(reach) - 1; i >= 0; i--) {
        int32_t state = reach->queue[i];
        if (reach->headings[state]) {
            // Slips are symmetrical, so these are also the actions that can go that way.
            unsigned ways =
                tm_headings_of(model, 1U << (reach->marks[state] - TM_MARKED), likeliest);
            learner->actions[state] = tm_first_action(ways & best_actions(learner, state));
        }
    }
}

// Equal values can hide the way: with no discount waiting costs nothing, and with one a distant
// treasure is worth less than a double can show. So of the best actions, it takes one that gets on.
static void break_ties(tm_learner *learner) {
    const tm_model *model = learner->model;
    uint8_t *marks = learner->workings->reach.marks;
    for (int32_t state = 0; state < model->count; state++) {
        const tm_model_state *end = &model->states[state];
        bool pays = end->ending == TM_END_PIT && model->rules.rewards.pit > 0;
        marks[state] = tm_state_is_won(end) || pays ? TM_MARKED : 0;
    }
    head_for_marks(learner, true);
    head_for_marks(learner, false);
}

void tm_sweeping_conclude(tm_learner *learner) {
    const tm_model *model = learner->model;
    for (int32_t state = 0; state < model->count; state++) {
        look_ahead(learner->action_values[state], model->edges[state], learner->workings->values,
                   odds_of(learner));
    }
    tm_act_greedily(learner);
    if (learner->status == TM_LEARNED) {
        break_ties(learner);
    }
}
