// The store's records as games.
#ifndef GAMES_RESTORE_H
#define GAMES_RESTORE_H

#include "games/state.h"

// Opens the store, and fills the tables from it.
bool restore(struct play *play, const char *path, int wakeup);

#endif
