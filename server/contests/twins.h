// Contests that were made with one secret have the same mazes, so they are revealed together.
#ifndef CONTESTS_TWINS_H
#define CONTESTS_TWINS_H

#include "contests/model.h"

// Whether its secret, seeds, maps and replays are public. Once true, it stays so.
bool contest_is_revealed(const struct play *play, const struct contest *contest);

// Sets the family of a contest that is about to be made: that of the others with its secret, unless
// they are revealed already. False if they are too many.
bool twins_choose_family(const struct play *play, struct contest *model);

// Contests must be linked in the order of their numbers. False if memory runs out.
bool twins_link(struct contest_table *table, struct contest *contest);
void twins_unlink(struct contest_table *table, struct contest *contest);

#endif
