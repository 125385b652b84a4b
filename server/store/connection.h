// One connection to a data file, which moves records to rows and back. Each function that can fail
// returns an SQLite result.
#ifndef STORE_CONNECTION_H
#define STORE_CONNECTION_H

#include "base/buffer.h"
#include "store/table.h"

#include <sqlite3.h>

struct connection {
    sqlite3 *db;
    struct buffer statements; // those prepared so far
    size_t bytes_put;         // about how much has been written; the caller may reset it
};

// Connects to a file that exists.
int database_open(const char *path, int mode, sqlite3 **db);
int query_integer(sqlite3 *db, const char *sql, int64_t *value);

void connection_close(struct connection *connection);
int connection_execute(struct connection *connection, const char *sql);
// The same for one statement that is run often. Its whole text is the query's clause.
int connection_run(struct connection *connection, struct query query);

int connection_create(struct connection *connection, const struct table *table);
// Replaces any row that has the same key.
int connection_put(struct connection *connection, const struct table *table, const void *record);
int connection_erase(struct connection *connection, const struct table *table, struct query query);
// SQLITE_CORRUPT if a row is damaged. `visit` may be NULL, and may use the connection for any other
// query.
int connection_read(struct connection *connection, const struct table *table, struct query query,
                    record_visitor *visit, void *context);

#endif
