#include "store/database.h"

#include "store/checksum.h"
#include "store/wal_buffer.h"

#include <stdalign.h>
#include <stdlib.h>

enum verb { RUN, INSERT, DELETE, SELECT };

struct statement {
    enum verb verb;
    const struct table *table;
    const char *clause;
    sqlite3_stmt *prepared;
};

int database_connect(const char *path, int mode, sqlite3 **db) {
    // The full path, because SQLite gives names such as ":memory:" and "file:x" other meanings.
    char *full_path = realpath(path, NULL);
    if (!full_path) {
        return SQLITE_CANTOPEN;
    }
    const char *vfs = mode == SQLITE_OPEN_READWRITE ? wal_buffer_vfs() : NULL;
    int result = sqlite3_open_v2(full_path, db, mode | SQLITE_OPEN_NOMUTEX, vfs);
    free(full_path);
    return result;
}

int query_integer(sqlite3 *db, const char *sql, int64_t *value) {
    sqlite3_stmt *query = NULL;
    int result = sqlite3_prepare_v2(db, sql, -1, &query, NULL);
    if (result != SQLITE_OK) {
        return result;
    }
    *value = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    return sqlite3_finalize(query);
}

static struct statement *statements_of(const struct database *database, size_t *count) {
    *count = database->statements.length / sizeof(struct statement);
    return (void *)database->statements.data;
}

void database_close(struct database *database) {
    size_t count = 0;
    struct statement *statements = statements_of(database, &count);
    for (size_t i = 0; i < count; i++) {
        sqlite3_finalize(statements[i].prepared);
    }
    buffer_free(&database->statements);
    sqlite3_close(database->db);
    database->db = NULL;
}

int database_execute(struct database *database, const char *sql) {
    return sqlite3_exec(database->db, sql, NULL, NULL, NULL);
}

// The names of the first `count` columns, or `instead` for each.
static void append_columns(sqlite3_str *sql, const struct table *table, int count,
                           const char *instead) {
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(sql, "%s%s", i > 0 ? "," : "",
                            instead ? instead : table->columns[i].name);
    }
}

int database_create(struct database *database, const struct table *table) {
    sqlite3_str *sql = sqlite3_str_new(database->db);
    sqlite3_str_appendf(sql, "CREATE TABLE %s (", table->name);
    for (int i = 0; i < table->count; i++) {
        const struct column *column = &table->columns[i];
        sqlite3_str_appendf(sql, "%s %s, ", column->name, column->is_bytes ? "BLOB" : "INTEGER");
    }
    sqlite3_str_appendall(sql, "checksum INTEGER, PRIMARY KEY (");
    append_columns(sql, table, table->keys, NULL);
    bool is_row_id = table->keys == 1 && !table->columns[0].is_bytes;
    sqlite3_str_appendall(sql, is_row_id ? "))" : ")) WITHOUT ROWID");
    char *text = sqlite3_str_finish(sql);
    int result = text ? database_execute(database, text) : SQLITE_NOMEM;
    sqlite3_free(text);
    return result;
}

// The caller frees it with sqlite3_free.
static char *text_of(sqlite3 *db, const struct statement *statement) {
    const struct table *table = statement->table;
    sqlite3_str *sql = sqlite3_str_new(db);
    if (statement->verb == INSERT) {
        sqlite3_str_appendf(sql, "INSERT OR REPLACE INTO %s (", table->name);
        append_columns(sql, table, table->count, NULL);
        sqlite3_str_appendall(sql, ",checksum) VALUES (");
        append_columns(sql, table, table->count + 1, "?");
        sqlite3_str_appendall(sql, ")");
    } else if (statement->verb == DELETE) {
        sqlite3_str_appendf(sql, "DELETE FROM %s ", table->name);
    } else if (statement->verb == SELECT) {
        sqlite3_str_appendall(sql, "SELECT ");
        append_columns(sql, table, table->count, NULL);
        sqlite3_str_appendf(sql, "%s FROM %s ", table->keys ? ",checksum" : "", table->name);
    }
    sqlite3_str_appendall(sql, statement->clause);
    return sqlite3_str_finish(sql);
}

