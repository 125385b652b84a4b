// Finding games, in memory or in the data file. What is found stays in memory until the pass ends.
#ifndef GAMES_FIND_H
#define GAMES_FIND_H

#include "games/play.h"

#include <uuid.h>

struct game;

enum find_flags {
    FIND_WATCHED = 1, // the ids are watch ids
    // Gives PLAY_WAIT or PLAY_NEEDS_MAZE rather than hold up the loop. The work so far is not lost.
    FIND_MAY_WAIT = 2,
};

// Finds `count` games by their ids, which lie end to end. A missing or expired one is NULL. Being
// found by its id, and not its watch id, keeps a game alive. No game may be named twice.
enum play_result games_find(struct play *play, const unsigned char *ids, size_t count,
                            unsigned flags, struct game **games);
// NULL if it is missing, has expired or cannot be read.
struct game *game_find_watched(struct play *play, const uuid_t watch_id);
enum play_result game_find_numbered(struct play *play, int64_t number, struct game **game);

// The shard that the id belongs to, if that is another than this server; otherwise negative.
int other_shard_of(const struct play *play, const uuid_t id);

#endif
