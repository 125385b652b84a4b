// Part of an episode's history, and the packed form in which one row of the log holds many.
#ifndef STORE_HISTORY_CHUNK_H
#define STORE_HISTORY_CHUNK_H

#include "base/buffer.h"
#include "store/table.h"

enum { CHUNK_START_BITS = 22 };

// A game has two banks, each for one episode: the present one, and perhaps one kept for its replay.
struct history_chunk {
    int64_t game;
    int64_t episode;
    int64_t bank;  // this and the next three are logged only when `position` is 0
    int64_t start; // the cell's index, row by row, in CHUNK_START_BITS
    int64_t maze;  // 0 for the maze that the game was made with, or else its seed plus 1
    int64_t began_at;
    int64_t touched_at;
    int64_t position; // of `moves` within the history
    struct bytes moves;
};

void history_chunk_pack(struct buffer *packed, const struct history_chunk *chunk);
// Takes the first chunk off `packed`. False if it is malformed.
bool history_chunk_unpack(struct bytes *packed, struct history_chunk *chunk);

#endif
