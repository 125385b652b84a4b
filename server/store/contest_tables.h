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
    struct bytes next_id;
    int64_t mazes;
    int64_t rank_by;
    int64_t open_entry;
    int64_t created_at;
    int64_t touched_at;
    int64_t starts_at;
    int64_t closes_at;
    int64_t closed;
    int64_t deleted;   // by its host; the row stays until its games are gone
    struct bytes spec; // as tm_spec_encode gives
};

struct entrant_record {
    int64_t contest;
    int64_t position;
    struct bytes name;
    struct bytes token_hash;
};

extern const struct table contests_table, entrants_table;
// All of them, then NULL.
extern const struct table *const contest_tables[];

#endif
