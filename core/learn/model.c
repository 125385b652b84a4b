#include <treasure_maze/model.h>

#include <stdlib.h>

#include "learn/graph.h"

static bool can_be_on(tm_tile tile, bool has_key, const tm_rules *rules) {
    return !tm_tile_blocks(tile, has_key) && (tile != TM_KEY || has_key) &&
           (tile != TM_PIT || rules->on_pit == TM_PIT_LOSES);
}

static tm_model_state state_of(const tm_maze *maze, tm_cell cell, bool has_key) {
    tm_tile tile = tm_grid_tile(&maze->grid, cell);
    tm_model_state state = {cell, has_key, !has_key && tm_maze_is_free(maze, cell), TM_END_NONE};
    if (tm_cell_equal(cell, maze->target)) {
        state.ending = TM_END_TREASURE;
    } else if (tile == TM_CHEST || tile == TM_PIT) {
        state.ending = tile == TM_CHEST ? TM_END_CHEST : TM_END_PIT;
    }
    return state;
}

static int32_t state_at(const tm_model *model, tm_cell cell, bool has_key) {
    return model->state_at[tm_policy_index(&model->size, cell, has_key)];
}

static void number_states(tm_model *model, const tm_grid *grid, bool has_key) {
    int32_t *states = model->state_at + tm_policy_index(grid, (tm_cell){0, 0}, has_key);
    for (size_t i = 0; i < tm_grid_size(grid); i++) {
        bool exists =
            (model->has_key || !has_key) && can_be_on(grid->cells[i], has_key, &model->rules);
        states[i] = exists ? model->count++ : TM_NO_STATE;
    }
}

static void explore(tm_model *model, const tm_maze *maze, tm_cell cell, bool has_key) {
    int32_t state = state_at(model, cell, has_key);
    if (state == TM_NO_STATE) {
        return;
    }
    model->states[state] = state_of(maze, cell, has_key);
    tm_state player = {.cell = cell, .start = maze->start, .has_key = has_key};
    for (tm_action heading = TM_LEFT; heading <= TM_DOWN; heading++) {
        tm_edge edge = {0, state, model->count};
        if (model->states[state].ending == TM_END_NONE) {
            tm_event event = tm_step(maze, &model->rules, &player, heading, TM_NO_SLIP);
            edge.reward = (double)event.reward / TM_REWARD_UNIT;
            edge.next = state_at(model, event.cell, event.has_key);
            edge.onward = event.ending == TM_END_NONE ? edge.next : model->count;
        }
        model->edges[state][heading] = edge;
        model->first_entry[edge.next]++;
    }
}

// Turns each state's count of entries into where they end, and fills them in from there.
static void list_entries(tm_model *model) {
    for (int32_t state = 1; state <= model->count; state++) {
        model->first_entry[state] += model->first_entry[state - 1];
    }
    for (int32_t edge = model->count * TM_ACTION_COUNT - 1; edge >= 0; edge--) {
        int32_t next = model->edges[edge / TM_ACTION_COUNT][edge % TM_ACTION_COUNT].next;
        model->entries[--model->first_entry[next]] = edge;
    }
}

static bool reserve_states(tm_model *model) {
    size_t room = (size_t)model->count + 1;
    model->states = malloc(room * sizeof *model->states);
    model->edges = calloc(room, sizeof *model->edges);
    model->first_entry = calloc(room, sizeof *model->first_entry);
    model->entries = malloc(room * TM_ACTION_COUNT * sizeof *model->entries);
    return model->states && model->edges && model->first_entry && model->entries;
}

bool tm_model_init(tm_model *model, const tm_maze *maze, const tm_rules *rules) {
    const tm_grid *grid = &maze->grid;
    tm_cell found;
    *model = (tm_model){{grid->rows, grid->cols, NULL}, .rules = *rules};
    model->has_key = tm_grid_find(grid, TM_KEY, &found);
    model->exact = rules->rewards.revisit == rules->rewards.step &&
                   (rules->rewards.coin == 0 || !tm_grid_find(grid, TM_COIN, &found));
    model->state_at = calloc(tm_policy_size(grid), sizeof *model->state_at);
    if (model->state_at) {
        number_states(model, grid, false);
        number_states(model, grid, true);
    }
    if (!model->state_at || !reserve_states(model)) {
        tm_model_free(model);
        return false;
    }
    for (tm_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            explore(model, maze, cell, false);
            explore(model, maze, cell, true);
        }
    }
    list_entries(model);
    model->start = state_at(model, maze->start, false);
    return true;
}

void tm_model_free(tm_model *model) {
    free(model->states);
    free(model->state_at);
    free(model->edges);
    free(model->first_entry);
    free(model->entries);
    *model = (tm_model){0};
}

size_t tm_model_transitions(const tm_model *model, int32_t state, tm_action action,
                            tm_transition transitions[TM_MOST_TRANSITIONS]) {
    static const tm_luck lucks[] = {TM_SLIP_ANTICLOCKWISE, TM_NO_SLIP, TM_SLIP_CLOCKWISE};
    size_t count = 0;
    for (int i = 0; i < TM_MOST_TRANSITIONS && model->states[state].ending == TM_END_NONE; i++) {
        tm_edge edge = model->edges[state][tm_action_turn(action, lucks[i])];
        double chance = tm_luck_chance(&model->rules, lucks[i]);
        if (chance > 0) {
            transitions[count++] =
                (tm_transition){chance, edge.next, edge.reward, edge.onward == model->count};
        }
    }
    return count;
}
