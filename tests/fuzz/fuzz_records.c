// Writes any records through the store, so that their checksums hold, and has play restore them.
// A file must be refused cleanly, or else be fit to play on and to be restored again.
//
// The file begins with contest 1, its entrant's game 2, and game 3. A line is a table's name, to
// alter all its rows, or "part" or "logged", to add a history chunk; and then "column=value" for
// each value to set. Bytes are written as in a URL.
#include "../unit/games/describe.h"
#include "../unit/store/records.h"
#include "fuzz.h"
#include "http/http.h"

enum { MAX_LINES = 32, MOST_CELLS_TO_GENERATE = 1024, GAME_SLOTS_USED = 2 };

struct edit {
    struct store *store;
    const struct table *table;
    const char *words;
};

// The caller frees the text that the record now points into.
static char *set_values(const struct edit *edit, char *record) {
    char *text = strdup(edit->words ? edit->words : "");
    for (char *words = text, *value = NULL; (value = strsep(&words, " "));) {
        const char *name = strsep(&value, "=");
        for (int i = 0; value && i < edit->table->count; i++) {
            const struct column *column = &edit->table->columns[i];
            if (strcmp(column->name, name) == 0) {
                struct bytes bytes = {value, http_form_decode(value)};
                int64_t number = strtoll(value, NULL, 10);
                memcpy(record + column->offset, column->is_bytes ? (void *)&bytes : &number,
                       column->is_bytes ? sizeof bytes : sizeof number);
            }
        }
    }
    return text;
}

static bool alter_row(void *context, const void *stored) {
    const struct edit *edit = context;
    int64_t record[MAX_RECORD_SIZE / sizeof(int64_t)];
    memcpy(record, stored, sizeof record);
    char *text = set_values(edit, (char *)record);
    store_put(edit->store, edit->table, record);
    free(text);
    return true;
}

static void add_chunk(struct store *store, const char *words, bool is_logged) {
    struct part_record part = {.chunk = {.began_at = world.now, .touched_at = world.now}};
    char *text = set_values(&(struct edit){store, &parts_table, words}, (char *)&part);
    if (is_logged) {
        store_log_chunk(store, &part.chunk);
    } else {
        // The store multiplies these to make a key.
        part.chunk.game %= INT32_MAX;
        part.chunk.bank %= INT32_MAX;
        store_put_part(store, &part.chunk);
    }
    free(text);
}

static void store_line(struct store *store, char *words) {
    const char *kind = strsep(&words, " ");
    if (strcmp(kind, "logged") == 0 || strcmp(kind, "part") == 0) {
        add_chunk(store, words, kind[0] == 'l');
    }
    for (size_t i = 0; nth_table(i); i++) {
        if (strcmp(kind, nth_table(i)->name) == 0) {
            store_read(store, nth_table(i), EVERY_ROW, alter_row,
                       &(struct edit){store, nth_table(i), words});
        }
    }
}

static void store_lines(char *text) {
    struct store *store = open_store(&world.scratch, NULL);
    for (int line = 0; text && line < MAX_LINES; line++) {
        store_line(store, strsep(&text, "\n"));
    }
    assert_true(store_commit(store));
    close_store(store);
}

static void make_the_file(void) {
    world_prepare();
    assert_true(world_open());
    assert_ok(add_contest(0, contest_on(NULL, 2)));
    assert_ok(join(0, 0, "red"));
    assert_ok(contest_start(world.play, find_contest(0), 0));
    assert_ok(take_game(0, 0, 0));
    add_generated_game(1, "rows=3 cols=3 density=1 sight=1");
    world_close();
}

static void play_on(void) {
    for (int slot = 0; slot < GAME_SLOTS_USED; slot++) {
        if (find_game(slot)) {
            try_act(slot, "DR");
            game_move_agent(world.play, find_game(slot), ANY_PLACE, &(bool){false});
        }
    }
    if (find_contest(0)) {
        struct contest_view view = contest_view_of(0);
        join(0, 1, "newcomer");
        tm_grid size = contest_maze(&view, 0).size;
        if (tm_grid_size(&size) <= MOST_CELLS_TO_GENERATE) {
            take_game(0, 0, MAX_LINES);
        }
    }
    commit();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    make_the_file();
    store_lines(text);
    free(text);
    if (world_open()) {
        play_on();
        do_upkeep();
        assert_all_is_stored();
    } else {
        assert_logged("is damaged");
    }
    return world_teardown(NULL);
}
