// What the files of this layer share.
#ifndef STORE_INTERNAL_H
#define STORE_INTERNAL_H

#include "base/buffer.h"
#include "store/store.h"

#include <sqlite3.h>

enum table { GAMES, EPISODES, LOG, CONTESTS, ENTRANTS, TABLE_COUNT };

enum statement {
    BEGIN,
    COMMIT,
    ROLLBACK,
    DELETE_GAME,
    DELETE_EPISODES,
    DELETE_CONTEST,
    DELETE_ENTRANTS,
    TRIM_LOG,
    STATEMENT_COUNT,
};

// A game's parts are neighbours, and found without an index: part = game * PARTS_PER_GAME + n.
#define PARTS_PER_GAME INT64_C(65536)

struct episode_row {
    int64_t part;
    struct stretch_record stretch;
};

// About what a row of the log takes in the file besides its stretches.
enum { LOG_ROW_OVERHEAD = 24 };

struct log_row {
    int64_t sequence;
    int64_t at;
    struct bytes stretches;
};

struct store {
    sqlite3 *db;
    const char *path;
    int lock; // a descriptor of the file, held with flock
    struct keeper *keeper;
    sqlite3_stmt *inserts[TABLE_COUNT];
    sqlite3_stmt *statements[STATEMENT_COUNT];
    struct store_stats stats;
    bool failing; // the last commit failed

    int result; // of the transaction so far
    struct buffer stretches;
    int64_t stretches_at;

    int64_t first_sequence; // the log holds the rows from this one
    int64_t next_sequence;  // up to this one
    int64_t marked_sequence;
    size_t marked_bytes;
};

// tables.c: records to rows and back. Each returns an SQLite result.
int table_prepare_insert(sqlite3 *db, enum table table, sqlite3_stmt **insert);
int table_insert(sqlite3_stmt *insert, enum table table, const void *record);
// SQLITE_CORRUPT if a row is damaged or `take` returns false.
int table_read(sqlite3 *db, enum table table, bool (*take)(void *context, const void *record),
               void *context);

// stretches.c: the packed form in which a row of the log holds many stretches.
void stretch_pack(struct buffer *packed, const struct stretch_record *stretch);
// Takes the first stretch off `packed`. False if it is malformed.
bool stretch_unpack(struct bytes *packed, struct stretch_record *stretch);

// schema.c
enum schema_kind { SCHEMA_EMPTY, SCHEMA_OURS, SCHEMA_NEWER, SCHEMA_FOREIGN };
int schema_identify(sqlite3 *db, enum schema_kind *kind);
int schema_migrate(sqlite3 *db);
// Commits a change that changes nothing.
int schema_touch(sqlite3 *db);
int query_integer(sqlite3 *db, const char *sql, int64_t *value);

// open.c: connects to a file that exists.
int database_open(const char *path, int mode, sqlite3 **db);

// write.c
int statements_prepare(struct store *store);
void statements_finalize(struct store *store);

// keeper.c: the thread that waits for the disk, so that the loop need not.
// NULL, with errno set, on failure.
struct keeper *keeper_start(sqlite3 *db, int wakeup);
void keeper_stop(struct keeper *keeper);
bool keeper_lend(struct keeper *keeper);
void keeper_take_back(struct keeper *keeper);
// False while syncs fail, when a commit could not be promised to outlast a power cut.
bool keeper_is_syncing(const struct keeper *keeper);
void keeper_note_failure(struct keeper *keeper);

#endif
