#include "store/wal_syncer.h"

#include "base/log.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

enum {
    SYNC_INTERVAL_NS = 500 * 1000 * 1000,
    // Changes wait while a checkpoint copies and syncs each page that has changed. Small commits
    // change the same few again and again, so it is the bytes that bound the wait.
    CHECKPOINT_PAGES = 4096,
    CHECKPOINT_BYTES = 3 << 20,
    // After this many intervals without a commit, the WAL is emptied and free pages are returned.
    QUIET_INTERVALS = 4,
    KEPT_FREE_PAGES = 256,
};

struct wal_syncer {
    sqlite3 *db;
    // While this query is unfinished, `db` keeps its lock for reading, which spares each commit
    // four of its six calls of fcntl. A checkpoint, and recovery from a failure, need it finished.
    sqlite3_stmt *open_query;
    int wal;
    int wakeup;
    pthread_t thread;
    pthread_mutex_t connection; // held by whoever is using `db`
    atomic_bool wants_connection;
    atomic_bool unsynced;
    atomic_bool sync_failed;
    atomic_bool write_failed;
    int checkpoint_at; // pages; this and the next are guarded by `connection`
    size_t written;    // since a checkpoint was last asked for

    pthread_mutex_t lock; // guards the two flags below
    pthread_cond_t alarm;
    bool wal_is_long;
    bool stopping;
};

static void raise_flag(struct wal_syncer *syncer, bool *flag) {
    pthread_mutex_lock(&syncer->lock);
    *flag = true;
    pthread_mutex_unlock(&syncer->lock);
    pthread_cond_signal(&syncer->alarm);
}

static void ask_for_checkpoint(struct wal_syncer *syncer) {
    syncer->written = 0;
    raise_flag(syncer, &syncer->wal_is_long);
}

static int note_commit(void *context, sqlite3 *db, const char *name, int pages) {
    (void)db, (void)name;
    struct wal_syncer *syncer = context;
    syncer->unsynced = true;
    // A backup can keep a checkpoint from emptying the WAL; then wait for as much again.
    if (pages < CHECKPOINT_PAGES) {
        syncer->checkpoint_at = CHECKPOINT_PAGES;
    } else if (pages >= syncer->checkpoint_at) {
        syncer->checkpoint_at = pages + CHECKPOINT_PAGES;
        ask_for_checkpoint(syncer);
    }
    return SQLITE_OK;
}

// Linux may drop the pages that it could not write, and then let the next sync succeed. So a
// failure is final: only the next start, which checks every frame of the WAL, can tell what is
// there.
static void note_failed_sync(struct wal_syncer *syncer, int error) {
    log_line("cannot sync the data file: %s; changes are refused until the disk is mended and the "
             "server is started again",
             strerror(error));
    syncer->sync_failed = true;
}

static void sync_wal(struct wal_syncer *syncer) {
    if (!syncer->sync_failed && fdatasync(syncer->wal) != 0) {
        note_failed_sync(syncer, errno);
    }
}

// A slice at a time, since changes wait meanwhile. True if there is more to return.
static bool return_free_pages(sqlite3 *db) {
    int64_t free_pages = 0;
    query_integer(db, "PRAGMA freelist_count", &free_pages);
    return free_pages > KEPT_FREE_PAGES &&
           sqlite3_exec(db, "PRAGMA incremental_vacuum(2048)", NULL, NULL, NULL) == SQLITE_OK;
}

// A failed write is left for the next round: the WAL still holds everything. True if there is more
// to do.
static bool checkpoint(struct wal_syncer *syncer, bool quiet) {
    syncer->wants_connection = true;
    pthread_mutex_lock(&syncer->connection);
    sqlite3_reset(syncer->open_query);
    bool unsynced = syncer->unsynced; // upkeep's own commits hold nothing that could be lost
    bool more = quiet && return_free_pages(syncer->db);
    int mode = quiet ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_PASSIVE;
    if (sqlite3_wal_checkpoint_v2(syncer->db, NULL, mode, NULL, NULL) == SQLITE_OK) {
        // The first commit after a checkpoint syncs the WAL's new header. Let that be this one.
        schema_touch(syncer->db);
    }
    if (sqlite3_extended_errcode(syncer->db) == SQLITE_IOERR_FSYNC) {
        note_failed_sync(syncer, EIO);
    }
    syncer->unsynced = unsynced;
    syncer->wants_connection = false;
    pthread_mutex_unlock(&syncer->connection);
    eventfd_write(syncer->wakeup, 1);
    return more;
}

