// What a start reads of the data file: the totals, and the games that the log has news of.
#ifndef GAMES_RESTORE_H
#define GAMES_RESTORE_H

#include "games/state.h"

// Opens the store, and reads those. Logs the cause of a failure.
bool restore_open(struct play *play, const char *path, int wakeup);

// Loads each stored game that has an owner, one at a time. It reads the whole file, so it is for an
// extension's `restore` after a migration. False if a game is damaged or `visit` returns false.
bool restore_visit_owned(struct play *play,
                         bool (*visit)(struct play *play, const struct game *game));

#endif
