// Making, finding and deleting games. To play one, see moves.h; to look at one, view.h.
#ifndef GAMES_GAMES_H
#define GAMES_GAMES_H

#include "games/blueprint.h"
#include "games/play.h"

#include <uuid.h>

struct game;
struct ownership;

// Spends one of the client's creations on a maze of this size, before the work of making it.
enum play_result game_admit(struct play *play, const struct address *client, size_t cells);
// On success takes over `built`, leaving it zeroed. `ownership` may be NULL.
enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             const struct ownership *ownership, struct game **game);

// NULL if there is none, or it has expired. Being found by its id keeps a game alive.
struct game *game_find(struct play *play, const uuid_t id);
struct game *game_find_watched(struct play *play, const uuid_t watch_id);

enum play_result game_delete(struct play *play, struct game *game);
// Deletes it whatever its owner says. Needs a change reserved.
void game_discard(struct play *play, struct game *game);

#endif
