#include "store/schema.h"

#include "store/contest_tables.h"
#include "store/format_1.h"
#include "store/game_tables.h"
#include "store/migrate_contests_2.h"
#include "store/migrate_games_2.h"

enum { APPLICATION_ID = 0x544d617a }; // "TMaz"

typedef int table_step(struct database *database, const struct table *table);

static int for_each_table(struct database *database, table_step *step) {
    const struct table *const *lists[] = {game_tables, contest_tables};
    int result = SQLITE_OK;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct table *const *table = lists[i]; *table && result == SQLITE_OK; table++) {
            result = step(database, *table);
        }
    }
    return result;
}

static int create_tables(struct database *database) {
    return for_each_table(database, database_create);
}

static void migrate_to_2(struct migration *migration) {
    migration_run(migration, format_1_set_aside);
    migration_run(migration, create_tables);
    migrate_games_to_2(migration);
    migrate_contests_to_2(migration);
    migration_run(migration, format_1_drop);
}

// The first takes a file from format 1 to format 2, and so on. A file's user_version is its format.
static void (*const migrations[])(struct migration *migration) = {migrate_to_2};

enum { LATEST_VERSION = COUNT_OF(migrations) + 1 };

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

static int begin_file(struct database *database) {
    int result = create_tables(database);
    result = result ? result : database_put(database, &server_table, &(struct server_record){0});
    return result ? result : set_pragma(database->db, "application_id", APPLICATION_ID);
}

int schema_update(struct database *database, bool *migrated) {
    int64_t version = 0;
    struct migration migration = {.database = database};
    migration.result = query_integer(database->db, "PRAGMA user_version", &version);
    *migrated = version > 0 && version < LATEST_VERSION;
    if (migration.result != SQLITE_OK || version == LATEST_VERSION) {
        return migration.result;
    }
    if (version == 0) {
        migration_run(&migration, begin_file);
    }
    for (; version > 0 && version < LATEST_VERSION; version++) {
        migrations[version - 1](&migration);
    }
    buffer_free(&migration.scratch);
    return migration.result ? migration.result : schema_touch(database->db);
}

static int check_columns(struct database *database, const struct table *table) {
    return database_read(database, table, QUERY("LIMIT 0", 0), NULL, NULL);
}

static int check_every_row(struct database *database, const struct table *table) {
    return database_read(database, table, EVERY_ROW, NULL, NULL);
}

int schema_check(struct database *database, bool whole) {
    if (!whole) {
        return for_each_table(database, check_columns);
    }
    int64_t sound = 0;
    int result = query_integer(
        database->db,
        "SELECT (SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1) AND NOT EXISTS "
        "(SELECT 1 FROM episodes WHERE game NOT IN (SELECT number FROM games))",
        &sound);
    if (result == SQLITE_OK && !sound) {
        return SQLITE_CORRUPT;
    }
    return result ? result : for_each_table(database, check_every_row);
}
