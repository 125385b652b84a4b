#include "store/open.h"

#include "base/log.h"
#include "store/schema.h"
#include "store/state.h"
#include "store/wal_syncer.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// A larger file would hold up the start, so each of its rows is checked when it is read.
enum { CHECKED_WHOLE_BYTES = 8 << 20 };
enum { READER_PATIENCE_MS = 1000 };

static bool count_log_row(void *context, const void *record) {
    struct store *store = context;
    const struct log_record *row = record;
    if (store->next_sequence == 0) {
        store->first_sequence = store->next_sequence = row->sequence;
    }
    store->stats.log_bytes += LOG_ROW_BYTES + row->chunks.length;
    // A gap would be moves lost.
    return row->sequence >= 0 && row->sequence < INT64_MAX / 2 &&
           row->sequence == store->next_sequence++;
}

static int run_restorer(struct store *store, struct opening opening, store_restorer *restore,
                        void *context) {
    errno = 0;
    if (restore(context, store, opening)) {
        return store->result;
    }
    if (errno == ENOMEM) {
        return SQLITE_NOMEM;
    }
    return store->read_failure ? store->read_failure : SQLITE_CORRUPT;
}

// One transaction, so that a file which turns out to be damaged is not left migrated, nor one whose
// server is killed left half so.
static int update_and_restore(struct store *store, store_restorer *restore, void *context) {
    struct database *writer = &store->writer;
    struct opening opening = {0};
    int result = database_execute(writer, "PRAGMA temp_store = MEMORY; BEGIN");
    result = result ? result : schema_update(writer, &opening.migrated);
    opening.is_checked = opening.migrated || store_used_bytes(store) <= CHECKED_WHOLE_BYTES;
    result = result ? result : schema_check(writer, opening.is_checked);
    result = result ? result : database_read(writer, &log_table, EVERY_ROW, count_log_row, store);
    result = result ? result : run_restorer(store, opening, restore, context);
    return result ? result : database_execute(writer, "COMMIT");
}

// The closing query is what makes SQLite create the WAL, which the syncer needs.
static int prepare_to_serve(struct store *store) {
    int result =
        database_execute(&store->writer, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                                         "PRAGMA journal_size_limit = 33554432;"
                                         "PRAGMA secure_delete = FAST;"
                                         "SELECT count(*) FROM sqlite_master");
    data_file_settle(&store->file, sqlite3_db_filename(store->writer.db, "main"));
    struct database *reader = &store->reader;
    result =
        result ? result : database_connect(store->file.path, SQLITE_OPEN_READONLY, &reader->db);
    result = result ? result : sqlite3_busy_timeout(reader->db, READER_PATIENCE_MS);
    return result ? result : schema_check(reader, false);
}

// Closing copies a WAL into its file, and a file that is refused must stay as it was.
static void keep_wal_on_close(struct store *store, bool keep) {
    sqlite3_db_config(store->writer.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, keep, NULL);
}

static int connect_to_file(struct store *store) {
    int result = database_connect(store->file.path, SQLITE_OPEN_READWRITE, &store->writer.db);
    if (result == SQLITE_OK) {
        const char *wal = sqlite3_filename_wal(sqlite3_db_filename(store->writer.db, "main"));
        keep_wal_on_close(store, access(wal, F_OK) == 0);
    }
    return result;
}

static bool load(struct store *store, store_restorer *restore, void *context) {
    enum schema_kind kind = SCHEMA_FOREIGN;
    int result = connect_to_file(store);
    result = result ? result : schema_identify(store->writer.db, &kind);
    if (result == SQLITE_OK && kind == SCHEMA_NEWER) {
        return log_failure("%s was written by a newer Treasure Maze, and was left as it is; "
                           "upgrade this program",
                           store->file.path);
    }
    // SQLite takes a file of one byte for an empty one.
    if (result == SQLITE_OK && (kind == SCHEMA_FOREIGN || store->file.size == 1)) {
        result = SQLITE_NOTADB;
    } else if (result == SQLITE_OK && sqlite3_db_readonly(store->writer.db, "main")) {
        // The file was opened for writing, so it is its header that forbids it.
        result = SQLITE_CORRUPT;
    } else if (result == SQLITE_OK && kind == SCHEMA_EMPTY) {
        result = database_execute(&store->writer, "PRAGMA auto_vacuum = INCREMENTAL");
    }
    result = result ? result : update_and_restore(store, restore, context);
    return data_file_report(&store->file, result ? result : prepare_to_serve(store));
}

struct store *store_open(const char *path, int wakeup, store_restorer *restore, void *context) {
    struct store *store = calloc(1, sizeof *store);
    if (!store) {
        log_line("cannot open %s: out of memory", path);
        return NULL;
    }
    if (data_file_lock(&store->file, path) && load(store, restore, context) &&
        !(store->syncer = wal_syncer_start(store->writer.db, wakeup))) {
        log_line("cannot open %s: %s", path, strerror(errno));
    }
    if (!store->syncer) {
        store_close(store);
        return NULL;
    }
    return store;
}

void store_close(struct store *store) {
    database_close(&store->reader);
    if (store->syncer) {
        // After a failed sync the WAL cannot be trusted until a start has checked it.
        bool synced = wal_syncer_stop(store->syncer);
        keep_wal_on_close(store, !synced);
        // SQLite would leave a file that has been moved without its latest changes.
        if (synced && !data_file_is_in_place(&store->file)) {
            sqlite3_wal_checkpoint(store->writer.db, NULL);
        }
    }
    database_close(&store->writer);
    data_file_unlock(&store->file);
    buffer_free(&store->chunks);
    free(store);
}
