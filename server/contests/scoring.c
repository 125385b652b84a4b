#include "contests/scoring.h"

#include "base/macros.h"

const char *const rank_by_names[] = {
    [RANK_BY_TURNS] = "turns",
    [RANK_BY_TIME] = "time",
    [RANK_BY_SCORE] = "score",
    [RANK_BY_REWARD] = "reward",
    NULL,
};

int64_t run_score(const struct run_result *run) {
    if (!run_solved(run) || run->shortest_route <= 0 || run->turns <= 0) {
        return 0;
    }
    // A pit that restarts can carry the key home sooner than any route, as routes keep off pits.
    if (run->turns <= run->shortest_route) {
        return SCORE_UNIT;
    }
    return (SCORE_UNIT * run->shortest_route + run->turns / 2) / run->turns;
}

static tm_reward worst_turn(const tm_spec *spec) {
    const tm_rewards *rewards = &spec->rules.rewards;
    const tm_reward turns[] = {
        rewards->treasure,
        rewards->wall,
        rewards->revisit,
        rewards->step,
        rewards->mud,
        rewards->pit,
        rewards->step + rewards->coin,
    };
    tm_reward worst = 0;
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        worst = turns[i] < worst ? turns[i] : worst;
    }
    for (size_t i = 0; i < TM_MAX_CHESTS; i++) {
        worst = spec->rules.chest_rewards[i] < worst ? spec->rules.chest_rewards[i] : worst;
    }
    return worst;
}

tm_reward forfeit_of(const tm_spec *spec) {
    tm_reward worst = worst_turn(spec);
    tm_reward floor = tm_rules_floor(&spec->rules, &spec->maze.grid);
    tm_reward every_turn = worst * spec->rules.max_turns;
    // A run goes one turn past the floor before it is stopped.
    tm_reward past_floor = (floor < 0 ? floor : 0);
    return floor == TM_NO_FLOOR || every_turn > past_floor + worst ? every_turn
                                                                   : past_floor + worst;
}

struct tally tally_begin(int32_t attempt, tm_reward forfeits) {
    return (struct tally){.attempt = attempt, .reward = forfeits};
}

void tally_add(struct tally *tally, const struct run_result *run, tm_reward forfeit) {
    if (run->ending == TM_END_NONE) {
        return;
    }
    tally->played++;
    if (run->ending != TM_END_RESIGNED) {
        tally->reward += run->reward - forfeit;
    }
    if (run_solved(run)) {
        tally->solved++;
        tally->turns += run->turns;
        tally->won_at = run->moved_at;
        tally->score += run_score(run);
    }
}

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

// Three runs that score 2/3 must tie with two that score 1, though each third was rounded.
static int64_t in_millionths(int64_t score) {
    int64_t millionth = SCORE_UNIT / 1000000;
    return (score + millionth / 2) / millionth;
}

int tally_compare(const struct tally *a, const struct tally *b, enum rank_by rank_by) {
    if (rank_by == RANK_BY_SCORE) {
        return compare(in_millionths(b->score), in_millionths(a->score));
    }
    if (rank_by == RANK_BY_REWARD) {
        return compare(b->reward, a->reward);
    }
    if (a->solved != b->solved) {
        return compare(b->solved, a->solved);
    }
    return rank_by == RANK_BY_TIME ? compare(a->won_at, b->won_at) : compare(a->turns, b->turns);
}
