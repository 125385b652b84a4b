// The store's records as contests and entrants.
#ifndef CONTESTS_RESTORE_H
#define CONTESTS_RESTORE_H

#include "games/owner.h"

void contests_prepare_reader(struct play *play, struct store_reader *reader);
struct game_owner *contests_find_owner(struct play *play, struct game_place place);

#endif
