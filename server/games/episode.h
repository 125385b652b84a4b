// An episode: a world, and the history of what was done in it. Both are shared, because a watcher
// may still be reading an episode that the game has left.
//
// The history is one run of bytes that only ever grows. Bytes below 0x80 are moves, as
// tm_move_encode writes them. Bytes from 0x80 give, seven bits each with the highest first, the
// milliseconds that passed before the next move.
#ifndef GAMES_EPISODE_H
#define GAMES_EPISODE_H

#include "base/budget.h"

#include <treasure_maze/progress.h>

#define MALLOC_OVERHEAD ((size_t)16)
// An episode's clock stops after 139 years, so a pause takes at most six bytes.
#define MAX_ELAPSED ((INT64_C(1) << 42) - 1)
enum { MAX_PAUSE_BYTES = 6 };

struct world {
    tm_maze maze; // one that is restored from its seed has no cells until it is needed
    uint64_t seed;
    uint32_t references;
};

// What a move needs comes first.
struct episode {
    uint8_t *bytes;
    uint32_t length;
    uint32_t capacity;
    bool has_change; // one that is not committed yet
    bool is_stored;  // its parts are up to date
    uint8_t bank;
    uint32_t stored_length; // how much of it the store has in parts, and not just in its log
    int64_t began_at;
    int64_t elapsed; // from `began_at` to the last move
    int64_t number;
    struct world *world;
    tm_cell start;
    uint32_t references;
    struct account *charged; // once the game has left it, who pays for it
};

struct history_cursor {
    uint32_t position;
    int64_t elapsed;
};

// Takes over the maze's cells, unless memory runs out, which gives NULL.
struct world *world_new(tm_maze *maze, uint64_t seed);
struct world *world_retain(struct world *world);
void world_release(struct world *world);
size_t world_footprint(const struct world *world);

// NULL if memory runs out.
struct episode *episode_new(struct world *world, int64_t number, tm_cell start, int64_t now);
struct episode *episode_retain(struct episode *episode);
void episode_release(struct episode *episode);
// Releases it on behalf of its game. If watchers still hold it, it counts against `account`.
void episode_leave(struct episode *episode, struct account *account);

static inline size_t episode_footprint(const struct episode *episode) {
    return sizeof *episode + episode->capacity + 2 * MALLOC_OVERHEAD;
}

// By how much the history would grow to take `bytes` more.
size_t history_growth(const struct episode *episode, size_t bytes);
// False if memory runs out, or the history is as long as it may be.
bool history_reserve(struct episode *episode, size_t bytes);
// Dates the moves that follow. At least one must.
void history_note_time(struct episode *episode, int64_t now);

static inline void history_add(struct episode *episode, tm_move move) {
    episode->length += (uint32_t)tm_move_encode(move, episode->bytes + episode->length);
}

// False at the end, or short of it at a malformed move.
static inline bool history_next(const struct episode *episode, struct history_cursor *cursor,
                                tm_move *move) {
    int64_t pause = 0;
    uint32_t at = cursor->position;
    for (; at < episode->length && episode->bytes[at] >= 0x80; at++) {
        pause = (pause << 7 | (episode->bytes[at] & 0x7f)) & MAX_ELAPSED;
    }
    size_t size =
        at < episode->length ? tm_move_decode(episode->bytes + at, episode->length - at, move) : 0;
    if (size > 0) {
        *cursor =
            (struct history_cursor){at + (uint32_t)size, (cursor->elapsed + pause) & MAX_ELAPSED};
    }
    return size > 0;
}

#endif
