// An episode's moves and their times, as one run of bytes that only ever grows. A byte below 0x80
// is a tm_move. Bytes from 0x80 give, seven bits each with the highest first, the milliseconds that
// passed before the next move.
#ifndef GAMES_HISTORY_H
#define GAMES_HISTORY_H

#include "base/budget.h"
#include "games/result.h"

#include <treasure_maze/progress.h>

#define MALLOC_OVERHEAD ((size_t)16)

// An episode's clock stops after 139 years, so a pause takes at most six bytes.
#define MAX_ELAPSED ((INT64_C(1) << 42) - 1)

// Shared, because a watcher may still be reading an episode that the game has left.
struct history {
    uint8_t *bytes;
    uint32_t length;
    uint32_t capacity;
    int64_t episode;
    tm_cell start;
    int64_t began_at;
    int64_t elapsed; // from `began_at` to the last move
    struct account *account;
    uint32_t references;
};

struct history_cursor {
    uint32_t position;
    int64_t elapsed;
};

// NULL if memory runs out.
struct history *history_new(struct account *account, int64_t episode, tm_cell start, int64_t now);
struct history *history_retain(struct history *history);
void history_release(struct history *history);

// Makes room for a time and `moves` moves, if the budget allows.
enum play_result history_reserve(struct history *history, size_t moves);
// Dates the moves that follow. At least one must.
void history_note_time(struct history *history, int64_t now);

static inline void history_add(struct history *history, tm_move move) {
    history->bytes[history->length++] = move;
}

// Adds bytes that were stored, whatever the budget.
bool history_restore(struct history *history, const uint8_t *bytes, size_t count);

// False at the end.
static inline bool history_next(const struct history *history, struct history_cursor *cursor,
                                tm_move *move) {
    int64_t pause = 0;
    while (cursor->position < history->length) {
        uint8_t byte = history->bytes[cursor->position++];
        if (byte < 0x80) {
            cursor->elapsed = (cursor->elapsed + pause) & MAX_ELAPSED;
            *move = byte;
            return true;
        }
        pause = (pause << 7 | (byte & 0x7f)) & MAX_ELAPSED;
    }
    return false;
}

#endif
