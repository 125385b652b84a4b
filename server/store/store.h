// The data file. It holds plain records, and knows nothing of the rules.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/records.h"

#include <stdbool.h>

// Receives the file's records: contests, entrants, games in order of number, folded stretches, then
// logged ones from the oldest. Bytes last only for the call. Returning false refuses the file.
struct store_reader {
    void *context;
    void *contest_context; // for the next two
    bool (*contest)(void *context, const struct contest_record *record);
    bool (*entrant)(void *context, const struct entrant_record *record);
    bool (*game)(void *context, const struct game_record *record);
    bool (*stretch)(void *context, const struct stretch_record *record, bool folded);
    bool (*finish)(void *context);
};

struct store_stats {
    uint64_t commits;
    uint64_t failures;
    size_t log_bytes;
};

// Opens or makes the file, and reads it all. `path` must outlast the store. `wakeup` is an eventfd,
// signalled when a refused
// store_acquire is worth trying again. On failure, logs why and leaves the file as it was.
struct store *store_open(const char *path, const struct store_reader *reader, int wakeup);
void store_close(struct store *store);
struct store_stats store_stats(const struct store *store);

// Copies a file, which a server may be using, to a new one. Logs the cause of a failure.
bool store_backup(const char *path, const char *destination);

// Everything below needs the store acquired, which fails while it is busy with upkeep.
bool store_acquire(struct store *store);
void store_release(struct store *store);

// These gather into one transaction, and leave any failure for store_commit to report.
void store_put_game(struct store *store, const struct game_record *record);
void store_delete_game(struct store *store, int64_t number);
void store_put_contest(struct store *store, const struct contest_record *record);
void store_put_entrant(struct store *store, const struct entrant_record *record);
void store_delete_contest(struct store *store, int64_t number);
// Appends to the log. All of a transaction's stretches share a row, and the latest `touched_at`.
void store_log_stretch(struct store *store, const struct stretch_record *record);
// Replaces one part of a game's episode: at most STRETCH_PART bytes, from a multiple of that.
void store_fold_stretch(struct store *store, const struct stretch_record *record);
// Makes the transaction fail, for a caller that had no memory to make a record.
void store_spoil(struct store *store);

// True if all that was gathered will survive the process; false if none of it is stored.
bool store_commit(struct store *store);

// Marks the end of the log. Once every game is folded, what precedes the mark is not needed.
void store_mark_log(struct store *store);
// Deletes some of the log before the mark, and commits. Sets `done` once it is all gone.
bool store_trim_log(struct store *store, bool *done);

#endif
