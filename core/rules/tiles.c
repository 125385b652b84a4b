#include "rules/tiles.h"

static tm_move entering(bool again, size_t detail) {
    return tm_move_with_detail(tm_move_of(again ? TM_PLAYER_REVISITED : TM_PLAYER_STEPPED, 0),
                               (unsigned)detail);
}

tm_move tm_enter_tile(const tm_grid *grid, size_t index, bool visited, const tm_rules *rules,
                      tm_state state) {
    switch (grid->cells[index]) {
    case TM_MUD:
        return entering(visited, TM_MUD);
    case TM_PIT:
        return entering(rules->on_pit == TM_PIT_RESTARTS, TM_PIT);
    case TM_COIN:
        return entering(visited, visited || !state.marks ? 0 : TM_COIN);
    case TM_KEY:
        return entering(visited, state.has_key ? 0 : TM_KEY);
    case TM_DOOR:
        return state.has_key ? entering(visited, 0) : tm_move_of(TM_PLAYER_BUMPED, 0);
    default:
        return entering(false, TM_DETAIL_FIRST_CHEST +
                                   tm_grid_count(grid, TM_CHEST, index) % TM_MAX_CHESTS);
    }
}

tm_event tm_score_tile(tm_event event, const tm_rules *rules) {
    unsigned detail = tm_move_detail(event.move);
    switch (detail) {
    case TM_MUD:
        event.reward = rules->rewards.mud;
        break;
    case TM_PIT:
        event.reward = rules->rewards.pit;
        event.ending = tm_move_restarts(event.move) ? TM_END_NONE : TM_END_PIT;
        break;
    case TM_COIN:
        event.reward += rules->rewards.coin;
        break;
    case TM_KEY:
        event.has_key = true;
        break;
    default:
        event.reward = rules->chest_rewards[(detail - TM_DETAIL_FIRST_CHEST) % TM_MAX_CHESTS];
        event.ending = TM_END_CHEST;
    }
    return event;
}
