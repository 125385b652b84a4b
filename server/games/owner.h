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
struct store_reader;

// Where a game stands among its owner's. It is stored with the game, and means nothing here.
struct game_place {
    int64_t group; // not 0
    int32_t member;
    int32_t slot;
};

// Each result is PLAY_OK, or the refusal to give.
struct game_terms {
    enum play_result moves;   // acting and resigning
    enum play_result control; // resetting, deleting and moving the agent
    enum play_result secrets; // the seed, the solution, watching, and lifting the fog
    int64_t expires_at;
    const unsigned char *group_id; // these two are shown in views
    int32_t slot;
};

enum departure { GAME_UNMADE, GAME_DELETED, GAME_UNLOADED };

// A member of whatever owns games. It must last as long as one of them is in memory.
struct game_owner {
    const struct owner_type *type;
};

struct owner_type {
    struct game_terms (*terms)(const struct play *play, const struct game *game);
    // The game has come into memory, new or from the data file.
    void (*arrived)(struct game *game);
    void (*leaving)(struct game *game, enum departure why);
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
    // Adds what reads its own records.
    void (*prepare_reader)(struct play *play, struct store_reader *reader);
    // The owner of a stored game. NULL if there can be no such game.
    struct game_owner *(*find_owner)(struct play *play, struct game_place place);
    // A slice of upkeep, whose changes are committed with those of the games' own sweep.
    void (*sweep)(struct play *play);
    size_t (*count)(const struct play *play);
};

#endif
