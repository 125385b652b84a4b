// The `find` stages of the operations whose id names a game. Each sets the call's `game`.
#ifndef OPS_SUBJECTS_H
#define OPS_SUBJECTS_H

#include "ops/call.h"

// False after refusing an id, of a game or a contest, that belongs to another shard.
bool check_own_shard(struct call *call);

bool find_game(struct call *call);
bool find_watched_game(struct call *call);
// For a batch, whose ids lie end to end. A game that there is not is NULL.
bool find_games_by_id(struct call *call, const unsigned char *ids, size_t count,
                      struct game **games);

#endif
