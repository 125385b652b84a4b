// Memory is a cache of the data file: when it is full, the games that have been idle leave it.
#ifndef GAMES_EVICT_H
#define GAMES_EVICT_H

#include "games/state.h"

bool evict_is_due(const struct play *play);
// Does a slice. No change may be pending.
void evict(struct play *play);
// The same for one game, if it is in memory and may leave.
void evict_game(struct play *play, int64_t number);

#endif
