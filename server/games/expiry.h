// A lookup knows exactly when a game expires; this bounded sweep frees it soon after.
#ifndef GAMES_EXPIRY_H
#define GAMES_EXPIRY_H

#include "games/state.h"

void expiry_sweep(struct play *play);

#endif
