// The stages of a turn: slip, meet the world, score, and tally. Only `tm_meet` reads the grid, so
// the later stages also serve those who follow recorded moves.
//
// A batch runs these tens of millions of times a second. So they are inline, and between wall and
// floor they take no branch, since no processor can foresee which of the two a learner will meet.
#ifndef TREASURE_MAZE_STAGES_H
#define TREASURE_MAZE_STAGES_H

#include <treasure_maze/progress.h>

#include "rules/tiles.h"

#define TM_STAGE static inline __attribute__((always_inline))

// An action and its luck, as a move that has no outcome yet.
TM_STAGE tm_move tm_slip(tm_action action, tm_luck luck) {
    return (tm_move)((unsigned)action | (unsigned)luck << TM_MOVE_LUCK_SHIFT);
}

// Completes a move with what lies in its way. Where `has_tiles` is known to be false, the compiler
// leaves all that concerns them out of this stage and the later ones.
TM_STAGE tm_move tm_meet(tm_move move, const tm_maze *world, const tm_rules *rules,
                         const tm_state *state, bool has_tiles) {
    const tm_grid *grid = &world->grid;
    tm_cell to = tm_move_aim(move, state->cell);
    size_t inside = -(size_t)tm_grid_contains(grid, to);
    size_t index = tm_grid_index(grid, to) & inside;
    unsigned tile = grid->cells[index] & inside;
    unsigned visited = state->marks && (state->marks[index] & TM_VISITED_BIT);
    if (!state->has_moved && !tm_grid_ways_out(grid, state->cell, state->has_key)) {
        return move | tm_move_of(TM_PLAYER_BLOCKED, 0);
    }
    if (has_tiles && tile > TM_OPEN) {
        return move | tm_enter_tile(grid, index, visited, rules, *state);
    }
    unsigned is_open = tile & 1;
    unsigned outcome = (is_open ^ 1) * TM_PLAYER_BUMPED | (is_open & visited) * TM_PLAYER_REVISITED;
    return move | tm_move_of(outcome, 0);
}

TM_STAGE tm_event tm_score(tm_move move, const tm_maze *world, const tm_rules *rules,
                           const tm_state *state) {
    const tm_rewards *pay = &rules->rewards;
    const tm_reward by_outcome[] = {pay->step, pay->revisit, pay->wall, 0};
    tm_outcome outcome = tm_move_outcome(move);
    tm_event event = {
        .move = move,
        .cell = tm_move_destination(move, state->cell, state->start),
        .has_key = state->has_key,
        .reward = by_outcome[outcome & 3],
    };
    if (tm_cell_equal(event.cell, world->target)) {
        event.reward = pay->treasure;
        event.ending = TM_END_TREASURE;
    } else if (outcome == TM_PLAYER_BLOCKED) {
        event.reward = tm_min_reward(&world->grid) - TM_REWARD_UNIT;
        event.ending = TM_END_BLOCKED;
    } else if (tm_move_detail(move) != 0) {
        event = tm_score_tile(event, rules);
    }
    return event;
}

// This is tm_step.
TM_STAGE tm_event tm_step_inline(const tm_maze *world, const tm_rules *rules, const tm_state *state,
                                 tm_action action, tm_luck luck, bool has_tiles) {
    tm_move move = tm_meet(tm_slip(action, luck), world, rules, state, has_tiles);
    return tm_score(move, world, rules, state);
}

TM_STAGE tm_state tm_state_of(const tm_progress *progress, const uint8_t *marks) {
    return (tm_state){progress->player, progress->start, progress->has_key, progress->steps > 0,
                      marks};
}

// Adds the player's turn to the episode, and applies the limits on reward and turns.
TM_STAGE void tm_tally(tm_progress *progress, const tm_event *event, tm_reward floor,
                       int32_t max_turns) {
    static const tm_mode modes[] = {TM_MODE_VALID, TM_MODE_VALID, TM_MODE_INVALID, TM_MODE_BLOCKED};
    progress->player = event->cell;
    progress->has_key = event->has_key;
    progress->slipped = tm_move_luck(event->move) != TM_NO_SLIP;
    progress->coins += tm_move_detail(event->move) == TM_COIN;
    progress->steps += tm_move_changes_cell(event->move);
    progress->turn++;
    progress->mode = modes[tm_move_outcome(event->move) & 3];
    progress->reward = event->reward;
    progress->total_reward += event->reward;
    if (event->ending != TM_END_NONE) {
        progress->ending = event->ending;
    } else if (progress->total_reward < floor) {
        progress->ending = TM_END_OUT_OF_REWARD;
    } else if (progress->turn >= max_turns) {
        progress->ending = TM_END_OUT_OF_TURNS;
    }
}

#endif
