// Opening a data file: making sure that it is ours, whole and free, and then reading it.
#include "base/log.h"
#include "base/macros.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// Whoever can read the file can play every game in it.
enum { OWNER_ONLY = 0600 };

enum { SMALLEST_PAGE = 512 };

struct loading {
    struct store *store;
    const struct store_reader *reader;
};

static bool take_contest(void *context, const void *record) {
    const struct store_reader *reader = ((struct loading *)context)->reader;
    return reader->contest(reader->contest_context, record);
}

static bool take_entrant(void *context, const void *record) {
    const struct store_reader *reader = ((struct loading *)context)->reader;
    return reader->entrant(reader->contest_context, record);
}

static bool take_game(void *context, const void *record) {
    const struct store_reader *reader = ((struct loading *)context)->reader;
    return reader->game(reader->context, record);
}

static bool take_episode(void *context, const void *record) {
    const struct store_reader *reader = ((struct loading *)context)->reader;
    return reader->stretch(reader->context, &((const struct episode_row *)record)->stretch, true);
}

static bool take_log_row(void *context, const void *record) {
    struct store *store = ((struct loading *)context)->store;
    const struct store_reader *reader = ((struct loading *)context)->reader;
    const struct log_row *row = record;
    if (store->next_sequence == 0) {
        store->first_sequence = store->next_sequence = row->sequence;
    }
    // A gap would be moves lost.
    bool sound = row->sequence >= 0 && row->sequence < INT64_MAX / 2 &&
                 row->sequence == store->next_sequence++;
    store->stats.log_bytes += LOG_ROW_OVERHEAD + row->stretches.length;
    for (struct bytes rest = row->stretches; sound && rest.length > 0;) {
        struct stretch_record stretch = {.touched_at = row->at};
        sound =
            stretch_unpack(&rest, &stretch) && reader->stretch(reader->context, &stretch, false);
    }
    return sound;
}

static int execute(sqlite3 *db, const char *sql) {
    return sqlite3_exec(db, sql, NULL, NULL, NULL);
}

static int check_structure(sqlite3 *db) {
    int64_t sound = 0;
    int result =
        query_integer(db, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1", &sound);
    return result == SQLITE_OK && !sound ? SQLITE_CORRUPT : result;
}

// One transaction, so that a file which turns out to be damaged is not left migrated.
static int migrate_and_read(struct store *store, const struct store_reader *reader) {
    sqlite3 *db = store->db;
    struct loading loading = {store, reader};
    errno = 0;
    int result = execute(db, "BEGIN");
    result = result ? result : check_structure(db);
    result = result ? result : schema_migrate(db);
    result = result ? result : table_read(db, CONTESTS, take_contest, &loading);
    result = result ? result : table_read(db, ENTRANTS, take_entrant, &loading);
    result = result ? result : table_read(db, GAMES, take_game, &loading);
    result = result ? result : table_read(db, EPISODES, take_episode, &loading);
    result = result ? result : table_read(db, LOG, take_log_row, &loading);
    if (result == SQLITE_OK && !reader->finish(reader->context)) {
        result = SQLITE_CORRUPT;
    }
    // A reader also refuses a record that it has no memory for, and that is not the file's fault.
    if (result == SQLITE_CORRUPT && errno == ENOMEM) {
        return SQLITE_NOMEM;
    }
    return result ? result : execute(db, "COMMIT");
}

// A restored backup may have any mode, and SQLite copies it to the two files that it keeps beside
// it.
static void make_private(const struct store *store) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char path[PATH_MAX + sizeof "-wal"];
        sqlite3_snprintf(sizeof path, path, "%s%s", sqlite3_db_filename(store->db, "main"),
                         suffixes[i]);
        chmod(path, OWNER_ONLY);
    }
}

// The closing query is what makes SQLite create the WAL, which the keeper needs.
static int prepare_for_writing(struct store *store) {
    int result = execute(store->db, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                                    "PRAGMA journal_size_limit = 33554432;"
                                    "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY;"
                                    "SELECT count(*) FROM sqlite_master");
    make_private(store);
    return result ? result : statements_prepare(store);
}

static bool report_unwritable(const char *path, const char *cause) {
    return log_failure("cannot write the data file %s: %s. Its folder must exist, and user %d must "
                       "be able to write to the folder and the file: fix that with chown, choose "
                       "another place with --data FILE, or keep nothing with --data none",
                       path, cause, (int)geteuid());
}

