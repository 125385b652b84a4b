// Moves records to rows and back, by a list of columns for each table. Every row ends in a
// checksum, because SQLite notices damage to its own structure but not to the values in it.
#include "base/macros.h"
#include "store/internal.h"

struct column {
    const char *name;
    size_t offset;
    bool is_bytes;
};

// clang-format off
#define COLUMN_AT(type, name, member) \
    {#name, offsetof(type, member), _Generic(((type *)0)->member, struct bytes: true, int64_t: false)}
#define COLUMN(type, name) COLUMN_AT(struct type, name, name)
#define SETUP(type, name) COLUMN_AT(struct type, name, setup.name)
#define STRETCH(name) COLUMN_AT(struct episode_row, name, stretch.name)
#define SETUP_COLUMNS(type) \
    SETUP(type, height), SETUP(type, width), SETUP(type, cells), SETUP(type, start), \
    SETUP(type, target), SETUP(type, difficulty), SETUP(type, max_turns), SETUP(type, sight), \
    SETUP(type, treasure_reward), SETUP(type, wall_reward), SETUP(type, revisit_reward), \
    SETUP(type, step_reward)

static const struct column game_columns[] = {
    COLUMN(game_record, number), COLUMN(game_record, id), COLUMN(game_record, watch_id),
    COLUMN(game_record, owner), COLUMN(game_record, created_at), COLUMN(game_record, seed),
    COLUMN(game_record, contest), COLUMN(game_record, entrant), COLUMN(game_record, maze),
    SETUP_COLUMNS(game_record),
};

static const struct column episode_columns[] = {
    COLUMN(episode_row, part), STRETCH(game), STRETCH(episode), STRETCH(start), STRETCH(began_at),
    STRETCH(touched_at), STRETCH(position), STRETCH(moves),
};

static const struct column log_columns[] = {
    COLUMN(log_row, sequence), COLUMN(log_row, at), COLUMN(log_row, stretches),
};

static const struct column contest_columns[] = {
    COLUMN(contest_record, number), COLUMN(contest_record, id), COLUMN(contest_record, name),
    COLUMN(contest_record, owner), COLUMN(contest_record, host_key_hash),
    COLUMN(contest_record, secret), COLUMN(contest_record, next_id), COLUMN(contest_record, mazes),
    COLUMN(contest_record, rank_by), COLUMN(contest_record, open_entry),
    COLUMN(contest_record, created_at), COLUMN(contest_record, touched_at),
    COLUMN(contest_record, starts_at), COLUMN(contest_record, closes_at),
    COLUMN(contest_record, closed), COLUMN(contest_record, deleted),
    COLUMN(contest_record, generator),
    COLUMN(contest_record, density), COLUMN(contest_record, loops),
    SETUP_COLUMNS(contest_record),
};

static const struct column entrant_columns[] = {
    COLUMN(entrant_record, contest), COLUMN(entrant_record, position),
    COLUMN(entrant_record, name), COLUMN(entrant_record, token_hash),
};
// clang-format on

static const struct layout {
    const char *name;
    const char *order;
    const struct column *columns;
    int count;
} layouts[TABLE_COUNT] = {
    [GAMES] = {"games", "number", game_columns, COUNT_OF(game_columns)},
    [EPISODES] = {"episodes", "part", episode_columns, COUNT_OF(episode_columns)},
    [LOG] = {"log", "sequence", log_columns, COUNT_OF(log_columns)},
    [CONTESTS] = {"contests", "number", contest_columns, COUNT_OF(contest_columns)},
    [ENTRANTS] = {"entrants", "contest, position", entrant_columns, COUNT_OF(entrant_columns)},
};

union any_record {
    struct game_record game;
    struct episode_row episode;
    struct log_row log;
    struct contest_record contest;
    struct entrant_record entrant;
};

static uint64_t mix(uint64_t sum, uint64_t value) {
    return (sum ^ value) * UINT64_C(0x100000001b3);
}

// FNV-1a, taking each integer as one unit, folded to 31 bits so that it is stored in four bytes.
static int64_t checksum(const struct layout *layout, const char *record) {
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (int i = 0; i < layout->count; i++) {
        const void *field = record + layout->columns[i].offset;
        if (!layout->columns[i].is_bytes) {
            sum = mix(sum, *(const uint64_t *)field);
            continue;
        }
        const struct bytes *bytes = field;
        for (size_t at = 0; at < bytes->length; at++) {
            sum = mix(sum, ((const uint8_t *)bytes->data)[at]);
        }
        sum = mix(sum, bytes->length);
    }
    return (int64_t)((sum ^ sum >> 31 ^ sum >> 62) & INT32_MAX);
}

// Each column's name, or `instead`, followed by a comma.
static void append_columns(sqlite3_str *sql, const struct layout *layout, const char *instead) {
    for (int i = 0; i < layout->count; i++) {
        sqlite3_str_appendf(sql, "%s,", instead ? instead : layout->columns[i].name);
    }
}

static int prepare(sqlite3 *db, sqlite3_str *sql, sqlite3_stmt **statement) {
    char *text = sqlite3_str_finish(sql);
    int result = text ? sqlite3_prepare_v2(db, text, -1, statement, NULL) : SQLITE_NOMEM;
    sqlite3_free(text);
    return result;
}

int table_prepare_insert(sqlite3 *db, enum table table, sqlite3_stmt **insert) {
    const struct layout *layout = &layouts[table];
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "INSERT OR REPLACE INTO %s (", layout->name);
    append_columns(sql, layout, NULL);
    sqlite3_str_appendall(sql, "checksum) VALUES (");
    append_columns(sql, layout, "?");
    sqlite3_str_appendall(sql, "?)");
    return prepare(db, sql, insert);
}