static int prepare(struct database *database, struct statement *wanted) {
    size_t count = 0;
    const struct statement *known = statements_of(database, &count);
    for (size_t i = 0; i < count; i++) {
        if (known[i].table == wanted->table && known[i].clause == wanted->clause &&
            known[i].verb == wanted->verb) {
            wanted->prepared = known[i].prepared;
            return SQLITE_OK;
        }
    }
    struct buffer *statements = &database->statements;
    char *text = buffer_room(statements, sizeof *wanted) ? text_of(database->db, wanted) : NULL;
    statements->failed = false;
    int result =
        text ? sqlite3_prepare_v2(database->db, text, -1, &wanted->prepared, NULL) : SQLITE_NOMEM;
    sqlite3_free(text);
    if (result == SQLITE_OK) {
        buffer_append(statements, wanted, sizeof *wanted);
    }
    return result;
}

static int bind_bytes(sqlite3_stmt *statement, int index, struct bytes bytes) {
    return sqlite3_bind_blob64(statement, index, bytes.data, bytes.length, SQLITE_STATIC);
}

static int prepare_query(struct database *database, enum verb verb, const struct table *table,
                         const struct query *query, sqlite3_stmt **prepared) {
    struct statement statement = {verb, table, query->clause, NULL};
    int result = prepare(database, &statement);
    *prepared = statement.prepared;
    for (int i = 0; result == SQLITE_OK && i < sqlite3_bind_parameter_count(*prepared); i++) {
        result = i < (int)COUNT_OF(query->numbers)
                     ? sqlite3_bind_int64(*prepared, i + 1, query->numbers[i])
                     : bind_bytes(*prepared, i + 1, query->bytes);
    }
    return result;
}

static int step_once(sqlite3_stmt *statement) {
    sqlite3_step(statement);
    return sqlite3_reset(statement);
}

int database_run(struct database *database, struct query query) {
    sqlite3_stmt *statement = NULL;
    int result = prepare_query(database, RUN, NULL, &query, &statement);
    return result ? result : step_once(statement);
}

int database_erase(struct database *database, const struct table *table, struct query query) {
    sqlite3_stmt *statement = NULL;
    int result = prepare_query(database, DELETE, table, &query, &statement);
    return result ? result : step_once(statement);
}

int database_put(struct database *database, const struct table *table, const void *record) {
    static const char no_clause[] = "";
    struct statement statement = {INSERT, table, no_clause, NULL};
    int result = prepare(database, &statement);
    sqlite3_stmt *insert = statement.prepared;
    for (int i = 0; i < table->count && result == SQLITE_OK; i++) {
        const void *field = (const char *)record + table->columns[i].offset;
        database->bytes_put +=
            table->columns[i].is_bytes ? ((const struct bytes *)field)->length : sizeof(int32_t);
        result = table->columns[i].is_bytes
                     ? bind_bytes(insert, i + 1, *(const struct bytes *)field)
                     : sqlite3_bind_int64(insert, i + 1, *(const int64_t *)field);
    }
    if (result == SQLITE_OK) {
        result = sqlite3_bind_int64(insert, table->count + 1, record_checksum(table, record));
    }
    return result ? result : step_once(insert);
}

static bool read_row(sqlite3_stmt *select, const struct table *table, char *record) {
    for (int i = 0; i < table->count; i++) {
        void *field = record + table->columns[i].offset;
        if (table->columns[i].is_bytes) {
            const void *data = sqlite3_column_blob(select, i);
            size_t length = data ? (size_t)sqlite3_column_bytes(select, i) : 0;
            *(struct bytes *)field = (struct bytes){data, length};
        } else {
            *(int64_t *)field = sqlite3_column_int64(select, i);
        }
    }
    return !table->keys ||
           sqlite3_column_int64(select, table->count) == record_checksum(table, record);
}

int database_read(struct database *database, const struct table *table, struct query query,
                  record_visitor *visit, void *context) {
    sqlite3_stmt *select = NULL;
    int result = prepare_query(database, SELECT, table, &query, &select);
    while (result == SQLITE_OK && sqlite3_step(select) == SQLITE_ROW) {
        alignas(struct bytes) alignas(int64_t) char record[MAX_RECORD_SIZE] = {0};
        if (!read_row(select, table, record) || (visit && !visit(context, record))) {
            result = SQLITE_CORRUPT;
        }
    }
    int stepping = sqlite3_reset(select);
    return stepping ? stepping : result;
}
