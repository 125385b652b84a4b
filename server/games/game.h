// One game in memory. Only this layer and its owner see inside; the rest have view.h.
#ifndef GAMES_GAME_H
#define GAMES_GAME_H

#include "games/blueprint.h"
#include "games/history.h"
#include "games/state.h"

#include <uuid.h>

enum { ROUTE_UNMEASURED = -2 };

// One who is to be told, once, of a game's next change.
struct game_waiter {
    void (*changed)(struct game_waiter *waiter);
    struct game_waiter *prev;
    struct game_waiter *next;
};

struct game {
    UT_hash_handle by_id;
    uuid_t id;
    struct history *history;
    struct game_owner *owner; // or NULL
    struct game_waiter *waiting;
    int64_t number;
    int64_t touched_at;
    uint32_t charged;       // bytes, apart from the history
    uint32_t folded_length; // of the history, in the store's own row and not just its log
    int32_t shortest_route; // from this episode's start
    bool has_change;        // one that is not committed yet
    bool needs_fold;
    bool deleted;
    TreasureMaze core;
    UT_hash_handle by_watch_id;
    uuid_t watch_id;
    struct game_place place; // all 0 without an owner
};

static inline struct game_terms game_terms(const struct play *play, const struct game *game) {
    return game->owner ? game->owner->type->terms(play, game) : (struct game_terms){0};
}

// Whether fog still hides the map at this point of an episode.
bool game_is_fogged(const struct play *play, const struct game *game, const tm_progress *progress);
bool game_has_expired(const struct play *play, const struct game *game);

size_t game_footprint(size_t cells, bool has_owner);
// After the core may have allocated or freed: sheds what is not worth keeping, and counts the rest.
void update_memory_charge(struct game *game);

// Sets the core to the beginning of the history.
void game_begin_episode(struct game *game);
// Sets the core to the end of the history. False if the history is impossible.
bool game_replay(struct game *game);

void game_wake_waiters(struct game *game);
// Tell the owner, if there is one, that the game is being stored, and then that it has been.
void game_report_saving(struct play *play, const struct game *game);
void game_report_change(struct play *play, const struct game *game);

#endif
