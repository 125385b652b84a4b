#include "store/store.h"

#include "base/log.h"
#include "store/state.h"
#include "store/wal_syncer.h"

enum { TRIM_ROWS = 512, KEPT_BUFFER_SIZE = 1 << 20 };

// Not one of SQLite's own results.
enum { FILE_HAS_MOVED = -1 };

struct store_stats store_stats(const struct store *store) {
    return store->stats;
}

bool store_can_recover(const struct store *store) {
    return !wal_syncer_has_failed(store->syncer);
}

static struct database *reading_database(struct store *store) {
    return store->syncer ? &store->reader : &store->writer;
}

int64_t store_used_bytes(struct store *store) {
    int64_t bytes = 0;
    query_integer(reading_database(store)->db,
                  "SELECT (page_count - freelist_count) * page_size "
                  "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
                  &bytes);
    return bytes;
}

// A client can ask for a damaged game as often as it likes, so the log is told less and less often.
static void note_read_failure(struct store *store, int result) {
    store->read_failure = store->read_failure ? store->read_failure : result;
    uint64_t count = ++store->stats.failed_reads;
    if (!store->syncer || (count & (count - 1)) != 0) {
        return;
    }
    if (result == SQLITE_CORRUPT) {
        log_line("%s is damaged, and what is damaged is not served; restore a backup",
                 store->file.path);
    } else {
        log_line("cannot read %s: %s", store->file.path, sqlite3_errstr(result));
    }
}

void store_note_damage(struct store *store) {
    note_read_failure(store, SQLITE_CORRUPT);
}

bool store_read(struct store *store, const struct table *table, struct query query,
                record_visitor *visit, void *context) {
    uint64_t failures = store->stats.failed_reads;
    int result = database_read(reading_database(store), table, query, visit, context);
    // A visitor's own read may be the one that failed.
    if (result != SQLITE_OK && store->stats.failed_reads == failures) {
        note_read_failure(store, result);
    }
    return result == SQLITE_OK;
}

struct log_reading {
    record_visitor *visit;
    void *context;
};

static bool visit_chunks(void *context, const void *record) {
    const struct log_reading *reading = context;
    const struct log_record *row = record;
    bool sound = true;
    for (struct bytes rest = row->chunks; sound && rest.length > 0;) {
        struct history_chunk chunk = {.touched_at = row->at};
        sound = history_chunk_unpack(&rest, &chunk) && reading->visit(reading->context, &chunk);
    }
    return sound;
}

bool store_read_log(struct store *store, record_visitor *visit, void *context) {
    return store_read(store, &log_table, QUERY("ORDER BY sequence", 0), visit_chunks,
                      &(struct log_reading){visit, context});
}

bool store_acquire(struct store *store) {
    return db_try_lock(store->syncer);
}

void store_release(struct store *store) {
    db_unlock(store->syncer);
}

static bool in_transaction(const struct store *store) {
    return !sqlite3_get_autocommit(store->writer.db);
}

// Begins the transaction if need be. False if it has failed already.
static bool proceed(struct store *store) {
    if (store->result == SQLITE_OK && !in_transaction(store)) {
        store->result = database_run(&store->writer, QUERY("BEGIN IMMEDIATE", 0));
    }
    return store->result == SQLITE_OK;
}

void store_put(struct store *store, const struct table *table, const void *record) {
    if (proceed(store)) {
        store->result = database_put(&store->writer, table, record);
    }
}

void store_erase(struct store *store, const struct table *table, struct query query) {
    if (proceed(store)) {
        store->result = database_erase(&store->writer, table, query);
    }
}

struct game_copy {
    struct game_record record;
    struct buffer bytes;
};

// The bytes are copied so that the row can be replaced after it has been read.
static bool copy_game(void *context, const void *record) {
    struct game_copy *copy = context;
    copy->record = *(const struct game_record *)record;
    struct bytes *members[] = {&copy->record.watch_id, &copy->record.client, &copy->record.spec};
    size_t size = members[0]->length + members[1]->length + members[2]->length;
    char *room = buffer_extend(&copy->bytes, size);
    for (size_t i = 0; room && i < COUNT_OF(members); room += members[i++]->length) {
        members[i]->data =
            members[i]->data ? memcpy(room, members[i]->data, members[i]->length) : NULL;
    }
    return room != NULL;
}

void store_change_id(struct store *store, int64_t number, struct bytes id) {
    struct game_copy copy = {0};
    if (proceed(store)) {
        store->result = database_read(&store->writer, &games_table,
                                      QUERY("WHERE number = ?1", number), copy_game, &copy);
    }
    if (copy.record.number == number) {
        copy.record.id = id;
        store_put(store, &games_table, &copy.record);
    }
    buffer_free(&copy.bytes);
}

