// The records of contests, in the present format.
#ifndef STORE_CONTEST_TABLES_H
#define STORE_CONTEST_TABLES_H

#include "store/table.h"

struct contest_record {
    int64_t number;
    struct bytes id;
    struct bytes name;
    struct bytes owner;
    struct bytes host_key_hash;
    struct bytes secret;
    int64_t family; // the first of the contests that are revealed together
    struct bytes next_id;
    int64_t mazes;
    int64_t attempts;
    int64_t rank_by;
    int64_t open_entry;
    int64_t anonymous;
    int64_t reveal;
    int64_t entrants;
    int64_t reserved; // bytes of this file
    int64_t created_at;
    int64_t touched_at; // apart from its runs' moves
    int64_t starts_at;
    int64_t closes_at;
    int64_t last_extension;
    int64_t closed;
    int64_t ended;
    int64_t deleted; // the row stays until its entrants are gone
};

// A contest has one for all its mazes, or one for each.
struct course_record {
    int64_t contest;
    int64_t maze;
    struct bytes spec; // as tm_spec_encode gives
};

struct entrant_record {
    int64_t contest;
    int64_t number;
    struct bytes name;
    struct bytes ref;
    struct bytes token_hash;
    int64_t token_nonce;
    int64_t extension;
};

// A copy of a game's result, so that standings need not read the game.
struct run_record {
    int64_t contest;
    int64_t entrant;
    int64_t slot;
    int64_t game;
    struct bytes watch_id;
    int64_t turns;
    int64_t ending;
    int64_t reward;
    int64_t shortest_route;
    int64_t moved_at;
    int64_t player_row;
    int64_t player_col;
};

// About what rows take in the file, apart from a spec.
enum { CONTEST_ROW_BYTES = 256, ENTRANT_ROW_BYTES = 128, RUN_ROW_BYTES = 80 };

extern const struct table contests_table, courses_table, entrants_table, runs_table;
// All of them, then NULL.
extern const struct table *const contest_tables[];

#endif
