// The store's records as games. Nothing in a record is trusted until it is checked.
#ifndef GAMES_LOAD_H
#define GAMES_LOAD_H

#include "games/game.h"
#include "store/store.h"

// Far beyond any real count or date, and small enough that sums of them cannot overflow.
#define MAX_STORED (INT64_C(1) << 46)

static inline bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static inline bool is_stored_number(int64_t value) {
    return within(value, 0, MAX_STORED);
}

// A number is never used twice, even if only the log still remembers the game that had it.
bool note_number(struct play *play, int64_t number);
// False unless there are exactly `size` bytes.
bool read_fixed(void *value, size_t size, struct bytes bytes);
// NULL if the address is malformed, or memory runs out.
struct account *read_account(struct play *play, struct bytes address);

// Finds a game in memory or else brings it there, where it may be behind. It may be dead, too.
// With `may_wait`, gives PLAY_WAIT while its owner is being read.
enum play_result game_load(struct play *play, int64_t number, bool may_wait, struct game **game);
// The number of a game whose id does not carry it.
enum play_result load_alias(struct play *play, const uuid_t id, int64_t *number);
// Adds a chunk of the log to its game. False if it does not fit there.
bool load_logged_chunk(struct play *play, struct game *game, const struct history_chunk *chunk);

#endif
