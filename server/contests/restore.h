// The store's records as contests and entrants.
#ifndef CONTESTS_RESTORE_H
#define CONTESTS_RESTORE_H

#include "games/owner.h"

bool contests_restore(struct play *play, bool migrated, bool check_all);
struct game_owner *contests_find_owner(struct play *play, struct game_place place);

#endif
