// Models, policies and evaluations as JSON.
#ifndef OPS_LEARN_JSON_H
#define OPS_LEARN_JSON_H

#include "base/buffer.h"

#include <treasure_maze/learn.h>

// About the most that these take: an outcome in a model; a number; and a cell of a policy's grids.
enum { OUTCOME_BYTES = 44, NUMBER_BYTES = 17, POLICY_CELL_BYTES = NUMBER_BYTES + 1 };

void put_model_members(struct buffer *out, const tm_model *model);

struct policy_form {
    bool action_values;
    bool brief; // four decimals, rather than nine digits
};

// policy, values, actionValues and withKey, from a learner that has concluded.
void put_policy_members(struct buffer *out, const tm_maze *maze, const tm_learner *learner,
                        struct policy_form form);
void put_curve(struct buffer *out, const tm_learner *learner);

// winChance and withKey.
void put_chance_members(struct buffer *out, const tm_model *model, const double *chances);

#endif
