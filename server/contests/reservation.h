// A contest holds room for all its games from the moment that it is accepted, against its host's
// address. Its entrants and their games then meet no limit of their own.
#ifndef CONTESTS_RESERVATION_H
#define CONTESTS_RESERVATION_H

#include "contests/model.h"

enum play_result reservation_check_contest(const struct play *play, const struct account *account,
                                           const struct contest_terms *terms,
                                           const struct course *course, size_t entrants);
enum play_result reservation_check_entrant(const struct play *play, const struct contest *contest);

// What it should hold: room for every game until it has ended, and then for those that were played.
// It needs its sheet, unless it is deleted.
int64_t reservation_due(const struct play *play, const struct contest *contest);
// Holds that much. A change to the schedule must have been noted.
void reservation_settle(struct play *play, struct contest *contest);

#endif
