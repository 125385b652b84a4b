// A lookup knows exactly when a game expires; this bounded sweep deletes it soon after.
#ifndef GAMES_EXPIRY_H
#define GAMES_EXPIRY_H

#include "games/state.h"

void expiry_sweep(struct play *play);
// Begins a new lap of all the games, and goes round without a pause.
void expiry_hurry(struct play *play);

#endif
