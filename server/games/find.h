// Finding games, in memory or in the data file. What is found stays in memory until the pass ends.
#ifndef GAMES_FIND_H
#define GAMES_FIND_H

#include "games/play.h"

#include <uuid.h>

struct game;

// Each gives NULL if there is no such game, it has expired or it cannot be read; game_miss then
// says which. Being found by its id keeps a game alive.
struct game *game_find(struct play *play, const uuid_t id);
struct game *game_find_watched(struct play *play, const uuid_t watch_id);
struct game *game_find_numbered(struct play *play, int64_t number);
enum play_result game_miss(const struct play *play);

// The shard that the id belongs to, if that is another than this server; otherwise negative.
int other_shard_of(const struct play *play, const uuid_t id);

enum find_flags {
    FIND_WATCHED = 1, // the ids are watch ids
    // Gives PLAY_WAIT or PLAY_NEEDS_MAZE rather than hold up the loop. The work so far is not lost.
    FIND_MAY_WAIT = 2,
};

// Finds `count` games by their ids, which lie end to end. One that there is not is NULL.
enum play_result games_find(struct play *play, const unsigned char *ids, size_t count,
                            unsigned flags, struct game **games);

#endif
