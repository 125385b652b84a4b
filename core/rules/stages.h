// The stages of a turn: slip, meet the world, score, and tally. They are inline because a batch
// runs them tens of millions of times a second. Only `tm_meet` reads the grid, so the later stages
// also serve those who follow recorded moves.
#ifndef TREASURE_MAZE_STAGES_H
#define TREASURE_MAZE_STAGES_H

#include <treasure_maze/progress.h>

static inline tm_move tm_with_detail(tm_move move, unsigned detail) {
    return (tm_move)(move | detail << TM_MOVE_DETAIL_SHIFT);
}

static inline tm_move tm_with_outcome(tm_move move, tm_outcome outcome) {
    return move | tm_move_of(outcome, 0);
}

// An action and its luck, as a move that has no outcome yet.
static inline tm_move tm_slip(tm_action action, tm_luck luck) {
    return (tm_move)((unsigned)action | (unsigned)luck << TM_MOVE_LUCK_SHIFT);
}

// The whole of tm_meet, for any tile and for a player who may be walled in.
tm_move tm_meet_any_tile(tm_move move, const tm_maze *world, const tm_rules *rules, tm_state state);

static inline bool tm_was_visited(const tm_state *state, size_t index) {
    return state->marks && (state->marks[index] & TM_VISITED_BIT);
}

// Completes a move with what lies in its way. Between wall and floor it takes no branch, since no
// processor can foresee which of the two a learner will meet.
static inline tm_move tm_meet(tm_move move, const tm_maze *world, const tm_rules *rules,
                              const tm_state *state) {
    const tm_grid *grid = &world->grid;
    tm_cell to = tm_move_aim(move, state->cell);
    size_t inside = -(size_t)tm_grid_contains(grid, to);
    size_t index = tm_grid_index(grid, to) & inside;
    unsigned tile = grid->cells[index] & inside;
    if (tile > TM_OPEN || !state->has_moved) {
        return tm_meet_any_tile(move, world, rules, *state);
    }
    unsigned outcome = (tile ^ TM_OPEN) * TM_PLAYER_BUMPED +
                       (tile & tm_was_visited(state, index)) * TM_PLAYER_REVISITED;
    return tm_with_outcome(move, outcome);
}

// Corrects the event of a move that is blocked or has a detail.
tm_event tm_score_rare_move(tm_event event, const tm_maze *world, const tm_rules *rules);

static inline tm_event tm_score(tm_move move, const tm_maze *world, const tm_rules *rules,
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
    } else if (tm_move_detail(move) != 0 || outcome == TM_PLAYER_BLOCKED) {
        event = tm_score_rare_move(event, world, rules);
    }
    return event;
}

// This is tm_step.
static inline tm_event tm_step_inline(const tm_maze *world, const tm_rules *rules,
                                      const tm_state *state, tm_action action, tm_luck luck) {
    return tm_score(tm_meet(tm_slip(action, luck), world, rules, state), world, rules, state);
}

static inline tm_state tm_state_of(const tm_progress *progress, const uint8_t *marks) {
    return (tm_state){progress->player, progress->start, progress->has_key, progress->steps > 0,
                      marks};
}

// Adds the player's turn to the episode, and applies the limits on reward and turns.
static inline void tm_tally(tm_progress *progress, const tm_event *event, tm_reward floor,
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
