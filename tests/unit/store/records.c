#include "records.h"

#include "base/clock.h"

#include <inttypes.h>

#define SAMPLE_TIME INT64_C(1900000000000)
#define SAMPLE_RULES                                                                               \
    .height = 3, .width = 3, .target = 8, .difficulty = TM_HARD, .max_turns = 144,                 \
    .treasure_reward = 10000, .wall_reward = -7500, .revisit_reward = -2500, .step_reward = -400

const struct contest_record sample_contest = {
    .number = 1,
    .id = BYTES("contest id 00001"),
    .name = BYTES("Finals"),
    .owner = BYTES("address of host."),
    .host_key_hash = BYTES("the hash of the host's key......"),
    .secret = BYTES("a secret of 16 B"),
    .next_id = BYTES("contest id 00002"),
    .mazes = 2,
    .open_entry = 1,
    .created_at = SAMPLE_TIME - 3,
    .touched_at = SAMPLE_TIME - 2,
    .starts_at = SAMPLE_TIME - 1,
    .density = 560000,
    .setup = {SAMPLE_RULES},
};

const struct entrant_record sample_entrant = {
    .contest = 1,
    .name = BYTES("red"),
    .token_hash = BYTES("the hash of an entrant's token.."),
};

const struct game_record sample_game = {
    .number = 2,
    .id = BYTES("game id 00000002"),
    .watch_id = BYTES("watch id 0000002"),
    .owner = BYTES("address of guest"),
    .created_at = SAMPLE_TIME,
    .seed = 7,
    .setup = {SAMPLE_RULES, .cells = BYTES("\xff\x01")},
};

const struct stretch_record sample_stretch = {
    .game = 2,
    .began_at = SAMPLE_TIME,
    .touched_at = SAMPLE_TIME + 5,
    .moves = BYTES("\x85\x42"), // after 5 ms, a step right with the agent in view
};

// `kinds` has a letter for each member, in order: n for a number and b for bytes.
static void list(struct buffer *lines, const char *title, const char *kinds, const void *record) {
    buffer_put(lines, title);
    for (const char *member = record; *kinds; kinds++) {
        const struct bytes *bytes = (const void *)member;
        if (*kinds == 'n') {
            buffer_printf(lines, " %" PRId64, *(const int64_t *)member);
        } else {
            buffer_printf(lines, " %zu:%x", bytes->length,
                          fingerprint(0, bytes->data, bytes->length));
        }
        member += *kinds == 'n' ? sizeof(int64_t) : sizeof *bytes;
    }
    buffer_put(lines, "\n");
}

#define SETUP_KINDS "nnbnnnnnnnnn"

void list_game(struct buffer *lines, const struct game_record *record) {
    list(lines, "game", "nbbbnnnnn" SETUP_KINDS, record);
}

void list_contest(struct buffer *lines, const struct contest_record *record) {
    list(lines, "contest", "nbbbbbbnnnnnnnnnnnn" SETUP_KINDS, record);
}

void list_entrant(struct buffer *lines, const struct entrant_record *record) {
    list(lines, "entrant", "nnbb", record);
}

void list_stretch(struct buffer *lines, const struct stretch_record *record, bool folded) {
    list(lines, folded ? "folded" : "logged", "nnnnnnb", record);
}

static bool take_game(void *lines, const struct game_record *record) {
    list_game(lines, record);
    return true;
}

static bool take_contest(void *lines, const struct contest_record *record) {
    list_contest(lines, record);
    return true;
}

static bool take_entrant(void *lines, const struct entrant_record *record) {
    list_entrant(lines, record);
    return true;
}

static bool take_stretch(void *lines, const struct stretch_record *record, bool folded) {
    list_stretch(lines, record, folded);
    return true;
}

static bool finish(void *lines) {
    return !((struct buffer *)lines)->failed;
}

void await_store(struct store *store) {
    for (int64_t since = clock_steady_ms(); !store_acquire(store);) {
        keep_waiting(since);
    }
}

struct store *open_store(const struct scratch *scratch, struct buffer *read) {
    struct buffer lines = {0};
    const struct store_reader reader = {
        &lines, &lines, take_contest, take_entrant, take_game, take_stretch, finish,
    };
    struct store *store = store_open(scratch->file, &reader, scratch->wakeup);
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

void store_samples(const struct scratch *scratch) {
    struct store *store = open_store(scratch, NULL);
    assert_non_null(store);
    store_put_contest(store, &sample_contest);
    store_put_entrant(store, &sample_entrant);
    store_put_game(store, &sample_game);
    store_fold_stretch(store, &sample_stretch);
    store_log_stretch(store, &sample_stretch);
    assert_true(store_commit(store));
    close_store(store);
}
