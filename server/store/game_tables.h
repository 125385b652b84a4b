// The records of games, in the present format.
#ifndef STORE_GAME_TABLES_H
#define STORE_GAME_TABLES_H

#include "store/history_chunk.h"

// Only its id ever changes.
struct game_record {
    int64_t number; // names the game within the file
    struct bytes id;
    struct bytes watch_id;
    struct bytes client; // the address that it counts against; empty if it has an owner
    int64_t created_at;
    int64_t owner_group; // these three are its place among its owner's games, or 0
    int64_t owner_member;
    int64_t owner_slot;
    struct bytes spec; // as tm_spec_encode gives
};

// An episode is stored in parts of this size, so that a long one is not written again as it grows.
enum { PART_SIZE = 64 * 1024 };
// A game's parts are neighbours, and so are found without an index.
#define PARTS_PER_GAME INT64_C(65536)
#define PARTS_PER_BANK (PARTS_PER_GAME / 2)

struct part_record {
    int64_t key;
    struct history_chunk chunk;
};

static inline int64_t first_part_key(int64_t game, int64_t bank) {
    return game * PARTS_PER_GAME + bank * PARTS_PER_BANK;
}

// What one commit added to the histories.
struct log_record {
    int64_t sequence;
    int64_t at;
    struct bytes chunks;
};

// Finds a game that is older than the ids which carry their numbers.
struct alias_record {
    struct bytes id; // or watch id
    int64_t game;
};

// What an address holds in the file.
struct client_record {
    struct bytes address;
    int64_t bytes;
    int64_t games;
    int64_t purged_through; // its games up to this number are deleted, or soon will be
};

// The table has this one row.
struct server_record {
    int64_t key;
    struct bytes id_key; // empty until the first game is made
    int64_t last_number;
    int64_t last_aliased; // no later game has an alias
    int64_t owned_games;
    int64_t clock; // about when the file was last changed
};

// What expiry needs to know of a game. Its table is a join, so a clause must GROUP BY number.
struct game_summary {
    int64_t number;
    struct bytes client;
    int64_t touched_at;
    int64_t was_played;
    int64_t spec_length;
    int64_t parts;
    int64_t moves_length;
};

// About what rows take in the file. Clients' usage is stored in these units, so they never change.
enum { GAME_ROW_BYTES = 96, PART_ROW_BYTES = 56, LOG_ROW_BYTES = 24 };

extern const struct table games_table, parts_table, log_table, aliases_table, clients_table,
    server_table, game_summaries;
// All but the last of those, then NULL.
extern const struct table *const game_tables[];

#endif
