// A commit only writes to the WAL, which is enough to survive the process. This thread syncs the
// WAL, which bounds what a power cut can lose, and borrows the one connection for checkpoints.
#include "base/log.h"
#include "store/internal.h"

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
    CHECKPOINT_PAGES = 4096,
    // After this many intervals without a commit, the WAL is emptied and free pages are returned.
    QUIET_INTERVALS = 4,
    KEPT_FREE_PAGES = 256,
};

struct keeper {
    sqlite3 *db;
    int wal;
    int wakeup;
    pthread_t thread;
    pthread_mutex_t connection; // held by whoever is using `db`
    atomic_bool wants_connection;
    atomic_bool unsynced;
    atomic_bool sync_failed;
    atomic_bool write_failed;
    int checkpoint_at; // pages; guarded by `connection`

    pthread_mutex_t lock; // guards the two flags below
    pthread_cond_t alarm;
    bool wal_is_long;
    bool stopping;
};

static void raise_flag(struct keeper *keeper, bool *flag) {
    pthread_mutex_lock(&keeper->lock);
    *flag = true;
    pthread_mutex_unlock(&keeper->lock);
    pthread_cond_signal(&keeper->alarm);
}

static int note_commit(void *context, sqlite3 *db, const char *name, int pages) {
    (void)db, (void)name;
    struct keeper *keeper = context;
    keeper->unsynced = true;
    // A backup can keep a checkpoint from emptying the WAL; then wait for as much again.
    if (pages < CHECKPOINT_PAGES) {
        keeper->checkpoint_at = CHECKPOINT_PAGES;
    } else if (pages >= keeper->checkpoint_at) {
        keeper->checkpoint_at = pages + CHECKPOINT_PAGES;
        raise_flag(keeper, &keeper->wal_is_long);
    }
    return SQLITE_OK;
}

static void sync_wal(struct keeper *keeper) {
    bool failed = fdatasync(keeper->wal) != 0;
    if (failed && !keeper->sync_failed) {
        log_line("cannot sync the data file: %s", strerror(errno));
    }
    keeper->sync_failed = failed;
}

// A slice at a time, since changes wait meanwhile. True if there is more to return.
static bool return_free_pages(sqlite3 *db) {
    int64_t free_pages = 0;
    query_integer(db, "PRAGMA freelist_count", &free_pages);
    return free_pages > KEPT_FREE_PAGES &&
           sqlite3_exec(db, "PRAGMA incremental_vacuum(2048)", NULL, NULL, NULL) == SQLITE_OK;
}

// Failures are left for the next round: the WAL still holds everything. True if there is more to
// do.
static bool checkpoint(struct keeper *keeper, bool quiet) {
    keeper->wants_connection = true;
    pthread_mutex_lock(&keeper->connection);
    bool unsynced = keeper->unsynced; // upkeep's own commits hold nothing that could be lost
    bool more = quiet && return_free_pages(keeper->db);
    int mode = quiet ? SQLITE_CHECKPOINT_TRUNCATE : SQLITE_CHECKPOINT_PASSIVE;
    if (sqlite3_wal_checkpoint_v2(keeper->db, NULL, mode, NULL, NULL) == SQLITE_OK) {
        // The first commit after a checkpoint syncs the WAL's new header. Let that be this one.
        schema_touch(keeper->db);
    }
    keeper->unsynced = unsynced;
    keeper->wants_connection = false;
    pthread_mutex_unlock(&keeper->connection);
    eventfd_write(keeper->wakeup, 1);
    return more;
}

// False when it is time to stop.
static bool await_round(struct keeper *keeper, bool *wal_is_long) {
    struct timespec until = {0};
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_nsec += SYNC_INTERVAL_NS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_mutex_lock(&keeper->lock);
    for (int result = 0; result == 0 && !keeper->wal_is_long && !keeper->stopping;) {
        result = pthread_cond_clockwait(&keeper->alarm, &keeper->lock, CLOCK_MONOTONIC, &until);
    }
    bool running = !keeper->stopping;
    *wal_is_long = keeper->wal_is_long;
    keeper->wal_is_long = false;
    pthread_mutex_unlock(&keeper->lock);
    return running;
}

static void *keep(void *context) {
    struct keeper *keeper = context;
    int rounds_until_quiet = QUIET_INTERVALS;
    bool wal_is_long = false;
    while (await_round(keeper, &wal_is_long)) {
        // Syncing first leaves the checkpoint, during which changes wait, little to do.
        if (atomic_exchange(&keeper->unsynced, false) || keeper->sync_failed) {
            sync_wal(keeper);
            rounds_until_quiet = QUIET_INTERVALS;
        }
        // On a full disk a checkpoint may let the WAL's own space be used again.
        if (atomic_exchange(&keeper->write_failed, false) || wal_is_long) {
            checkpoint(keeper, false);
        } else if (rounds_until_quiet > 0 && --rounds_until_quiet == 0) {
            rounds_until_quiet = checkpoint(keeper, true) ? 1 : 0;
        }
    }
    return NULL;
}

struct keeper *keeper_start(sqlite3 *db, int wakeup) {
    struct keeper *keeper = malloc(sizeof *keeper);
    if (!keeper) {
        return NULL;
    }
    *keeper = (struct keeper){
        .db = db,
        // SQLite holds no locks on the WAL, so a second descriptor is safe.
        .wal = open(sqlite3_filename_wal(sqlite3_db_filename(db, "main")), O_WRONLY | O_CLOEXEC),
        .wakeup = wakeup,
        .connection = PTHREAD_MUTEX_INITIALIZER,
        .unsynced = true,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .alarm = PTHREAD_COND_INITIALIZER,
    };
    // The hook also turns SQLite's own checkpoints off.
    sqlite3_wal_hook(db, note_commit, keeper);
    int failure = keeper->wal < 0 ? errno : pthread_create(&keeper->thread, NULL, keep, keeper);
    if (!failure) {
        return keeper;
    }
    sqlite3_wal_hook(db, NULL, NULL);
    if (keeper->wal >= 0) {
        close(keeper->wal);
    }
    free(keeper);
    errno = failure;
    return NULL;
}

void keeper_stop(struct keeper *keeper) {
    raise_flag(keeper, &keeper->stopping);
    pthread_join(keeper->thread, NULL);
    sqlite3_wal_hook(keeper->db, NULL, NULL);
    sync_wal(keeper);
    close(keeper->wal);
    free(keeper);
}

bool keeper_lend(struct keeper *keeper) {
    return !keeper->wants_connection && pthread_mutex_trylock(&keeper->connection) == 0;
}

void keeper_take_back(struct keeper *keeper) {
    pthread_mutex_unlock(&keeper->connection);
}

bool keeper_is_syncing(const struct keeper *keeper) {
    return !keeper->sync_failed;
}

void keeper_note_failure(struct keeper *keeper) {
    keeper->write_failed = true;
}
