// The store's records as contests. Nothing in a record is trusted until it is checked.
#ifndef CONTESTS_RESTORE_H
#define CONTESTS_RESTORE_H

#include "contests/model.h"

// Reads every heading, unless that has been done.
bool contests_restore(struct play *play);
// Reads the contest's sheet unless it is in memory, and notes that it is in use. With `may_wait`,
// gives PLAY_WAIT after a slice of its runs, and the next call goes on from there.
enum play_result contest_load(struct play *play, struct contest *contest, bool may_wait);

#endif
