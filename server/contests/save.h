// Changes to contests, and the records that store them.
#ifndef CONTESTS_SAVE_H
#define CONTESTS_SAVE_H

#include "contests/model.h"

// Call before any change to a contest's schedule or entrants. False if memory runs out.
bool contest_will_change(struct play *play, struct contest *contest);
// These two need a change reserved. A contest is discarded only once its games are all gone.
void contest_note_added(struct play *play, struct contest *contest);
void contest_discard(struct play *play, struct contest *contest);

void save_entrant(struct play *play, const struct entrant *entrant);

#endif
