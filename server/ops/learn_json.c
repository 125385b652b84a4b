#include "ops/learn_json.h"

#include "ops/json_output.h"

#include <treasure_maze/parameters.h>

static void put_states(struct buffer *out, const tm_model *model) {
    open_array(out, "states");
    for (const tm_model_state *at = model->states; at < model->states + model->count; at++) {
        open_array(out, NULL);
        put_int(out, NULL, at->cell.row);
        put_int(out, NULL, at->cell.col);
        put_bool(out, NULL, at->has_key);
        close_array(out);
    }
    close_array(out);
}

// Every action has the same chances in the same order, so `chances` keeps their text.
static void put_outcomes(struct buffer *out, const tm_model *model, int32_t state, tm_action action,
                         struct buffer chances[TM_MOST_TRANSITIONS]) {
    tm_transition outcomes[TM_MOST_TRANSITIONS];
    size_t count = tm_model_transitions(model, state, action, outcomes);
    open_array(out, NULL);
    for (size_t i = 0; i < count; i++) {
        if (chances[i].length == 0) {
            put_real(&chances[i], NULL, outcomes[i].chance);
        }
        open_array(out, NULL);
        buffer_append(out, chances[i].data, chances[i].length);
        put_int(out, NULL, outcomes[i].next);
        put_reward(out, NULL, tm_reward_of(outcomes[i].reward));
        put_bool(out, NULL, outcomes[i].terminated);
        close_array(out);
    }
    close_array(out);
}

void put_model_members(struct buffer *out, const tm_model *model) {
    char texts[TM_MOST_TRANSITIONS][32];
    struct buffer chances[] = {BUFFER_ON(texts[0]), BUFFER_ON(texts[1]), BUFFER_ON(texts[2])};
    put_states(out, model);
    put_int(out, "start", model->start);
    put_bool(out, "exact", model->exact);
    open_array(out, "transitions");
    for (int32_t state = 0; state < model->count; state++) {
        open_array(out, NULL);
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            put_outcomes(out, model, state, action, chances);
        }
        close_array(out);
    }
    close_array(out);
}

static void put_number(struct buffer *out, double value, bool brief) {
    if (brief) {
        put_reward(out, NULL, tm_reward_of(value));
    } else {
        buffer_printf(out, "%.9g,", value);
    }
}

// The state on a cell if an action is taken there, and otherwise TM_NO_STATE.
static int32_t acting_state(const tm_model *model, tm_cell cell, bool has_key) {
    int32_t state = model->state_at[tm_policy_index(&model->size, cell, has_key)];
    return state != TM_NO_STATE && model->states[state].ending == TM_END_NONE ? state : TM_NO_STATE;
}

// Numbers by state: one each, or a list of several.
struct numbers {
    const double *items;
    size_t each;
    bool brief;
};

static void put_numbers_of(struct buffer *out, struct numbers numbers, int32_t state) {
    if (state == TM_NO_STATE) {
        put_null(out, NULL);
    } else if (numbers.each == 1) {
        put_number(out, numbers.items[state], numbers.brief);
    } else {
        open_array(out, NULL);
        for (size_t i = 0; i < numbers.each; i++) {
            put_number(out, numbers.items[(size_t)state * numbers.each + i], numbers.brief);
        }
        close_array(out);
    }
}

static void put_number_rows(struct buffer *out, const char *key, const tm_model *model,
                            bool has_key, struct numbers numbers) {
    open_array(out, key);
    for (tm_cell cell = {0, 0}; cell.row < model->size.rows; cell.row++) {
        open_array(out, NULL);
        for (cell.col = 0; cell.col < model->size.cols; cell.col++) {
            put_numbers_of(out, numbers, acting_state(model, cell, has_key));
        }
        close_array(out);
    }
    close_array(out);
}

static char policy_symbol(const tm_maze *maze, const tm_learner *learner, tm_cell cell,
                          bool has_key) {
    int32_t state = acting_state(learner->model, cell, has_key);
    if (state != TM_NO_STATE) {
        return "LURD"[learner->actions[state]];
    }
    bool is_target = tm_cell_equal(cell, maze->target);
    return tm_tile_symbol(is_target ? TM_TREASURE : tm_grid_tile(&maze->grid, cell));
}

static void put_grids(struct buffer *out, const tm_maze *maze, const tm_learner *learner,
                      bool has_key, struct policy_form form) {
    char symbols[TM_MAX_SIDE + 1] = "";
    open_array(out, "policy");
    for (tm_cell cell = {0, 0}; cell.row < maze->grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < maze->grid.cols; cell.col++) {
            symbols[cell.col] = policy_symbol(maze, learner, cell, has_key);
        }
        put_word(out, NULL, symbols);
    }
    close_array(out);
    put_number_rows(out, "values", learner->model, has_key,
                    (struct numbers){learner->values, 1, form.brief});
    if (form.action_values) {
        put_number_rows(
            out, "actionValues", learner->model, has_key,
            (struct numbers){(const double *)learner->action_values, TM_ACTION_COUNT, form.brief});
    }
}

void put_policy_members(struct buffer *out, const tm_maze *maze, const tm_learner *learner,
                        struct policy_form form) {
    put_grids(out, maze, learner, false, form);
    if (learner->model->has_key) {
        open_object(out, "withKey");
        put_grids(out, maze, learner, true, form);
        close_object(out);
    } else {
        put_null(out, "withKey");
    }
}

void put_curve(struct buffer *out, const tm_learner *learner) {
    open_array(out, "curve");
    for (int32_t round = 0; round < learner->rounds; round++) {
        put_number(out, learner->curve[round], tm_method_plays(learner->lesson.method));
    }
    close_array(out);
}

void put_chance_members(struct buffer *out, const tm_model *model, const double *chances) {
    struct numbers numbers = {chances, 1, false};
    put_number_rows(out, "winChance", model, false, numbers);
    if (model->has_key) {
        open_object(out, "withKey");
        put_number_rows(out, "winChance", model, true, numbers);
        close_object(out);
    } else {
        put_null(out, "withKey");
    }
}
