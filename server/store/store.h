// Reading and writing an open data file. It holds plain records, and knows nothing of the rules.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/game_tables.h"
#include "store/stats.h"

struct store;

struct store_stats store_stats(const struct store *store);
// False once a sync has failed, after which only a new start can make changes again.
bool store_can_recover(const struct store *store);
// The file's size without its free pages, or 0 if that cannot be read.
int64_t store_used_bytes(struct store *store);

// Visits committed records, at any time. False if one is damaged or cannot be read. `visit` may
// read by any other query.
bool store_read(struct store *store, const struct table *table, struct query query,
                record_visitor *visit, void *context);
// The same for the log's history chunks, from the oldest.
bool store_read_log(struct store *store, record_visitor *visit, void *context);
// Counts and logs damage that the caller has found in records which the store took for sound.
void store_note_damage(struct store *store);

// Everything below needs the store acquired, which fails while it is busy with upkeep.
bool store_acquire(struct store *store);
void store_release(struct store *store);

// These gather into one transaction, and leave any failure for store_commit to report.
// Replaces any record that has the same key.
void store_put(struct store *store, const struct table *table, const void *record);
void store_erase(struct store *store, const struct table *table, struct query query);
void store_change_id(struct store *store, int64_t number, struct bytes id);
void store_delete_game(struct store *store, int64_t number, bool has_aliases);
// Appends to the log. All of a transaction's chunks share a row, and the latest `touched_at`.
void store_log_chunk(struct store *store, const struct history_chunk *chunk);
// Replaces one part of an episode: at most PART_SIZE bytes, from a multiple of that.
void store_put_part(struct store *store, const struct history_chunk *chunk);
void store_erase_bank(struct store *store, int64_t game, int64_t bank);
// For a caller that had no memory to make a record.
void store_fail_transaction(struct store *store);

// True if all that was gathered will survive the process; false if none of it is stored.
bool store_commit(struct store *store);

// Marks the end of the log. Once every game's parts are written, what precedes it is not needed.
void store_mark_log(struct store *store);
// Deletes some of the log before the mark, and commits. Sets `done` once it is all gone.
bool store_trim_log(struct store *store, bool *done);

#endif
