#include "records.h"

#include "base/clock.h"
#include "store/contest_tables.h"

#include <inttypes.h>

#define SAMPLE_TIME INT64_C(1900000000000)

const struct game_record sample_game = {
    .number = 2,
    .id = BYTES("game id 00000002"),
    .watch_id = BYTES("watch id 0000002"),
    .client = BYTES("address of guest"),
    .created_at = SAMPLE_TIME,
    .spec = BYTES("a spec"),
};

const struct history_chunk sample_chunk = {
    .game = 2,
    .began_at = SAMPLE_TIME,
    .touched_at = SAMPLE_TIME + 5,
    .moves = BYTES("\x85\x42"),
};

const struct table *nth_table(size_t index) {
    const struct table *const *table = game_tables;
    for (; *table && index > 0; index--) {
        table++;
    }
    return *table ? *table : contest_tables[index];
}

void list_record(struct buffer *lines, const struct table *table, const void *record) {
    buffer_put(lines, table->name);
    for (int i = 0; i < table->count; i++) {
        const void *member = (const char *)record + table->columns[i].offset;
        const struct bytes *bytes = member;
        if (table->columns[i].is_bytes) {
            buffer_printf(lines, " %zu:%x", bytes->length,
                          fingerprint(0, bytes->data, bytes->length));
        } else {
            buffer_printf(lines, " %" PRId64, *(const int64_t *)member);
        }
    }
    buffer_put(lines, "\n");
}

void list_chunk(struct buffer *lines, const struct history_chunk *chunk, bool is_part) {
    buffer_put(lines, is_part ? "part of " : "logged for ");
    list_record(lines, &parts_table, &(struct part_record){0, *chunk});
}

static bool take_game(void *lines, const void *record) {
    list_record(lines, &games_table, record);
    return true;
}

static bool take_part(void *lines, const void *record) {
    list_chunk(lines, &((const struct part_record *)record)->chunk, true);
    return true;
}

static bool take_logged(void *lines, const void *chunk) {
    list_chunk(lines, chunk, false);
    return true;
}

static bool list_all(void *lines, struct store *store, struct opening opening) {
    (void)opening;
    return store_read(store, &games_table, EVERY_ROW, take_game, lines) &&
           store_read(store, &parts_table, EVERY_ROW, take_part, lines) &&
           store_read_log(store, take_logged, lines);
}

void await_store(struct store *store) {
    for (int64_t since = clock_steady_ms(); !store_acquire(store);) {
        keep_waiting(since);
    }
}

struct store *open_store(const struct scratch *scratch, struct buffer *read) {
    struct buffer lines = {0};
    struct store *store = store_open(scratch->file, scratch->wakeup, list_all, &lines);
    if (store) {
        await_store(store);
    }
    buffer_free(read ? read : &lines);
    if (read) {
        *read = lines;
    }
    return store;
}

void close_store(struct store *store) {
    assert_non_null(store);
    store_release(store);
    store_close(store);
}

void invent_record(const struct table *table, void *record) {
    static const char text[] =
        "'); --\0\xff and enough more to give any column a length of its own";
    for (int i = 0; i < table->count; i++) {
        void *member = (char *)record + table->columns[i].offset;
        if (table->columns[i].is_bytes) {
            *(struct bytes *)member = (struct bytes){text, 8 + (size_t)i};
        } else {
            *(int64_t *)member = i % 2 ? INT64_MIN + i : i;
        }
    }
}

void store_samples(const struct scratch *scratch) {
    struct store *store = open_store(scratch, NULL);
    assert_non_null(store);
    for (size_t i = 0; nth_table(i); i++) {
        const struct table *table = nth_table(i);
        int64_t record[MAX_RECORD_SIZE / sizeof(int64_t)];
        invent_record(table, record);
        if (table != &games_table && table != &parts_table && table != &log_table) {
            store_put(store, table, record);
        }
    }
    store_put(store, &games_table, &sample_game);
    store_put_part(store, &sample_chunk);
    store_log_chunk(store, &sample_chunk);
    assert_true(store_commit(store));
    close_store(store);
}
