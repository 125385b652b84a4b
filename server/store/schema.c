// The file's layout, as numbered migrations. A released migration never changes: add another.
#include "base/macros.h"
#include "store/internal.h"

enum { APPLICATION_ID = 0x544d617a }; // "TMaz"

#define SETUP_COLUMNS_1                                                                            \
    "height INTEGER, width INTEGER, cells BLOB, start INTEGER, target INTEGER,"                    \
    "difficulty INTEGER, max_turns INTEGER, sight INTEGER, treasure_reward INTEGER,"               \
    "wall_reward INTEGER, revisit_reward INTEGER, step_reward INTEGER,"

// A file's user_version counts those that it has had.
static const char *const migrations[] = {
    "CREATE TABLE games (number INTEGER PRIMARY KEY, id BLOB, watch_id BLOB, owner BLOB,"
    "created_at INTEGER, seed INTEGER, contest INTEGER, entrant INTEGER,"
    "maze INTEGER," SETUP_COLUMNS_1 "checksum INTEGER);"

    "CREATE TABLE episodes (part INTEGER PRIMARY KEY, game INTEGER, episode INTEGER,"
    "start INTEGER, began_at INTEGER, touched_at INTEGER, position INTEGER, moves BLOB,"
    "checksum INTEGER);"

    "CREATE TABLE log (sequence INTEGER PRIMARY KEY, at INTEGER, stretches BLOB, checksum INTEGER);"

    "CREATE TABLE contests (number INTEGER PRIMARY KEY, id BLOB, name BLOB, owner BLOB,"
    "host_key_hash BLOB, secret BLOB, next_id BLOB, mazes INTEGER, rank_by INTEGER,"
    "open_entry INTEGER, created_at INTEGER, touched_at INTEGER, starts_at INTEGER,"
    "closes_at INTEGER, closed INTEGER, deleted INTEGER, generator INTEGER, density INTEGER,"
    "loops INTEGER," SETUP_COLUMNS_1 "checksum INTEGER);"

    "CREATE TABLE entrants (contest INTEGER, position INTEGER, name BLOB, token_hash BLOB,"
    "checksum INTEGER, PRIMARY KEY (contest, position)) WITHOUT ROWID;",
};

enum { LATEST_VERSION = COUNT_OF(migrations) };

int query_integer(sqlite3 *db, const char *sql, int64_t *value) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(db, sql, -1, &query, NULL);
    if (result != SQLITE_OK) {
        return result;
    }
    *value = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    return sqlite3_finalize(query);
}

int schema_identify(sqlite3 *db, enum schema_kind *kind) {
    int64_t application = 0;
    int64_t version = 0;
    int64_t objects = 0;
    int result = query_integer(db, "PRAGMA application_id", &application);
    result = result ? result : query_integer(db, "PRAGMA user_version", &version);
    result = result ? result : query_integer(db, "SELECT count(*) FROM sqlite_master", &objects);
    if (application == APPLICATION_ID && version > 0) {
        *kind = version > LATEST_VERSION ? SCHEMA_NEWER : SCHEMA_OURS;
    } else {
        *kind = application == 0 && version == 0 && objects == 0 ? SCHEMA_EMPTY : SCHEMA_FOREIGN;
    }
    return result;
}

static int set_pragma(sqlite3 *db, const char *name, int value) {
    char sql[64];
    sqlite3_snprintf(sizeof sql, sql, "PRAGMA %s = %d", name, value);
    return sqlite3_exec(db, sql, NULL, NULL, NULL);
}

int schema_touch(sqlite3 *db) {
    return set_pragma(db, "user_version", LATEST_VERSION);
}

int schema_migrate(sqlite3 *db) {
    int64_t version = 0;
    int result = query_integer(db, "PRAGMA user_version", &version);
    if (result != SQLITE_OK || version == LATEST_VERSION) {
        return result;
    }
    for (; version < LATEST_VERSION && result == SQLITE_OK; version++) {
        result = sqlite3_exec(db, migrations[version], NULL, NULL, NULL);
    }
    result = result ? result : set_pragma(db, "application_id", APPLICATION_ID);
    return result ? result : schema_touch(db);
}
