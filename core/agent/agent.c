#include <treasure_maze/agent.h>

#include <treasure_maze/policy.h>

#include "agent/unseen.h"
#include "marks.h"
#include "play.h"
#include "rng.h"

const tm_agent_profile *tm_agent_profile_of(tm_difficulty difficulty) {
    static const tm_agent_profile profiles[] = {
        [TM_EASY] = {20, 42, 1600, 1150, 560000},
        [TM_MEDIUM] = {8, 18, 900, 780, 560000},
        [TM_HARD] = {0, 0, 350, 470, 500000},
    };
    return &profiles[difficulty];
}

bool tm_agent_gave_up(const TreasureMaze *game) {
    return game->progress.agent.turn >= game->rules.max_turns;
}

static bool happens(tm_rng *rng, int percent) {
    return (int)tm_rng_below(rng, 100) < percent;
}

static tm_move standing(tm_outcome outcome) {
    return tm_move_of(outcome, 0);
}

static tm_move explore(const TreasureMaze *game, unsigned open, tm_rng *rng) {
    unsigned fresh = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_cell next = tm_cell_step(game->progress.agent.position, action);
        if ((open >> action & 1) && !tm_is_marked(game, next, TM_AGENT_VISITED)) {
            fresh |= 1U << action;
        }
    }
    return tm_move_of(TM_AGENT_EXPLORED, tm_rng_action(rng, fresh ? fresh : open));
}

static tm_advice consult_distances(TreasureMaze *game, tm_action *step) {
    if (!tm_game_measure(game)) {
        return TM_ADVICE_NO_MEMORY;
    }
    const tm_grid *grid = &game->maze.grid;
    tm_cell cell = game->progress.agent.position;
    int32_t nearer = tm_game_distance(game, cell, game->agent_has_key) - 1;
    for (*step = TM_LEFT; *step <= TM_DOWN; (*step)++) {
        tm_cell next = tm_cell_step(cell, *step);
        if (tm_grid_contains(grid, next) &&
            tm_game_distance(game, next, game->agent_has_key) == nearer) {
            return TM_ADVICE_STEP;
        }
    }
    return TM_ADVICE_NO_ROUTE;
}

static void drop_plan(TreasureMaze *game) {
    tm_plan_free(game->plan);
    game->plan = NULL;
}

// Follows the plan that there is, or else a new one for `goal`.
static tm_advice follow_plan(TreasureMaze *game, tm_cell goal, tm_action *step) {
    if (!game->plan) {
        game->plan = tm_plan_new(game, goal);
    }
    tm_advice advice = game->plan ? tm_plan_advise(game->plan, game->progress.agent.position, step)
                                  : TM_ADVICE_NO_MEMORY;
    if (advice == TM_ADVICE_NO_MEMORY) {
        drop_plan(game);
    }
    return advice;
}

// Heads for the treasure while there is hope of a way. After that, and until the agent holds the
// key, nothing that it sees can bring the hope back, so a plan for the key stays the right one.
static tm_advice consult_plan(TreasureMaze *game, tm_action *step) {
    if (game->plan && tm_plan_notes_of(game->plan)->has_key != game->agent_has_key) {
        drop_plan(game);
    }
    tm_advice advice = follow_plan(game, game->maze.target, step);
    if (advice != TM_ADVICE_NO_ROUTE) {
        return advice;
    }
    tm_plan_notes notes = *tm_plan_notes_of(game->plan);
    if (notes.has_key || !notes.saw_door || !tm_cell_equal(notes.goal, game->maze.target)) {
        return TM_ADVICE_NO_ROUTE;
    }
    if (!notes.saw_key) {
        return tm_head_for_unseen(game, step);
    }
    drop_plan(game);
    return follow_plan(game, notes.key, step);
}

static tm_move obey_policy(const TreasureMaze *game, unsigned open) {
    tm_cell cell = game->progress.agent.position;
    uint8_t action =
        game->agent_policy[tm_policy_index(&game->maze.grid, cell, game->agent_has_key)];
    return open >> action & 1 ? tm_move_of(TM_AGENT_EXPLOITED, action) : standing(TM_AGENT_BLOCKED);
}

static bool exploit(TreasureMaze *game, tm_move *move) {
    tm_action step = TM_LEFT;
    tm_advice advice =
        tm_is_fogged(game) ? consult_plan(game, &step) : consult_distances(game, &step);
    *move = advice == TM_ADVICE_STEP ? tm_move_of(TM_AGENT_EXPLOITED, step)
                                     : standing(TM_AGENT_BLOCKED);
    return advice != TM_ADVICE_NO_MEMORY;
}

static bool choose(TreasureMaze *game, tm_move *move) {
    const tm_agent_profile *profile = tm_agent_profile_of(game->rules.difficulty);
    const tm_agent_progress *agent = &game->progress.agent;
    unsigned open = tm_agents_ways(game);
    tm_rng rng = tm_rng_for(tm_game_episode_seed(game), TM_RNG_AGENT, (uint64_t)agent->turn);
    if (!open) {
        *move = standing(TM_AGENT_BLOCKED);
    } else if (game->agent_policy) {
        *move = obey_policy(game, open);
    } else if (happens(&rng, profile->hesitate_percent)) {
        *move = standing(TM_AGENT_HESITATED);
    } else if (happens(&rng, profile->explore_percent)) {
        *move = explore(game, open, &rng);
    } else {
        return exploit(game, move);
    }
    return true;
}

bool tm_agent_move(TreasureMaze *game, tm_move *move) {
    tm_move chosen = 0;
    if (tm_agent_gave_up(game) || !choose(game, &chosen)) {
        return false;
    }
    *move = tm_play_agents_move(game, chosen);
    return true;
}

const char *tm_agent_describe(tm_move move) {
    static const char *const explored[] = {"explored left", "explored up", "explored right",
                                           "explored down"};
    static const char *const exploited[] = {"exploited left", "exploited up", "exploited right",
                                            "exploited down"};
    switch (tm_move_outcome(move)) {
    case TM_AGENT_EXPLORED:
        return explored[tm_move_action(move)];
    case TM_AGENT_EXPLOITED:
        return exploited[tm_move_action(move)];
    case TM_AGENT_HESITATED:
        return "hesitated";
    default:
        return "blocked";
    }
}
