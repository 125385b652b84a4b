// Making and deleting games. To find one, see find.h; to play it, moves.h; to look at it, view.h.
#ifndef GAMES_GAMES_H
#define GAMES_GAMES_H

#include "base/budget.h"
#include "games/result.h"

#include <treasure_maze/game.h>
#include <uuid.h>

struct game;
struct play;
struct ownership;

// tm_game_build, and the work that the first snapshot would otherwise do on the loop. Any thread
// may call it.
bool game_build(TreasureMaze *built, tm_spec *spec, tm_fault *fault);
// The room that a game of this size is taken to need, with a fair share of moves.
size_t game_room(const struct play *play, size_t cells, bool has_owner);

// Spends the client's creations on `count` mazes of this size, before the work of making them.
// Unless `wait_ms` is NULL, the caller must then wait so long for its turn.
enum play_result games_admit(struct play *play, const struct address *client, size_t cells,
                             size_t count, int64_t *wait_ms);
// On success takes over `built`, leaving it zeroed. With `ownership`, there is no limit to meet and
// no need of `client`.
enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             const struct ownership *ownership, struct game **game);
// The same for `count` games, all or none. `built` is the caller's to free either way.
enum play_result games_create(struct play *play, const struct address *client, TreasureMaze *built,
                              size_t count, struct game **games);

// Gives a game a new id, so that whoever had the old one can play it no more.
enum play_result game_rekey(struct play *play, struct game *game);

enum play_result game_delete(struct play *play, struct game *game);
// Deletes a game whatever its owner says. Needs a change reserved.
void game_discard(struct play *play, struct game *game);
// The same for an owner's game, which is not loaded for the purpose. It must not have been deleted.
void game_discard_numbered(struct play *play, int64_t number);
// And for any other that is not in memory, and takes `bytes` of the account's room.
void game_discard_stored(struct play *play, struct account *account, int64_t number, int64_t bytes);

#endif
