// What runs add up to, and which of two totals is the better.
#ifndef CONTESTS_SCORING_H
#define CONTESTS_SCORING_H

#include <treasure_maze/progress.h>
#include <treasure_maze/spec.h>

// Stored in the data file, so a new one goes last.
enum rank_by { RANK_BY_TURNS, RANK_BY_TIME, RANK_BY_SCORE, RANK_BY_REWARD };

// The API's words for these, then NULL.
extern const char *const rank_by_names[];

// Scores are whole numbers of these, so that equal play gives equal sums in any order.
#define SCORE_UNIT INT64_C(100000000000)

// How one game went, or has gone so far.
struct run_result {
    tm_reward reward;
    int64_t moved_at; // the time of its last move
    int32_t turns;
    int32_t shortest_route; // negative if there is none
    tm_ending ending;
};

// The runs of one attempt that have ended.
struct tally {
    int32_t attempt;
    int32_t played;
    int32_t solved;
    int64_t turns;  // on the mazes solved
    int64_t won_at; // the time of the last of them, or 0
    int64_t score;  // a sum, which is yet to be divided by the mazes
    tm_reward reward;
};

// Only the treasure solves a maze. A lesser chest may be nearer, and so would score above 1.
static inline bool run_solved(const struct run_result *run) {
    return run->ending == TM_END_TREASURE;
}

// From 0 to SCORE_UNIT.
int64_t run_score(const struct run_result *run);

// The lowest total that any run under this spec could end on. A maze that is resigned or not played
// to its end counts as this much, or else giving up at once would beat every win that costs reward.
tm_reward forfeit_of(const tm_spec *spec);

// An attempt with nothing played, where `forfeits` is the sum over its mazes.
struct tally tally_begin(int32_t attempt, tm_reward forfeits);
void tally_add(struct tally *tally, const struct run_result *run, tm_reward forfeit);
// Negative if `a` ranks above `b`, and 0 if they tie.
int tally_compare(const struct tally *a, const struct tally *b, enum rank_by rank_by);

#endif
