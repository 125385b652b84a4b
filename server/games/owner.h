// How a layer above takes charge of some games: it says what they allow and hide, and hears of
// their changes. A game with no owner allows everything, and hides only what fog does.
#ifndef GAMES_OWNER_H
#define GAMES_OWNER_H

#include "games/result.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct game;
struct play;

// Where a game stands among its owner's. It is stored with the game, and means nothing here.
struct game_place {
    int64_t group; // not 0
    int32_t member;
    int32_t slot;
};

// Each result is PLAY_OK, or the refusal to give.
struct game_terms {
    enum play_result moves;        // acting and resigning
    enum play_result control;      // resetting, deleting and moving the agent
    enum play_result secrets;      // the seed, the solution, watching, and lifting the fog
    const unsigned char *group_id; // these three are shown in views
    int32_t slot;
    int32_t round;
};

// A member of whatever owns games. It must last as long as `resident` is not 0.
struct game_owner {
    const struct owner_type *type;
    size_t resident; // how many of its games are in memory
};

// Any game may leave memory between passes, so an owner keeps numbers and not pointers. Its games
// last until it discards them, and their room in the data file is its own to reserve.
struct owner_type {
    struct game_terms (*terms)(const struct play *play, const struct game *game);
    // False hides the game, as after the owner has expired.
    bool (*is_alive)(const struct play *play, const struct game *game);
    // Whether the holder of this key may watch the game with nothing hidden.
    bool (*shows_all_to)(const struct game *game, const char *key);
    // The game is new or has been played, and this is the transaction that stores it. May be NULL.
    void (*saving)(struct play *play, const struct game *game);
    // That transaction is committed.
    void (*changed)(struct play *play, const struct game *game);
};

struct ownership {
    struct game_owner *owner;
    struct game_place place;
};

// The layer above's part in the life of a `struct play`.
struct play_extension {
    // Sets `play->extension_state`. False if memory runs out.
    bool (*open)(struct play *play);
    // Called after the last game has left, even if `open` failed.
    void (*close)(struct play *play);
    // Reads what it needs of the data file at the start, as a store_restorer does.
    bool (*restore)(struct play *play, bool migrated, bool check_all);
    // Gives the owner of a stored game; or PLAY_UNREADABLE, which may mean that there can be no
    // such game. With `may_wait`, gives PLAY_WAIT rather than hold up the loop.
    enum play_result (*find_owner)(struct play *play, struct game_place place, bool may_wait,
                                   struct game_owner **owner);
    // A slice of upkeep, whose changes are committed with those of the games' own sweep. True asks
    // for the next at once.
    bool (*sweep)(struct play *play);
    // Memory is short: frees what can be read again. No change is pending. May be NULL.
    void (*shed)(struct play *play);
    size_t (*count)(const struct play *play);
};

#endif
