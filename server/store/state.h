// What a `struct store` holds.
#ifndef STORE_STATE_H
#define STORE_STATE_H

#include "store/data_file.h"
#include "store/database.h"
#include "store/stats.h"

struct store {
    struct database writer;
    // Sees only what is committed, and works while a checkpoint has the writer. Until the file is
    // open there is none, and the writer reads.
    struct database reader;
    struct wal_syncer *syncer;
    struct store_stats stats;
    bool failing;     // the last commit failed
    int read_failure; // the SQLite result of the first read that failed

    int result; // of the transaction so far
    struct buffer chunks;
    int64_t chunks_at;

    int64_t first_sequence; // the log holds the rows from this one
    int64_t next_sequence;  // up to this one
    int64_t marked_sequence;
    size_t marked_bytes;

    struct data_file file;
};

#endif
