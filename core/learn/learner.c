#include <stdlib.h>

#include "learn/workings.h"

const char *const tm_method_names[] = {
    "value-iteration", "policy-iteration", "q-learning", "sarsa", NULL,
};

tm_lesson tm_default_lesson(tm_method method) {
    return (tm_lesson){method, .discount = 0.99, .episodes = 3000, .alpha = 0.1, .epsilon = 0.1};
}

bool tm_learner_init(tm_learner *learner, const tm_model *model, const tm_lesson *lesson) {
    size_t count = (size_t)model->count;
    bool plays = tm_method_plays(lesson->method);
    *learner = (tm_learner){
        .model = model,
        .lesson = *lesson,
        .curve = malloc(TM_MOST_ROUNDS * sizeof *learner->curve),
        .values = calloc(count, sizeof *learner->values),
        .action_values = calloc(count + 1, sizeof *learner->action_values), // and for the end
        .actions = calloc(count, sizeof *learner->actions),
        .workings = calloc(1, sizeof *learner->workings),
    };
    if (learner->curve && learner->values && learner->action_values && learner->actions &&
        learner->workings && (plays ? tm_playing_begin(learner) : tm_sweeping_begin(learner))) {
        return true;
    }
    tm_learner_free(learner);
    return false;
}

void tm_learner_free(tm_learner *learner) {
    struct tm_workings *workings = learner->workings;
    if (workings) {
        free(workings->values);
        free(workings->next_values);
        free(workings->policy);
        free(workings->starts);
        tm_reach_free(&workings->reach);
    }
    free(workings);
    free(learner->curve);
    free(learner->values);
    free(learner->action_values);
    free(learner->actions);
    *learner = (tm_learner){0};
}

void tm_learner_run(tm_learner *learner, int32_t rounds) {
    bool plays = tm_method_plays(learner->lesson.method);
    int64_t most_work = plays ? TM_MOST_LEARNING_MOVES : TM_MOST_UPDATES;
    while (learner->status == TM_LEARNING && learner->rounds < rounds) {
        learner->rounds++;
        double point = plays ? tm_playing_round(learner) : tm_sweeping_round(learner);
        learner->curve[learner->rounds - 1] = point;
        if (learner->status == TM_LEARNING &&
            (learner->work >= most_work || learner->rounds == TM_MOST_ROUNDS)) {
            learner->status = learner->workings->diverges ? TM_VALUES_DIVERGE : TM_OUT_OF_WORK;
        }
    }
}

void tm_learner_conclude(tm_learner *learner) {
    if (tm_method_plays(learner->lesson.method)) {
        tm_act_greedily(learner);
    } else {
        tm_sweeping_conclude(learner);
    }
}

void tm_learner_policy(const tm_learner *learner, uint8_t *policy) {
    const tm_model *model = learner->model;
    for (size_t i = 0; i < tm_policy_size(&model->size); i++) {
        int32_t state = model->state_at[i];
        policy[i] = state == TM_NO_STATE ? TM_NO_ACTION : learner->actions[state];
    }
}
