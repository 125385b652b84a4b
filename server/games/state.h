// What a `struct play` holds. Only this layer, and an extension of it, see inside.
#ifndef GAMES_STATE_H
#define GAMES_STATE_H

#include "base/budget.h"
#include "games/owner.h"

struct compaction {
    enum { COMPACTION_IDLE, COMPACTION_WRITING, COMPACTION_TRIMMING } phase;
    struct game *next;
    int64_t last_number; // later games were made after the log was marked
    int64_t paused_until;
};

struct play {
    struct budget *budget;
    struct store *store; // NULL if games are kept in memory only
    const struct play_extension *extension;
    void *extension_state;
    int64_t game_ttl_ms;
    int64_t now;
    int64_t steady_now;

    struct game *games; // by id, in order of number
    struct game *watched_games;
    int64_t last_number; // games and the extension's groups are numbered together

    struct change *changes;
    size_t change_count;
    size_t change_capacity;
    int64_t changed_at;

    struct game *sweep_game;
    int64_t sweep_due_at;
    struct compaction compaction;
};

#endif
