#include <treasure_maze/progress.h>

#include "rules/stages.h"

const char *const tm_mode_names[] = {"start", "valid", "invalid", "blocked", NULL};
const char *const tm_status_names[] = {"not_over", "win", "lose", NULL};
const char *const tm_ending_names[] = {
    "",    "treasure", "blocked",  "agent_won", "out_of_reward", "out_of_turns",
    "pit", "chest",    "resigned", NULL,
};

tm_progress tm_progress_begin(tm_cell start) {
    return (tm_progress){
        .player = start,
        .start = start,
        .agent = {.position = start, .in_view = true, .last_move_in_view = true},
    };
}

static void apply_players(tm_progress *progress, const tm_maze *maze, const tm_rules *rules,
                          tm_move move) {
    tm_state state = tm_state_of(progress, NULL);
    tm_event event = tm_score(move, maze, rules, &state);
    tm_tally(progress, &event, tm_rules_floor(rules, &maze->grid), rules->max_turns);
}

static void apply_agents(tm_progress *progress, const tm_maze *maze, tm_move move) {
    tm_agent_progress *agent = &progress->agent;
    agent->position = tm_move_destination(move, agent->position, progress->start);
    agent->steps += tm_move_changes_cell(move);
    agent->turn++;
    agent->last_move = move;
    agent->last_move_in_view = agent->in_view && (move & TM_MOVE_AGENT_IN_VIEW);
    if (tm_cell_equal(agent->position, maze->target)) {
        progress->ending = TM_END_AGENT_WON;
    }
}

void tm_progress_apply(tm_progress *progress, const tm_maze *maze, const tm_rules *rules,
                       tm_move move) {
    if (tm_move_is_agents(move)) {
        apply_agents(progress, maze, move);
    } else if (tm_move_is_resignation(move)) {
        progress->ending = TM_END_RESIGNED;
    } else {
        apply_players(progress, maze, rules, move);
    }
    progress->agent.in_view = move & TM_MOVE_AGENT_IN_VIEW;
}

tm_status tm_ending_status(tm_ending ending) {
    if (ending == TM_END_NONE) {
        return TM_NOT_OVER;
    }
    return ending == TM_END_TREASURE || ending == TM_END_CHEST ? TM_WIN : TM_LOSE;
}
