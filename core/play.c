// The one path by which a move changes a game.
#include "play.h"

#include <treasure_maze/agent.h>

#include "rng.h"
#include "rules/stages.h"
#include "sight.h"

static tm_move view_flag(const TreasureMaze *game, tm_cell agent) {
    bool in_view = !tm_is_fogged(game) || tm_is_marked(game, agent, TM_PLAYER_SAW);
    return in_view ? TM_MOVE_AGENT_IN_VIEW : 0;
}

// The draw depends on the episode's seed and the turn alone, so a restored game slips as it would.
static tm_luck draw_luck(const TreasureMaze *game) {
    tm_rng rng = tm_rng_for(game->episode_seed, TM_RNG_SLIP, (uint64_t)game->progress.turn);
    return tm_luck_from_bits(&game->rules, tm_rng_next(&rng));
}

TM_STAGE tm_move act(TreasureMaze *game, tm_action action, tm_luck luck, bool has_tiles) {
    tm_progress *progress = &game->progress;
    const tm_rules *rules = &game->rules;
    tm_state state = tm_state_of(progress, game->marks);
    tm_event event = tm_step_inline(&game->maze, rules, &state, action, luck, has_tiles);
    tm_tally(progress, &event, rules->min_reward, rules->max_turns);
    tm_set_mark(game, state.cell, TM_PLAYER_VISITED);
    if (tm_is_fogged(game) && tm_move_outcome(event.move) == TM_PLAYER_STEPPED) {
        tm_sight_advance(game, TM_PLAYER_SAW, event.cell, tm_move_heading(event.move));
    }
    // What has been seen stays so, and the agent has not moved.
    if (!progress->agent.in_view) {
        progress->agent.in_view = view_flag(game, progress->agent.position);
    }
    return event.move | progress->agent.in_view * TM_MOVE_AGENT_IN_VIEW;
}

__attribute__((noinline)) static tm_move act_in_any_world(TreasureMaze *game, tm_action action) {
    return act(game, action, game->rules.slip > 0 ? draw_luck(game) : TM_NO_SLIP, true);
}

// The rules are written once and compiled twice, so that a plain game pays nothing for the others.
tm_move tm_game_act(TreasureMaze *game, tm_action action) {
    if (game->has_tiles || game->rules.slip > 0 || game->progress.steps <= 0) {
        return act_in_any_world(game, action);
    }
    return act(game, action % TM_ACTION_COUNT, TM_NO_SLIP, false);
}

tm_move tm_game_resign(TreasureMaze *game) {
    tm_move move = tm_move_with_detail(tm_move_of(TM_PLAYER_BLOCKED, 0), TM_DETAIL_RESIGNED) |
                   view_flag(game, game->progress.agent.position);
    tm_progress_apply(&game->progress, &game->maze, &game->rules, move);
    return move;
}

unsigned tm_game_valid_actions(const TreasureMaze *game) {
    return tm_grid_ways_out(&game->maze.grid, game->progress.player, game->progress.has_key);
}

unsigned tm_agents_ways(const TreasureMaze *game) {
    unsigned actions = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_cell next = tm_cell_step(game->progress.agent.position, action);
        tm_tile tile = tm_grid_tile(&game->maze.grid, next);
        actions |= (unsigned)tm_tile_is_safe(tile, game->agent_has_key) << action;
    }
    return actions;
}

tm_move tm_play_agents_move(TreasureMaze *game, tm_move move) {
    tm_cell cell = tm_move_destination(move, game->progress.agent.position, game->episode_start);
    if (!tm_is_marked(game, cell, TM_AGENT_VISITED)) {
        tm_set_mark(game, cell, TM_AGENT_VISITED);
        game->agent_has_key |= tm_grid_tile(&game->maze.grid, cell) == TM_KEY;
        move |= TM_MOVE_EXTENDS_TRAIL;
        if (tm_is_fogged(game)) {
            tm_sight_advance(game, TM_AGENT_SAW, cell, tm_move_action(move));
        }
    }
    move |= view_flag(game, cell);
    tm_progress_apply(&game->progress, &game->maze, &game->rules, move);
    return move;
}

static bool agent_can_make(const TreasureMaze *game, tm_move move) {
    if (tm_agent_gave_up(game)) {
        return false;
    }
    tm_action action = tm_move_action(move);
    return tm_move_changes_cell(move) ? tm_agents_ways(game) >> action & 1 : action == 0;
}

bool tm_game_replay(TreasureMaze *game, tm_move move) {
    if (game->progress.ending != TM_END_NONE) {
        return false;
    }
    if (tm_move_is_resignation(move)) {
        return tm_game_resign(game) == move;
    }
    if (!tm_move_is_agents(move)) {
        return tm_game_act(game, tm_move_action(move)) == move;
    }
    tm_move bare = tm_move_of(tm_move_outcome(move), tm_move_action(move));
    return agent_can_make(game, bare) && tm_play_agents_move(game, bare) == move;
}
