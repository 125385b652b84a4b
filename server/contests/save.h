// Contests as the store's records, for the changes that save them. restore.h is the way back.
#ifndef CONTESTS_SAVE_H
#define CONTESTS_SAVE_H

#include "contests/model.h"

// Put a value in a change's memo, and take it back.
#define REMEMBER(change, value)                                                                    \
    do {                                                                                           \
        _Static_assert(sizeof(__typeof__(value)) <= CHANGE_MEMO_SIZE, "a change must hold it");    \
        memcpy((change)->before.memo, &(value), sizeof(__typeof__(value)));                        \
    } while (0)
#define RECALL(change, value) memcpy(&(value), (change)->before.memo, sizeof(__typeof__(value)))

void save_heading(struct play *play, const struct contest *contest);
void save_course(struct play *play, const struct contest *contest);
void save_entrant(struct play *play, const struct entrant *entrant);
void save_run(struct play *play, const struct entrant *entrant, int32_t slot,
              const struct run_result *result, tm_cell position);

// With their runs.
void erase_entrant(struct play *play, const struct entrant *entrant);
// With its course.
void erase_contest(struct play *play, const struct contest *contest);

#endif
