// The hash table of the games that are in memory. Nothing here is a change to commit.
#ifndef GAMES_TABLE_H
#define GAMES_TABLE_H

#include "games/game.h"

struct game_birth {
    int64_t number;
    int64_t at;
    uuid_t id;
    uuid_t watch_id;
    struct account *account;
    struct ownership ownership;
};

// Takes over `built` on success.
struct game *table_insert(struct play *play, const struct game_birth *birth, TreasureMaze *built);
void table_remove(struct play *play, struct game *game);
// Finds even a game that has expired or is being deleted.
struct game *table_find(const struct play *play, int64_t number);

#endif
