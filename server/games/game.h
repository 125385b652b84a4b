// One game in memory. Only this layer and its owner see inside; the rest have view.h.
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "games/episode.h"
#include "games/state.h"

#include <treasure_maze/game.h>

// A maze of up to this many cells is measured in about a microsecond, and its distances would be a
// quarter of the game's memory, so they are not kept.
enum { SMALL_MAZE = 128 };
enum { ROUTE_UNMEASURED = -2 };

// One who follows a game, and so keeps it in memory.
struct game_listener {
    void (*changed)(struct game_listener *listener);
    struct game *game; // NULL once that is deleted
    struct game_listener *prev;
    struct game_listener *next;
};

// What a move needs comes first.
struct game {
    UT_hash_handle hh;
    int64_t number;
    uuid_t id;
    struct episode *episode;
    struct game_owner *owner; // or NULL
    struct account *account;
    struct game_listener *listeners;
    int64_t touched_at;
    uint64_t found_in_search;
    bool deleted;
    bool is_erased;    // and its room is given back
    bool is_behind;    // the core has still to replay the episode, from `replayed`
    bool is_warm;      // found since eviction last came by
    bool needs_log;    // it is in the compaction's list
    uint32_t charged;  // bytes of memory
    TreasureMaze core; // borrows its cells from `world`

    struct world *world;
    struct world *next_world; // made ahead for a reset, or NULL
    struct episode *kept;     // the last one that was finished, for its replay; or NULL
    struct history_cursor replayed;
    struct game *prev; // these two are for the compaction's list
    struct game *next;
    uint32_t logged_in_round;
    uint32_t spec_length;
    uint32_t bank_bytes[2]; // the room that each bank takes in the data file
    int32_t shortest_route; // from this episode's start
    uuid_t watch_id;
    struct game_place place; // all 0 without an owner
};

static inline struct game_terms game_terms(const struct play *play, const struct game *game) {
    return game->owner ? game->owner->type->terms(play, game) : (struct game_terms){0};
}

static inline int64_t game_last_move_at(const struct game *game) {
    return game->episode->began_at + game->episode->elapsed;
}

// Whether fog still hides the map at this point of an episode.
bool game_is_fogged(const struct play *play, const struct game *game, const tm_progress *progress);
// These two are for a game with no owner.
int64_t game_expiry(const struct play *play, int64_t touched_at, bool was_played);

static inline int64_t game_expires_at(const struct play *play, const struct game *game) {
    return game_expiry(play, game->touched_at,
                       game->episode->length > 0 || game->episode->number > 0);
}

// False once it has expired, been purged or been deleted.
bool game_is_alive(const struct play *play, const struct game *game);

// The memory that a new game takes.
size_t game_footprint(size_t cells, bool has_owner);
// After anything may have been allocated or freed: sheds what is not worth keeping, and counts the
// rest.
void update_memory_charge(struct play *play, struct game *game);
void clear_memory_charge(struct play *play, struct game *game);

// Sets the core to the beginning of the episode, whose world must have its cells.
void game_begin_episode(struct play *play, struct game *game);
// Notes that the core no longer matches the episode.
void game_fall_behind(struct game *game);
// Replays about `bytes` more of the episode, whose world must have its cells. PLAY_WAIT if that is
// not all of it.
enum play_result game_catch_up(struct play *play, struct game *game, uint32_t bytes);

void game_listen(struct play *play, struct game *game, struct game_listener *listener);
void game_stop_listening(struct play *play, struct game_listener *listener);

// Tells the owner, if there is one, that the game is being stored.
void game_report_saving(struct play *play, const struct game *game);
// Tells the owner and the listeners that a change is committed.
void game_report_change(struct play *play, const struct game *game);

#endif
