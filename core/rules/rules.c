// The defaults and limits that depend on the size of the maze.
#include <treasure_maze/parameters.h>

const char *const tm_difficulty_names[] = {"easy", "medium", "hard", NULL};
const char *const tm_pit_rule_names[] = {"lose", "restart", NULL};

enum { TURNS_PER_CELL = 16, TURNS_ALWAYS_ALLOWED = 1000000 };

int32_t tm_default_turns(const tm_grid *grid) {
    return TURNS_PER_CELL * grid->rows * grid->cols;
}

tm_rules tm_default_rules(const tm_grid *grid) {
    tm_rules rules = tm_usual_spec().rules;
    rules.max_turns = tm_default_turns(grid);
    return rules;
}

int32_t tm_turn_limit(const tm_grid *grid) {
    int32_t turns = tm_default_turns(grid);
    return turns > TURNS_ALWAYS_ALLOWED ? turns : TURNS_ALWAYS_ALLOWED;
}

tm_reward tm_min_reward(const tm_grid *grid) {
    return -(tm_reward)tm_grid_size(grid) * (TM_REWARD_UNIT / 2);
}

tm_reward tm_rules_floor(const tm_rules *rules, const tm_grid *grid) {
    if (rules->has_min_reward) {
        return rules->min_reward;
    }
    const tm_rewards *own = &rules->rewards;
    const struct {
        tm_reward penalty;
        tm_parameter_id id;
    } penalties[] = {
        {own->step, TM_PARAM_STEP_REWARD},
        {own->revisit, TM_PARAM_REVISIT_REWARD},
        {own->wall, TM_PARAM_WALL_REWARD},
        {own->mud, TM_PARAM_MUD_REWARD},
        {rules->on_pit == TM_PIT_RESTARTS ? own->pit : 0, TM_PARAM_PIT_REWARD},
    };
    tm_reward floor = tm_min_reward(grid);
    for (size_t i = 0; i < sizeof penalties / sizeof *penalties; i++) {
        tm_reward usual = tm_reward_of(tm_parameters[penalties[i].id].usual);
        tm_reward deepened = tm_min_reward(grid) * penalties[i].penalty / usual;
        floor = deepened < floor ? deepened : floor;
    }
    return floor;
}
