// The step, and what each tile does in it.
#include "rules/stages.h"

tm_move tm_meet_any_tile(tm_move move, const tm_maze *world, const tm_rules *rules,
                         tm_state state) {
    const tm_grid *grid = &world->grid;
    tm_cell to = tm_move_aim(move, state.cell);
    if (tm_tile_blocks(tm_grid_tile(grid, to), state.has_key)) {
        bool has_way_out = state.has_moved || tm_grid_ways_out(grid, state.cell, state.has_key);
        return tm_with_outcome(move, has_way_out ? TM_PLAYER_BUMPED : TM_PLAYER_BLOCKED);
    }
    size_t index = tm_grid_index(grid, to);
    bool again = tm_was_visited(&state, index);
    unsigned detail = 0;
    switch (grid->cells[index]) {
    case TM_MUD:
        detail = TM_MUD;
        break;
    case TM_PIT:
        detail = TM_PIT;
        again = rules->on_pit == TM_PIT_RESTARTS;
        break;
    case TM_COIN:
        detail = again || !state.marks ? 0 : TM_COIN;
        break;
    case TM_KEY:
        detail = state.has_key ? 0 : TM_KEY;
        break;
    case TM_CHEST:
        detail = TM_DETAIL_FIRST_CHEST + tm_grid_count(grid, TM_CHEST, index) % TM_MAX_CHESTS;
        break;
    default:
        break;
    }
    move = tm_with_outcome(move, again ? TM_PLAYER_REVISITED : TM_PLAYER_STEPPED);
    return tm_with_detail(move, detail);
}

tm_event tm_score_rare_move(tm_event event, const tm_maze *world, const tm_rules *rules) {
    unsigned detail = tm_move_detail(event.move);
    if (tm_move_outcome(event.move) == TM_PLAYER_BLOCKED) {
        event.reward = tm_min_reward(&world->grid) - TM_REWARD_UNIT;
        event.ending = TM_END_BLOCKED;
    } else if (detail >= TM_DETAIL_FIRST_CHEST) {
        event.reward = rules->chest_rewards[(detail - TM_DETAIL_FIRST_CHEST) % TM_MAX_CHESTS];
        event.ending = TM_END_CHEST;
    } else if (detail == TM_MUD) {
        event.reward = rules->rewards.mud;
    } else if (detail == TM_PIT) {
        event.reward = rules->rewards.pit;
        event.ending = tm_move_restarts(event.move) ? TM_END_NONE : TM_END_PIT;
    } else if (detail == TM_COIN) {
        event.reward += rules->rewards.coin;
    } else if (detail == TM_KEY) {
        event.has_key = true;
    }
    return event;
}

tm_event tm_step(const tm_maze *world, const tm_rules *rules, const tm_state *state,
                 tm_action action, tm_luck luck) {
    return tm_step_inline(world, rules, state, action, luck);
}
