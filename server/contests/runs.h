// An entrant's games: which is due, what each allows and hides, and the copy of its result that
// the contest keeps.
#ifndef CONTESTS_RUNS_H
#define CONTESTS_RUNS_H

#include "games/games.h"

struct contest;
struct entrant;

extern const struct owner_type sheet_as_owner;

enum { PRESENT_ATTEMPT = -1 };

// The entrant's unfinished game; or NULL, and the slot that is due. A new attempt is begun only by
// naming it, so that a bot which asks until there are no games left spends just one.
enum play_result entrant_next(struct play *play, struct entrant *entrant, int32_t attempt,
                              struct game **game, int32_t *slot);

// The caller frees either spec. The second is for an ordinary game, and has no seed yet.
enum play_result entrant_next_spec(const struct entrant *entrant, tm_spec *spec);
enum play_result contest_practice_spec(const struct contest *contest, int32_t maze, tm_spec *spec);

// Makes the game that is due. On success takes over `built`, which must be measured.
enum play_result entrant_begin_run(struct play *play, struct entrant *entrant, TreasureMaze *built,
                                   struct game **game);

// Results are copied when they are committed. This counts those that await the same commit as the
// caller's own change. False if memory runs out.
bool contest_count_pending_moves(struct play *play, struct contest *contest);

// Release 1.0 stored no results apart from the games. This makes and stores the run of one of
// them, while the data file is migrated. False if it does not fit its contest.
bool run_recover(struct play *play, const struct game *game);

#endif
