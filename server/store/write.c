// Transactions.
#include "base/log.h"
#include "store/internal.h"

enum { TRIM_ROWS = 512, KEPT_BUFFER_SIZE = 1 << 20 };

static const char *const statement_sql[STATEMENT_COUNT] = {
    [BEGIN] = "BEGIN IMMEDIATE",
    [COMMIT] = "COMMIT",
    [ROLLBACK] = "ROLLBACK",
    [DELETE_GAME] = "DELETE FROM games WHERE number = ?",
    [DELETE_EPISODES] = "DELETE FROM episodes WHERE part >= ? AND part < ? AND episode < ?",
    [DELETE_CONTEST] = "DELETE FROM contests WHERE number = ?",
    [DELETE_ENTRANTS] = "DELETE FROM entrants WHERE contest = ?",
    [TRIM_LOG] = "DELETE FROM log WHERE sequence < ?",
};

int statements_prepare(struct store *store) {
    int result = SQLITE_OK;
    for (int i = 0; i < STATEMENT_COUNT && result == SQLITE_OK; i++) {
        result = sqlite3_prepare_v2(store->db, statement_sql[i], -1, &store->statements[i], NULL);
    }
    for (enum table table = 0; table < TABLE_COUNT && result == SQLITE_OK; table++) {
        result = table_prepare_insert(store->db, table, &store->inserts[table]);
    }
    return result;
}

void statements_finalize(struct store *store) {
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(store->statements[i]);
    }
    for (int i = 0; i < TABLE_COUNT; i++) {
        sqlite3_finalize(store->inserts[i]);
    }
}

// `arguments` has one for each of the statement's parameters.
static int run(struct store *store, enum statement which, const int64_t *arguments) {
    sqlite3_stmt *statement = store->statements[which];
    for (int i = 0; arguments && i < sqlite3_bind_parameter_count(statement); i++) {
        sqlite3_bind_int64(statement, i + 1, arguments[i]);
    }
    sqlite3_step(statement);
    return sqlite3_reset(statement);
}

static bool in_transaction(const struct store *store) {
    return !sqlite3_get_autocommit(store->db);
}

// Begins the transaction if need be. False if it has failed already.
static bool proceed(struct store *store) {
    if (store->result == SQLITE_OK && !in_transaction(store)) {
        store->result = run(store, BEGIN, NULL);
    }
    return store->result == SQLITE_OK;
}

static void put(struct store *store, enum table table, const void *record) {
    if (proceed(store)) {
        store->result = table_insert(store->inserts[table], table, record);
    }
}

static void erase(struct store *store, enum statement which, const int64_t arguments[3]) {
    if (proceed(store)) {
        store->result = run(store, which, arguments);
    }
}

bool store_acquire(struct store *store) {
    return keeper_lend(store->keeper);
}

void store_release(struct store *store) {
    keeper_take_back(store->keeper);
}

void store_put_game(struct store *store, const struct game_record *record) {
    put(store, GAMES, record);
}

static void erase_episodes_before(struct store *store, int64_t game, int64_t episode) {
    int64_t first = game * PARTS_PER_GAME;
    erase(store, DELETE_EPISODES, (int64_t[3]){first, first + PARTS_PER_GAME, episode});
}

void store_delete_game(struct store *store, int64_t number) {
    erase(store, DELETE_GAME, (int64_t[3]){number});
    erase_episodes_before(store, number, INT64_MAX);
}

void store_put_contest(struct store *store, const struct contest_record *record) {
    put(store, CONTESTS, record);
}

void store_put_entrant(struct store *store, const struct entrant_record *record) {
    put(store, ENTRANTS, record);
}

void store_delete_contest(struct store *store, int64_t number) {
    erase(store, DELETE_CONTEST, (int64_t[3]){number});
    erase(store, DELETE_ENTRANTS, (int64_t[3]){number});
}

void store_log_stretch(struct store *store, const struct stretch_record *record) {
    stretch_pack(&store->stretches, record);
    if (record->touched_at > store->stretches_at) {
        store->stretches_at = record->touched_at;
    }
}

void store_fold_stretch(struct store *store, const struct stretch_record *record) {
    int64_t part = record->game * PARTS_PER_GAME + record->position / STRETCH_PART;
    put(store, EPISODES, &(struct episode_row){part, *record});
    if (record->position == 0 && record->episode > 0) {
        erase_episodes_before(store, record->game, record->episode);
    }
}

void store_spoil(struct store *store) {
    store->result = SQLITE_NOMEM;
}

// With nothing else gathered, as after most passes, the row is a transaction by itself.
static int append_to_log(struct store *store) {
    const struct buffer *packed = &store->stretches;
    struct log_row row = {
        .sequence = store->next_sequence,
        .at = store->stretches_at,
        .stretches = {packed->data, packed->length},
    };
    return table_insert(store->inserts[LOG], LOG, &row);
}

static int finish_transaction(struct store *store) {
    int result = store->stretches.failed ? SQLITE_NOMEM : store->result;
    if (result == SQLITE_OK && !keeper_is_syncing(store->keeper)) {
        result = SQLITE_IOERR_FSYNC;
    }
    if (result == SQLITE_OK && store->stretches.length > 0) {
        result = append_to_log(store);
    }
    if (result == SQLITE_OK && in_transaction(store)) {
        result = run(store, COMMIT, NULL);
    }
    if (in_transaction(store)) {
        run(store, ROLLBACK, NULL);
    }
    return result;
}

static void note_outcome(struct store *store, int result) {
    bool failed = result != SQLITE_OK;
    if (failed) {
        store->stats.failures++;
        keeper_note_failure(store->keeper);
    } else {
        store->stats.commits++;
        if (store->stretches.length > 0) {
            store->stats.log_bytes += LOG_ROW_OVERHEAD + store->stretches.length;
            store->next_sequence++;
        }
    }
    if (failed && !store->failing) {
        log_line("cannot write to %s: %s; changes are refused until a write succeeds", store->path,
                 sqlite3_errstr(result));
    } else if (!failed && store->failing) {
        log_line("writing to %s works again", store->path);
    }
    store->failing = failed;
}

bool store_commit(struct store *store) {
    note_outcome(store, finish_transaction(store));
    if (store->stretches.failed || store->stretches.capacity > KEPT_BUFFER_SIZE) {
        buffer_free(&store->stretches);
    }
    store->stretches.length = 0;
    store->stretches_at = 0;
    store->result = SQLITE_OK;
    return !store->failing;
}

void store_mark_log(struct store *store) {
    store->marked_sequence = store->next_sequence;
    store->marked_bytes = store->stats.log_bytes;
}

bool store_trim_log(struct store *store, bool *done) {
    int64_t end = store->first_sequence + TRIM_ROWS;
    end = end < store->marked_sequence ? end : store->marked_sequence;
    erase(store, TRIM_LOG, (int64_t[3]){end});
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
