// The tables of contests' headings, and the changes that are made to one.
#ifndef CONTESTS_HEADING_H
#define CONTESTS_HEADING_H

#include "contests/model.h"

// What a heading holds in memory.
size_t heading_footprint(void);

// These two are no change to commit. The first copies `model` and the name, or returns NULL.
struct contest *contest_insert(struct play *play, const struct contest *model, const char *name);
void contest_remove(struct play *play, struct contest *contest);

int64_t contest_expires_at(const struct play *play, const struct contest *contest);
void contest_touch(struct contest *contest, int64_t at);
void contest_note_move(struct contest *contest, int64_t at);

// Each of these needs a change reserved.
void contest_note_added(struct play *play, struct contest *contest);
// Deletes one that has no entrants left.
void contest_discard(struct play *play, struct contest *contest);

// Each of these is false if memory runs out. Call the first before any change to the schedule.
bool contest_will_change(struct play *play, struct contest *contest);
bool contest_rename(struct play *play, struct contest *contest, const char *name);
bool contest_change_host_key(struct play *play, struct contest *contest,
                             const struct key_hash *key);

#endif
