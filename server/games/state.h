// What a `struct play` holds. Only this layer, and an extension of it, see inside.
#ifndef GAMES_STATE_H
#define GAMES_STATE_H

#include "base/budget.h"
#include "games/calendar.h"
#include "games/ids.h"
#include "games/maze_order.h"
#include "games/owner.h"

struct compaction {
    enum { COMPACTION_IDLE, COMPACTION_WRITING, COMPACTION_TRIMMING } phase;
    struct game *unstored; // the games that need the log, in the order in which they came to
    uint32_t round;        // counts the marks made in the log
    size_t logged_games;   // since the last mark
    size_t arrivals;       // of those, since the last slice
    size_t logged_memory;  // what those would take at a start
    int64_t paused_until;
};

struct sweep {
    int64_t due_at;    // steady
    int64_t after;     // the last number that this lap has seen; 0 between laps
    struct game *next; // the same without a store
    int64_t soonest;   // no game expires before this, so no lap need begin
    bool is_urgent;
};

// What the data file holds, in the units of store/game_tables.h.
struct usage {
    int64_t limit;
    int64_t bytes;
    int64_t measured; // the file's real size, lately
    int64_t overhead; // by how much the file was larger than that, when last measured
    uint64_t measured_at_commit;
    int64_t games;
    struct account *unsaved;
    bool server_is_unsaved;
    int64_t saved_at;
};

struct play {
    struct budget *budget;
    struct store *store; // NULL if games are kept in memory only
    bool is_cache;       // there is a data file, even while `store` is not open
    const struct play_extension *extension;
    void *extension_state;
    int64_t game_ttl_ms;

    struct calendar calendar;
    int64_t now;
    int64_t steady_now;
    int64_t look_period_began; // a look at a game that was last touched before this is stored

    struct id_scheme ids;
    struct game *games;      // those in memory, by number
    int64_t last_number;     // games and the extension's groups are numbered together
    int64_t last_aliased;    // no later game has an id that does not carry its number
    struct account unbilled; // stands for the client of a game that has an owner

    struct change *changes;
    size_t change_count;
    size_t change_capacity;
    int64_t changed_at;

    int64_t retry_after_ms;        // for the last PLAY_RATE_LIMITED
    struct maze_order wanted_maze; // for the last PLAY_NEEDS_MAZE

    struct usage usage;
    struct sweep sweep;
    struct compaction compaction;
    struct game *evict_next;
    int64_t evict_due_at;
    size_t peak_memory; // since free memory was last given back
    uint64_t loads;
    uint64_t searches; // numbers the calls of games_find
};

#endif