// False when it is time to stop.
static bool await_round(struct wal_syncer *syncer, bool *wal_is_long) {
    struct timespec until = {0};
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += SYNC_INTERVAL_NS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&syncer->lock);
    for (int result = 0; result == 0 && !syncer->wal_is_long && !syncer->stopping;) {
        result = pthread_cond_clockwait(&syncer->alarm, &syncer->lock, CLOCK_MONOTONIC, &until);
    }
    bool running = !syncer->stopping;
    *wal_is_long = syncer->wal_is_long;
    syncer->wal_is_long = false;
    pthread_mutex_unlock(&syncer->lock);
    return running;
}

static void *run(void *context) {
    struct wal_syncer *syncer = context;
    int rounds_until_quiet = QUIET_INTERVALS;
    bool wal_is_long = false;
    while (await_round(syncer, &wal_is_long)) {
        // On a full disk a checkpoint may let the WAL's own space be used again.
        bool is_wanted = atomic_exchange(&syncer->write_failed, false) || wal_is_long;
        // Syncing first leaves the checkpoint, during which changes wait, little to do.
        if (atomic_exchange(&syncer->unsynced, false) || is_wanted) {
            sync_wal(syncer);
            rounds_until_quiet = QUIET_INTERVALS;
        }
        // The second is for what was committed during the first.
        if (is_wanted) {
            sync_wal(syncer);
        }
        if (syncer->sync_failed) {
            continue;
        }
        if (is_wanted) {
            checkpoint(syncer, false);
        } else if (rounds_until_quiet > 0 && --rounds_until_quiet == 0) {
            rounds_until_quiet = checkpoint(syncer, true) ? 1 : 0;
        }
    }
    return NULL;
}

struct wal_syncer *wal_syncer_start(sqlite3 *db, int wakeup) {
    struct wal_syncer *syncer = malloc(sizeof *syncer);
    if (!syncer) {
        return NULL;
    }
    *syncer = (struct wal_syncer){
        .db = db,
        // SQLite holds no locks on the WAL, so a second descriptor is safe.
        .wal = open(sqlite3_filename_wal(sqlite3_db_filename(db, "main")), O_WRONLY | O_CLOEXEC),
        .wakeup = wakeup,
        .connection = PTHREAD_MUTEX_INITIALIZER,
        .unsynced = true,
        // The last server may have left pages that it could not sync. Copying them makes them safe.
        .write_failed = true,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .alarm = PTHREAD_COND_INITIALIZER,
    };
    // The hook also turns SQLite's own checkpoints off.
    sqlite3_wal_hook(db, note_commit, syncer);
    int failure = syncer->wal < 0 ? errno : 0;
    if (!failure && sqlite3_prepare_v2(db, "SELECT count(*) FROM sqlite_master", -1,
                                       &syncer->open_query, NULL) != SQLITE_OK) {
        failure = ENOMEM;
    }
    failure = failure ? failure : pthread_create(&syncer->thread, NULL, run, syncer);
    if (!failure) {
        return syncer;
    }
    sqlite3_wal_hook(db, NULL, NULL);
    sqlite3_finalize(syncer->open_query);
    if (syncer->wal >= 0) {
        close(syncer->wal);
    }
    free(syncer);
    errno = failure;
    return NULL;
}

bool wal_syncer_stop(struct wal_syncer *syncer) {
    raise_flag(syncer, &syncer->stopping);
    pthread_join(syncer->thread, NULL);
    sqlite3_wal_hook(syncer->db, NULL, NULL);
    sqlite3_finalize(syncer->open_query);
    sync_wal(syncer);
    bool synced = !syncer->sync_failed;
    close(syncer->wal);
    free(syncer);
    return synced;
}

bool db_try_lock(struct wal_syncer *syncer) {
    return !syncer->wants_connection && pthread_mutex_trylock(&syncer->connection) == 0;
}

void db_unlock(struct wal_syncer *syncer) {
    pthread_mutex_unlock(&syncer->connection);
}

bool wal_syncer_has_failed(const struct wal_syncer *syncer) {
    return syncer->sync_failed;
}

void wal_syncer_note_written(struct wal_syncer *syncer, size_t bytes) {
    if (!sqlite3_stmt_busy(syncer->open_query)) {
        sqlite3_step(syncer->open_query);
    }
    syncer->written += bytes;
    if (syncer->written >= CHECKPOINT_BYTES) {
        ask_for_checkpoint(syncer);
    }
}

void wal_syncer_note_failure(struct wal_syncer *syncer) {
    sqlite3_reset(syncer->open_query);
    syncer->write_failed = true;
}
