// The `find` stages of the operations whose id names a game. Each sets the call's `game`.
#ifndef OPS_SUBJECTS_H
#define OPS_SUBJECTS_H

#include "ops/call.h"

bool find_game(struct call *call);
bool find_watched_game(struct call *call);

#endif
