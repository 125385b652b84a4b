// Finding a policy for a model, and judging one. The same input gives the same bits on every
// machine that has IEEE 754 doubles.
#ifndef TREASURE_MAZE_LEARN_H
#define TREASURE_MAZE_LEARN_H

#include <treasure_maze/model.h>

typedef enum { TM_VALUE_ITERATION, TM_POLICY_ITERATION, TM_Q_LEARNING, TM_SARSA } tm_method;

// The API's word for each, then NULL.
extern const char *const tm_method_names[];

// Whether it learns by playing episodes, rather than by sweeping the model.
static inline bool tm_method_plays(tm_method method) {
    return method >= TM_Q_LEARNING;
}

// The bounds on one run. A round is a sweep, an improvement of the policy, or an episode. An
// evaluation may make as many updates as a learner may make moves.
enum { TM_MOST_ROUNDS = 100000, TM_MOST_UPDATES = 400000000, TM_MOST_LEARNING_MOVES = 50000000 };

typedef struct {
    tm_method method;
    double discount;
    // The rest are for the methods that play.
    int32_t episodes;
    double alpha;   // how far each update moves a value
    double epsilon; // the chance of a random action
    uint64_t seed;
    bool random_starts;
} tm_lesson;

tm_lesson tm_default_lesson(tm_method method);

typedef enum {
    TM_LEARNING,
    TM_LEARNED,       // the values have converged, or every episode has been played
    TM_OUT_OF_WORK,   // a bound came first
    TM_VALUES_DIVERGE // with no discount, some total is endless
} tm_learner_status;

// Read the fields freely. Those that are arrays have an item for each state.
typedef struct {
    const tm_model *model;
    tm_lesson lesson;
    tm_learner_status status;
    int32_t rounds;
    int64_t work;  // in updates or moves
    double *curve; // for each round, the episode's return or the greatest change in a value
    // These three are as tm_learner_conclude last left them.
    double *values;
    double (*action_values)[TM_ACTION_COUNT];
    uint8_t *actions; // TM_NO_ACTION where the game is over
    struct tm_workings *workings;
} tm_learner;

// The model must outlast the learner. False if memory runs out.
bool tm_learner_init(tm_learner *learner, const tm_model *model, const tm_lesson *lesson);
// Leaves the learner zeroed, and accepts a zeroed one.
void tm_learner_free(tm_learner *learner);
// Learns until it has done so many rounds in all, or its status is no longer TM_LEARNING.
void tm_learner_run(tm_learner *learner, int32_t rounds);
// Works out the values and the best actions so far. That changes nothing that it learns later.
void tm_learner_conclude(tm_learner *learner);

// Writes the concluded actions in the form of policy.h.
void tm_learner_policy(const tm_learner *learner, uint8_t *policy);

typedef struct {
    double *win_chances; // for each state, with no limit on turns
    int32_t free_cells;
    int32_t wins;   // the free cells from which it is sure to win, which is exact
    bool converged; // if not, the bound on updates came first, and chances may be too low
} tm_evaluation;

// Judges a policy in the form of policy.h. Where it has no action, the player stays for ever. On
// success the caller frees `win_chances`. False if memory runs out.
bool tm_evaluate(tm_evaluation *evaluation, const tm_model *model, const uint8_t *policy);

#endif