static bool report(const char *path, int result) {
    switch (result) {
    case SQLITE_OK:
        return true;
    case SQLITE_NOTADB:
        return log_failure("%s is not a Treasure Maze data file, and was left as it is; choose "
                           "another with --data",
                           path);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: // a table or a column is missing
        return log_failure("%s is damaged, and was left as it is; restore a backup, or move it "
                           "aside to start afresh",
                           path);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return report_unwritable(path, sqlite3_errstr(result));
    default:
        return log_failure("cannot open %s: %s", path, sqlite3_errstr(result));
    }
}

// SQLite itself would let two servers share the file, each with its own idea of the games.
static bool lock_file(struct store *store) {
    store->lock = open(store->path, O_RDWR | O_CREAT | O_CLOEXEC, OWNER_ONLY);
    if (store->lock < 0) {
        return report_unwritable(store->path, strerror(errno));
    }
    if (flock(store->lock, LOCK_EX | LOCK_NB) != 0) {
        return log_failure("%s is in use by another server; stop that one, or choose another file "
                           "with --data",
                           store->path);
    }
    return true;
}

static int connect_to_file(struct store *store) {
    int result = database_open(store->path, SQLITE_OPEN_READWRITE, &store->db);
    if (result == SQLITE_OK) {
        // Closing folds a WAL into its file, and a file that is refused must stay as it was.
        const char *wal = sqlite3_filename_wal(sqlite3_db_filename(store->db, "main"));
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, access(wal, F_OK) == 0,
                          NULL);
    }
    return result;
}

static bool load(struct store *store, const struct store_reader *reader) {
    enum schema_kind kind = SCHEMA_FOREIGN;
    off_t size = lseek(store->lock, 0, SEEK_END);
    int result = connect_to_file(store);
    result = result ? result : schema_identify(store->db, &kind);
    if (result == SQLITE_OK && kind == SCHEMA_NEWER) {
        return log_failure("%s was written by a newer Treasure Maze, and was left as it is; "
                           "upgrade this program",
                           store->path);
    }
    // SQLite takes a file of one byte for an empty one.
    if (result == SQLITE_OK && (kind == SCHEMA_FOREIGN || size == 1)) {
        result = SQLITE_NOTADB;
    } else if (result == SQLITE_OK && sqlite3_db_readonly(store->db, "main")) {
        result =
            SQLITE_CORRUPT; // the file was opened for writing, so it is its header that forbids it
    } else if (result == SQLITE_OK && kind == SCHEMA_EMPTY) {
        result = execute(store->db, "PRAGMA auto_vacuum = INCREMENTAL");
    }
    result = result ? result : migrate_and_read(store, reader);
    if (result == SQLITE_IOERR && size % SMALLEST_PAGE != 0) {
        result = SQLITE_CORRUPT; // it ends in the middle of a page
    }
    return report(store->path, result ? result : prepare_for_writing(store));
}

struct store *store_open(const char *path, const struct store_reader *reader, int wakeup) {
    struct store *store = malloc(sizeof *store);
    if (!store) {
        report(path, SQLITE_NOMEM);
        return NULL;
    }
    *store = (struct store){.path = path};
    if (lock_file(store) && load(store, reader) &&
        !(store->keeper = keeper_start(store->db, wakeup))) {
        log_line("cannot open %s: %s", path, strerror(errno));
    }
    if (!store->keeper) {
        store_close(store);
        return NULL;
    }
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);
    return store;
}

void store_close(struct store *store) {
    if (store->keeper) {
        keeper_stop(store->keeper);
    }
    statements_finalize(store);
    sqlite3_close(store->db);
    // Last, because closing any descriptor of a file drops the process's POSIX locks on it.
    if (store->lock >= 0) {
        close(store->lock);
    }
    buffer_free(&store->stretches);
    free(store);
}

struct store_stats store_stats(const struct store *store) {
    return store->stats;
}

int database_open(const char *path, int mode, sqlite3 **db) {
    // The full path, because SQLite gives names such as ":memory:" and "file:x" other meanings.
    char *full_path = realpath(path, NULL);
    if (!full_path) {
        return SQLITE_CANTOPEN;
    }
    int result = sqlite3_open_v2(full_path, db, mode | SQLITE_OPEN_NOMUTEX, NULL);
    free(full_path);
    return result;
}
