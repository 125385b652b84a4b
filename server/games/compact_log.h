// Moves are appended to the store's log, which is fast but grows with the past. Now and then each
// changed game's episodes are written to its own rows, a slice at a time, and the log is trimmed.
// Only then can the game leave memory.
#ifndef GAMES_COMPACT_LOG_H
#define GAMES_COMPACT_LOG_H

#include "games/game.h"

// Notes that the log has something of this episode that its parts have not.
void compact_log_note(struct play *play, struct game *game, struct episode *episode);
bool compact_log_is_due(const struct play *play);
// Does a slice, or several if play has got far ahead of it.
void compact_log(struct play *play);

#endif
