#include <treasure_maze/progress.h>

const char *const tm_difficulty_names[] = {"easy", "medium", "hard", NULL};
const char *const tm_mode_names[] = {"start", "valid", "invalid", "blocked", NULL};
const char *const tm_status_names[] = {"not_over", "win", "lose", NULL};
const char *const tm_ending_names[] = {
    "", "treasure", "blocked", "agent_won", "out_of_reward", "out_of_turns", NULL,
};

enum { TURNS_PER_CELL = 16, TURNS_ALWAYS_ALLOWED = 1000000 };

static int32_t default_turns(const tm_grid *grid) {
    return TURNS_PER_CELL * grid->rows * grid->cols;
}

tm_rules tm_default_rules(const tm_grid *grid) {
    return (tm_rules){
        .rewards = {.treasure = TM_REWARD_UNIT, .wall = -7500, .revisit = -2500, .step = -400},
        .max_turns = default_turns(grid),
        .sight = TM_NO_FOG,
        .difficulty = TM_MEDIUM,
    };
}

int32_t tm_turn_limit(const tm_grid *grid) {
    int32_t turns = default_turns(grid);
    return turns > TURNS_ALWAYS_ALLOWED ? turns : TURNS_ALWAYS_ALLOWED;
}

tm_reward tm_min_reward(const tm_grid *grid) {
    return -(tm_reward)tm_grid_size(grid) * (TM_REWARD_UNIT / 2);
}

tm_progress tm_progress_begin(tm_cell start) {
    return (tm_progress){
        .player = start,
        .agent = {.position = start, .in_view = true, .last_move_in_view = true},
    };
}

static tm_mode mode_after(tm_outcome outcome) {
    if (outcome == TM_PLAYER_BLOCKED) {
        return TM_MODE_BLOCKED;
    }
    return outcome == TM_PLAYER_BUMPED ? TM_MODE_INVALID : TM_MODE_VALID;
}

static tm_reward reward_for(tm_outcome outcome, tm_cell player, const tm_maze *maze,
                            const tm_rewards *rewards) {
    if (tm_cell_equal(player, maze->target)) {
        return rewards->treasure;
    }
    if (outcome == TM_PLAYER_BLOCKED) {
        return tm_min_reward(&maze->grid) - TM_REWARD_UNIT;
    }
    if (outcome == TM_PLAYER_BUMPED) {
        return rewards->wall;
    }
    return outcome == TM_PLAYER_REVISITED ? rewards->revisit : rewards->step;
}

static tm_ending players_ending(const tm_progress *progress, const tm_maze *maze,
                                const tm_rules *rules) {
    if (tm_cell_equal(progress->player, maze->target)) {
        return TM_END_TREASURE;
    }
    if (progress->mode == TM_MODE_BLOCKED) {
        return TM_END_BLOCKED;
    }
    if (progress->total_reward < tm_min_reward(&maze->grid)) {
        return TM_END_OUT_OF_REWARD;
    }
    return progress->turn >= rules->max_turns ? TM_END_OUT_OF_TURNS : TM_END_NONE;
}

static void apply_players(tm_progress *progress, const tm_maze *maze, const tm_rules *rules,
                          tm_move move) {
    tm_outcome outcome = tm_move_outcome(move);
    if (tm_move_changes_cell(move)) {
        progress->player = tm_cell_step(progress->player, tm_move_action(move));
        progress->steps++;
    }
    progress->turn++;
    progress->mode = mode_after(outcome);
    progress->reward = reward_for(outcome, progress->player, maze, &rules->rewards);
    progress->total_reward += progress->reward;
    progress->ending = players_ending(progress, maze, rules);
}

static void apply_agents(tm_progress *progress, const tm_maze *maze, tm_move move) {
    tm_agent_progress *agent = &progress->agent;
    if (tm_move_changes_cell(move)) {
        agent->position = tm_cell_step(agent->position, tm_move_action(move));
        agent->steps++;
    }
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
    } else {
        apply_players(progress, maze, rules, move);
    }
    progress->agent.in_view = move & TM_MOVE_AGENT_IN_VIEW;
}

tm_status tm_ending_status(tm_ending ending) {
    if (ending == TM_END_NONE) {
        return TM_NOT_OVER;
    }
    return ending == TM_END_TREASURE ? TM_WIN : TM_LOSE;
}

bool tm_ending_terminated(tm_ending ending) {
    return ending != TM_END_NONE && !tm_ending_truncated(ending);
}

bool tm_ending_truncated(tm_ending ending) {
    return ending == TM_END_OUT_OF_REWARD || ending == TM_END_OUT_OF_TURNS;
}