int table_insert(sqlite3_stmt *insert, enum table table, const void *record) {
    const struct layout *layout = &layouts[table];
    int result = sqlite3_bind_int64(insert, layout->count + 1, checksum(layout, record));
    for (int i = 0; i < layout->count && result == SQLITE_OK; i++) {
        const void *field = (const char *)record + layout->columns[i].offset;
        const struct bytes *bytes = field;
        result = layout->columns[i].is_bytes
                     ? sqlite3_bind_blob64(insert, i + 1, bytes->data, bytes->length, SQLITE_STATIC)
                     : sqlite3_bind_int64(insert, i + 1, *(const int64_t *)field);
    }
    if (result != SQLITE_OK) {
        return result;
    }
    sqlite3_step(insert);
    return sqlite3_reset(insert);
}

static bool read_row(sqlite3_stmt *select, const struct layout *layout, char *record) {
    for (int i = 0; i < layout->count; i++) {
        void *field = record + layout->columns[i].offset;
        if (layout->columns[i].is_bytes) {
            const void *data = sqlite3_column_blob(select, i);
            size_t length = data ? (size_t)sqlite3_column_bytes(select, i) : 0;
            *(struct bytes *)field = (struct bytes){data, length};
        } else {
            *(int64_t *)field = sqlite3_column_int64(select, i);
        }
    }
    return sqlite3_column_int64(select, layout->count) == checksum(layout, record);
}

int table_read(sqlite3 *db, enum table table, bool (*take)(void *context, const void *record),
               void *context) {
    const struct layout *layout = &layouts[table];
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, "SELECT ");
    append_columns(sql, layout, NULL);
    sqlite3_str_appendf(sql, "checksum FROM %s ORDER BY %s", layout->name, layout->order);
    sqlite3_stmt *select = NULL;
    int result = prepare(db, sql, &select);
    while (result == SQLITE_OK && sqlite3_step(select) == SQLITE_ROW) {
        union any_record record;
        if (!read_row(select, layout, (char *)&record) || !take(context, &record)) {
            result = SQLITE_CORRUPT;
        }
    }
    int stepping = sqlite3_finalize(select);
    return stepping ? stepping : result;
}
