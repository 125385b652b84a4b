// Moves are appended to the store's log, which is fast but grows with the past. Now and then each
// changed game's episode is written to the game's own rows, a slice at a time, and the log trimmed.
#ifndef GAMES_COMPACT_LOG_H
#define GAMES_COMPACT_LOG_H

#include "games/state.h"

bool compact_log_is_due(const struct play *play);
void compact_log_slice(struct play *play);

#endif
