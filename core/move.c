#include "move.h"

#include <treasure_maze/agent.h>

#include "sight.h"

static tm_move record(TreasureMaze *game, tm_move move, tm_cell agent) {
    if (!tm_is_fogged(game) || tm_is_marked(game, agent, TM_PLAYER_SAW)) {
        move |= TM_MOVE_AGENT_IN_VIEW;
    }
    tm_progress_apply(&game->progress, &game->maze, &game->rules, move);
    return move;
}

static tm_outcome players_outcome(const TreasureMaze *game, tm_cell from, tm_cell to) {
    const tm_grid *grid = &game->maze.grid;
    if (tm_grid_is_open(grid, to)) {
        return tm_is_marked(game, to, TM_PLAYER_VISITED) ? TM_PLAYER_REVISITED : TM_PLAYER_STEPPED;
    }
    bool has_way_out = game->progress.steps > 0 || tm_grid_valid_actions(grid, from);
    return has_way_out ? TM_PLAYER_BUMPED : TM_PLAYER_BLOCKED;
}

tm_move tm_game_act(TreasureMaze *game, tm_action action) {
    tm_cell from = game->progress.player;
    tm_cell to = tm_cell_step(from, action);
    tm_set_mark(game, from, TM_PLAYER_VISITED);
    tm_outcome outcome = players_outcome(game, from, to);
    if (tm_is_fogged(game) && outcome == TM_PLAYER_STEPPED) {
        tm_sight_advance(game, TM_PLAYER_SAW, to, action);
    }
    return record(game, tm_move_of(outcome, action), game->progress.agent.position);
}

tm_move tm_play_agents_move(TreasureMaze *game, tm_move move) {
    tm_cell cell = game->progress.agent.position;
    if (tm_move_changes_cell(move)) {
        cell = tm_cell_step(cell, tm_move_action(move));
    }
    if (!tm_is_marked(game, cell, TM_AGENT_VISITED)) {
        tm_set_mark(game, cell, TM_AGENT_VISITED);
        move |= TM_MOVE_EXTENDS_TRAIL;
        if (tm_is_fogged(game)) {
            tm_sight_advance(game, TM_AGENT_SAW, cell, tm_move_action(move));
        }
    }
    return record(game, move, cell);
}

static bool agent_can_make(const TreasureMaze *game, tm_move move) {
    if (tm_agent_gave_up(game)) {
        return false;
    }
    tm_action action = tm_move_action(move);
    if (!tm_move_changes_cell(move)) {
        return action == 0;
    }
    return tm_grid_is_open(&game->maze.grid, tm_cell_step(game->progress.agent.position, action));
}

bool tm_game_replay(TreasureMaze *game, tm_move move) {
    if (game->progress.ending != TM_END_NONE) {
        return false;
    }
    if (!tm_move_is_agents(move)) {
        return tm_game_act(game, tm_move_action(move)) == move;
    }
    tm_move bare = tm_move_of(tm_move_outcome(move), tm_move_action(move));
    return agent_can_make(game, bare) && tm_play_agents_move(game, bare) == move;
}
