// Q-learning and SARSA. They see only the outcome of each move that they make, and differ in one
// thing: whether a move is valued by the best action after it, or by the one that is really taken.
#include <stdlib.h>

#include "learn/workings.h"

bool tm_playing_begin(tm_learner *learner) {
    const tm_model *model = learner->model;
    struct tm_workings *workings = learner->workings;
    workings->rng = tm_rng_for(learner->lesson.seed, TM_RNG_LEARN, 0);
    workings->starts = malloc((size_t)model->count * sizeof *workings->starts);
    if (!workings->starts) {
        return false;
    }
    for (int32_t state = 0; state < model->count; state++) {
        if (learner->lesson.random_starts ? model->states[state].is_free : state == model->start) {
            workings->starts[workings->start_count++] = state;
        }
    }
    return true;
}

// Ties are broken at random, or a learner that has yet to find any reward would never look.
static tm_action choose(const double values[TM_ACTION_COUNT], double epsilon, tm_rng *rng) {
    bool explores = (double)(tm_rng_next(rng) >> 11) * 0x1p-53 < epsilon;
    return tm_rng_action(rng, explores ? TM_ALL_ACTIONS
                                       : tm_actions_worth(values, tm_best_value(values)));
}

double tm_playing_round(tm_learner *learner) {
    const tm_model *model = learner->model;
    const tm_lesson lesson = learner->lesson;
    struct tm_workings *workings = learner->workings;
    double(*values)[TM_ACTION_COUNT] = learner->action_values;
    tm_rng rng = workings->rng;
    int64_t allowed = TM_MOST_LEARNING_MOVES - learner->work;
    allowed = model->rules.max_turns < allowed ? model->rules.max_turns : allowed;

    int32_t state = workings->starts[tm_rng_below(&rng, (uint32_t)workings->start_count)];
    tm_action action = choose(values[state], lesson.epsilon, &rng);
    double total = 0;
    int64_t moves = 0;
    for (; state != model->count && moves < allowed; moves++) {
        tm_luck luck = tm_luck_from_bits(&model->rules, tm_rng_next(&rng));
        tm_edge edge = model->edges[state][tm_action_turn(action, luck)];
        const double *ahead = values[edge.onward];
        double *value = &values[state][action];
        if (lesson.method == TM_SARSA) {
            action = choose(ahead, lesson.epsilon, &rng);
            *value += lesson.alpha * (edge.reward + lesson.discount * ahead[action] - *value);
        } else {
            *value +=
                lesson.alpha * (edge.reward + lesson.discount * tm_best_value(ahead) - *value);
            action = choose(ahead, lesson.epsilon, &rng);
        }
        total += edge.reward;
        state = edge.onward;
    }
    workings->rng = rng;
    learner->work += moves;
    learner->status = learner->rounds >= lesson.episodes ? TM_LEARNED : TM_LEARNING;
    return total;
}
