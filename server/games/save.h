// Games as the store's records. restore.h is the way back.
#ifndef GAMES_SAVE_H
#define GAMES_SAVE_H

#include "games/game.h"
#include "store/store.h"

#define BYTES_OF(value) ((struct bytes){&(value), sizeof(value)})

// The caller frees the record's cells.
struct setup_record setup_of(struct store *store, const tm_maze *maze, const tm_rules *rules);
void save_game(struct play *play, const struct game *game);
struct stretch_record stretch_of(const struct game *game, uint32_t from, uint32_t to);

#endif
