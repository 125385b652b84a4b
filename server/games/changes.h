// The list of changes that are made in memory and await their commit.
#ifndef GAMES_CHANGES_H
#define GAMES_CHANGES_H

#include "games/state.h"

enum { CHANGE_MEMO_SIZE = 64 };

struct change {
    const struct change_type *type;
    void *subject;
    union {
        struct {
            struct episode *episode;
            struct episode *displaced; // by a reset
            uint32_t length;
        } game;
        struct {
            int64_t number;
            int64_t bytes;
        } stored;                             // a game that is not in memory
        unsigned char memo[CHANGE_MEMO_SIZE]; // for the types of other layers
    } before;
};

// Only `save` is required. Changes are saved and kept in order, and undone in reverse.
struct change_type {
    void (*save)(struct play *play, const struct change *change);
    void (*keep)(struct play *play, const struct change *change);
    void (*undo)(struct play *play, const struct change *change);
};

// Makes sure that the next `count` calls of change_add have room.
bool changes_reserve(struct play *play, size_t count);
struct change *change_add(struct play *play, const struct change_type *type, void *subject);
// Undoes all but the first `count` changes.
void changes_undo(struct play *play, size_t count);
// For a call that makes several changes, and must make all or none. Returns `result`.
enum play_result changes_undo_unless_ok(struct play *play, size_t count, enum play_result result);
// Makes them all durable. If that fails, undoes them and returns false.
bool changes_commit(struct play *play);

#endif
