// A commit only writes to the WAL, which is enough to survive the process. This thread syncs the
// WAL, which bounds what a power cut can lose, and borrows the writing connection for checkpoints.
#ifndef STORE_WAL_SYNCER_H
#define STORE_WAL_SYNCER_H

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>

// `wakeup` is an eventfd, signalled when db_try_lock is worth trying again. NULL, with errno set,
// on failure.
struct wal_syncer *wal_syncer_start(sqlite3 *db, int wakeup);
// False if a sync has ever failed.
bool wal_syncer_stop(struct wal_syncer *syncer);

bool db_try_lock(struct wal_syncer *syncer);
void db_unlock(struct wal_syncer *syncer);

// Once true, no commit can be promised to outlast a power cut.
bool wal_syncer_has_failed(const struct wal_syncer *syncer);
// These two need the lock.
void wal_syncer_note_written(struct wal_syncer *syncer, size_t bytes);
void wal_syncer_note_failure(struct wal_syncer *syncer);

#endif
