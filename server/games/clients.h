// What the operator may know of, and do about, the addresses that make games.
#ifndef GAMES_CLIENTS_H
#define GAMES_CLIENTS_H

#include "games/play.h"

struct client_usage {
    struct address address;
    int64_t games;  // apart from contests'
    int64_t data;   // bytes of the data file, with what its contests have reserved
    int64_t memory; // bytes that are not a cache of that
    int64_t contests;
};

// Lists up to `most` addresses, the heaviest first, and returns their count.
size_t clients_heaviest(const struct play *play, struct client_usage *clients, size_t most);
// Deletes every game that the address has made so far, and gives their count. They are gone at
// once, and their room comes back within seconds.
enum play_result client_purge(struct play *play, const struct address *address, int64_t *games);

#endif