static void erase_parts(struct store *store, int64_t first, int64_t count) {
    store_erase(store, &parts_table, QUERY("WHERE part >= ?1 AND part < ?2", first, first + count));
}

void store_delete_game(struct store *store, int64_t number, bool has_aliases) {
    if (has_aliases) {
        store_erase(store, &aliases_table,
                    QUERY("WHERE id IN (SELECT id FROM games WHERE number = ?1 "
                          "UNION ALL SELECT watch_id FROM games WHERE number = ?1)",
                          number));
    }
    store_erase(store, &games_table, QUERY("WHERE number = ?1", number));
    erase_parts(store, first_part_key(number, 0), PARTS_PER_GAME);
}

void store_log_chunk(struct store *store, const struct history_chunk *chunk) {
    history_chunk_pack(&store->chunks, chunk);
    if (chunk->touched_at > store->chunks_at) {
        store->chunks_at = chunk->touched_at;
    }
}

void store_put_part(struct store *store, const struct history_chunk *chunk) {
    int64_t key = first_part_key(chunk->game, chunk->bank) + chunk->position / PART_SIZE;
    store_put(store, &parts_table, &(struct part_record){key, *chunk});
}

void store_erase_bank(struct store *store, int64_t game, int64_t bank) {
    erase_parts(store, first_part_key(game, bank), PARTS_PER_BANK);
}

void store_fail_transaction(struct store *store) {
    store->result = SQLITE_NOMEM;
}

// With nothing else gathered, as after most passes, the row is a transaction by itself.
static int append_to_log(struct store *store) {
    struct log_record row = {
        .sequence = store->next_sequence,
        .at = store->chunks_at,
        .chunks = {store->chunks.data, store->chunks.length},
    };
    return database_put(&store->writer, &log_table, &row);
}

static int finish_transaction(struct store *store) {
    int result = store->chunks.failed ? SQLITE_NOMEM : store->result;
    if (result == SQLITE_OK && !store_can_recover(store)) {
        result = SQLITE_IOERR_FSYNC;
    }
    if (result == SQLITE_OK && !data_file_is_in_place(&store->file)) {
        result = FILE_HAS_MOVED;
    }
    if (result == SQLITE_OK && store->chunks.length > 0) {
        result = append_to_log(store);
    }
    if (result == SQLITE_OK && in_transaction(store)) {
        result = database_run(&store->writer, QUERY("COMMIT", 0));
    }
    if (in_transaction(store)) {
        database_execute(&store->writer, "ROLLBACK");
    }
    return result;
}

static void log_outcome(const struct store *store, int result) {
    const char *path = store->file.path;
    if (result == SQLITE_OK) {
        log_line("writing to %s works again", path);
    } else if (result == FILE_HAS_MOVED) {
        log_line("%s or its -wal file has been removed, renamed or replaced; changes are refused "
                 "until it is put back",
                 path);
    } else if (store_can_recover(store)) {
        log_line("cannot write to %s: %s; changes are refused until a write succeeds", path,
                 sqlite3_errstr(result));
    }
}

bool store_commit(struct store *store) {
    int result = finish_transaction(store);
    bool failed = result != SQLITE_OK;
    if (failed) {
        store->stats.failures++;
        wal_syncer_note_failure(store->syncer);
    } else {
        store->stats.commits++;
        wal_syncer_note_written(store->syncer, store->writer.bytes_put);
        if (store->chunks.length > 0) {
            store->stats.log_bytes += LOG_ROW_BYTES + store->chunks.length;
            store->next_sequence++;
        }
    }
    if (failed != store->failing) {
        log_outcome(store, result);
    }
    store->failing = failed;
    if (store->chunks.failed || store->chunks.capacity > KEPT_BUFFER_SIZE) {
        buffer_free(&store->chunks);
    }
    store->chunks.length = 0;
    store->chunks_at = 0;
    store->writer.bytes_put = 0;
    store->result = SQLITE_OK;
    return !failed;
}

void store_mark_log(struct store *store) {
    store->marked_sequence = store->next_sequence;
    store->marked_bytes = store->stats.log_bytes;
}

bool store_trim_log(struct store *store, bool *done) {
    int64_t end = store->first_sequence + TRIM_ROWS;
    end = end < store->marked_sequence ? end : store->marked_sequence;
    store_erase(store, &log_table, QUERY("WHERE sequence < ?1", end));
    if (!store_commit(store)) {
        return false;
    }
    store->first_sequence = end;
    *done = end == store->marked_sequence;
    if (*done) {
        store->stats.log_bytes -= store->marked_bytes;
    }
    return true;
}
