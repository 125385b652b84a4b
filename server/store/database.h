// One connection to a data file, which moves records to rows and back. Each function that can fail
// returns an SQLite result.
#ifndef STORE_DATABASE_H
#define STORE_DATABASE_H

#include "base/buffer.h"
#include "store/table.h"

#include <sqlite3.h>

struct database {
    sqlite3 *db;
    struct buffer statements; // those prepared so far
    size_t bytes_put;         // about how much has been written; the caller may reset it
};

// Connects to a file that exists.
int database_connect(const char *path, int mode, sqlite3 **db);
int query_integer(sqlite3 *db, const char *sql, int64_t *value);

void database_close(struct database *database);
int database_execute(struct database *database, const char *sql);
// The same for one statement that is run often. Its whole text is the query's clause.
int database_run(struct database *database, struct query query);

int database_create(struct database *database, const struct table *table);
// Replaces any row that has the same key.
int database_put(struct database *database, const struct table *table, const void *record);
int database_erase(struct database *database, const struct table *table, struct query query);
// SQLITE_CORRUPT if a row is damaged. `visit` may be NULL, and may use the connection for any other
// query.
int database_read(struct database *database, const struct table *table, struct query query,
                  record_visitor *visit, void *context);

#endif
