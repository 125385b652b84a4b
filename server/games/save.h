// Games as the store's records. load.h is the way back.
#ifndef GAMES_SAVE_H
#define GAMES_SAVE_H

#include "games/game.h"
#include "store/store.h"

// Sets `bytes` to the spec's saved form. Running out of memory fails the transaction.
struct bytes encode_spec(struct store *store, struct buffer *bytes, const tm_spec *spec);
// Stores a new game, whose first episode this is, and counts its room.
void save_game(struct play *play, struct game *game, const struct episode *first);
struct history_chunk chunk_of(const struct game *game, const struct episode *episode, uint32_t from,
                              uint32_t to);
// The seed of the maze that the game was made with.
uint64_t first_maze_seed(const struct game *game);

// The room that a bank takes with so long a history in its parts.
static inline uint32_t bank_bytes_for(uint32_t length) {
    return length + (length > 0 ? (length - 1) / PART_SIZE + 1 : 1) * PART_ROW_BYTES;
}

// All the room that the game is counted for, apart from the log.
static inline int64_t stored_bytes_of(const struct game *game) {
    return (game->spec_length > 0 ? GAME_ROW_BYTES : 0) + (int64_t)game->spec_length +
           game->bank_bytes[0] + game->bank_bytes[1];
}

#endif
