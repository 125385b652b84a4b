// What is put in the store comes back.
#include "base/clock.h"
#include "disk.h"
#include "records.h"
#include "store/backup.h"
#include "store/checksum.h"

#include <poll.h>

static struct scratch scratch;
static struct store *store;
static struct buffer wanted;

static int begin(void **state) {
    (void)state;
    scratch_begin(&scratch);
    store = open_store(&scratch, NULL);
    return store == NULL;
}

static int end(void **state) {
    (void)state;
    disk_heal();
    close_store(store);
    scratch_end(&scratch);
    buffer_free(&wanted);
    return 0;
}

static void assert_reopens_as_wanted(void) {
    struct buffer read = {0};
    close_store(store);
    store = open_store(&scratch, &read);
    assert_non_null(store);
    assert_same_text(&read, &wanted);
    buffer_free(&read);
}

static void log_one(int64_t position, bool is_kept) {
    struct history_chunk chunk = {.game = 1, .position = position, .moves = BYTES("m")};
    store_log_chunk(store, &chunk);
    assert_true(store_commit(store));
    if (is_kept) {
        list_chunk(&wanted, &chunk, false);
    }
}

static void put_part(int64_t game, int64_t episode, int64_t part, bool is_kept) {
    struct history_chunk chunk = {
        .game = game, .episode = episode, .position = part * PART_SIZE, .moves = BYTES("m")};
    store_put_part(store, &chunk);
    if (is_kept) {
        list_chunk(&wanted, &chunk, true);
    }
}

struct listing {
    const struct table *table;
    struct buffer lines;
};

static bool list_row(void *context, const void *record) {
    struct listing *listing = context;
    list_record(&listing->lines, listing->table, record);
    return true;
}

TEST(every_member_of_every_record_comes_back) {
    for (size_t i = 0; nth_table(i); i++) {
        struct listing listing = {nth_table(i), {0}};
        int64_t record[MAX_RECORD_SIZE / sizeof(int64_t)];
        invent_record(listing.table, record);
        store_put(store, listing.table, record);
        assert_true(store_commit(store));
        assert_true(store_read(store, listing.table, EVERY_ROW, list_row, &listing));
        list_record(&wanted, listing.table, record);
        assert_same_text(&listing.lines, &wanted);
        buffer_free(&listing.lines);
        buffer_free(&wanted);
    }
}

static int64_t number_of_any_size(tm_rng *rng) {
    uint64_t bits = tm_rng_next(rng) >> 1;
    return (int64_t)(bits >> tm_rng_below(rng, 64));
}

TEST(logged_chunks_with_numbers_of_any_size_come_back) {
    static const uint8_t moves[300] = {1, 2, 0x80, 0xff};
    tm_rng rng = {1};
    for (int i = 0; i < 2000; i++) {
        struct history_chunk chunk = {.moves = {moves, tm_rng_below(&rng, sizeof moves)}};
        chunk.game = number_of_any_size(&rng);
        chunk.episode = number_of_any_size(&rng);
        chunk.position = i % 2 ? number_of_any_size(&rng) : 0;
        chunk.start = chunk.position ? 0 : number_of_any_size(&rng) % (1 << CHUNK_START_BITS);
        chunk.bank = chunk.position ? 0 : tm_rng_below(&rng, 2);
        chunk.maze = chunk.position || i % 3 ? 0 : number_of_any_size(&rng);
        chunk.began_at = chunk.position ? 0 : number_of_any_size(&rng);
        store_log_chunk(store, &chunk);
        list_chunk(&wanted, &chunk, false);
        assert_true(i % 7 != 4 || store_commit(store));
    }
    assert_reopens_as_wanted();
}

TEST(the_chunks_of_one_commit_share_its_latest_time) {
    for (int i = 0; i < 3; i++) {
        store_log_chunk(store, &(struct history_chunk){.game = i, .touched_at = i == 1 ? 9 : 5});
        list_chunk(&wanted, &(struct history_chunk){.game = i, .touched_at = 9}, false);
    }
    assert_true(store_commit(store));
    log_one(1, true);
    assert_reopens_as_wanted();
}

static void put_game(int64_t number, bool is_kept) {
    struct game_record game = sample_game;
    game.number = number;
    store_put(store, &games_table, &game);
    if (is_kept) {
        list_record(&wanted, &games_table, &game);
    }
}

TEST(erasing_a_bank_spares_the_other_and_the_neighbours) {
    for (int number = 1; number <= 3; number++) {
        put_game(number, true);
    }
    struct history_chunk in_other_bank = {.game = 2, .episode = 1, .bank = 1};
    store_put_part(store, &in_other_bank);
    put_part(1, 0, 1, true);
    put_part(2, 0, 0, false);
    put_part(2, 0, 1, false);
    store_erase_bank(store, 2, 0);
    put_part(2, 2, 0, true);
    list_chunk(&wanted, &in_other_bank, true);
    put_part(3, 0, 0, true);
    assert_true(store_commit(store));
    assert_reopens_as_wanted();
}

TEST(a_game_is_deleted_with_its_parts) {
    put_game(2, false);
    put_game(3, true);
    put_part(2, 0, 0, false);
    put_part(2, 0, 1, false);
    store_put_part(store, &(struct history_chunk){.game = 2, .episode = 1, .bank = 1});
    put_part(3, 0, 0, true);
    assert_true(store_commit(store));
    store_delete_game(store, 2, false);
    assert_true(store_commit(store));
    assert_reopens_as_wanted();
}

TEST(a_trim_goes_by_slices_and_keeps_what_was_logged_after_the_mark) {
    for (int i = 1; i <= 1500; i++) {
        log_one(i, false);
    }
    size_t marked = store_stats(store).log_bytes;
    store_mark_log(store);
    log_one(2000, true);
    size_t later = store_stats(store).log_bytes - marked;
    int slices = 0;
    for (bool done = false; !done; slices++) {
        assert_true(store_trim_log(store, &done));
    }
    assert_true(slices > 1);
    assert_int_equal(store_stats(store).log_bytes, later);
    assert_reopens_as_wanted();
    assert_int_equal(store_stats(store).log_bytes, later);
}

TEST(a_failed_commit_stores_nothing_and_leaves_no_gap_in_the_log) {
    log_one(1, true);
    store_put(store, &games_table, &sample_game);
    store_log_chunk(store, &sample_chunk);
    store_fail_transaction(store);
    assert_false(store_commit(store));
    assert_logged("cannot write to");
    log_one(2, true);
    assert_logged("works again");
    assert_int_equal(store_stats(store).commits, 2);
    assert_int_equal(store_stats(store).failures, 1);
    assert_reopens_as_wanted();
}

TEST(what_was_gathered_but_not_committed_is_not_stored) {
    store_put(store, &games_table, &sample_game);
    store_log_chunk(store, &sample_chunk);
    assert_reopens_as_wanted();
}

// The second is larger than SQLite's cache, so it writes pages early, and then over again.
TEST(a_commit_of_any_size_is_in_the_wal_when_it_returns) {
    static const int64_t counts[] = {100, 40000};
    for (size_t i = 0; i < COUNT(counts); i++) {
        buffer_free(&wanted);
        for (int64_t number = 1; number <= 2 * counts[i]; number++) {
            put_game(number > counts[i] ? number - counts[i] : number, number > counts[i]);
        }
        assert_true(store_commit(store));
        struct scratch crashed;
        struct buffer read = {0};
        scratch_begin_as_crash_of(&crashed, &scratch);
        close_store(open_store(&crashed, &read));
        assert_same_text(&read, &wanted);
        buffer_free(&read);
        scratch_end(&crashed);
    }
}

TEST(a_commit_of_several_pages_takes_two_writes) {
    log_one(1, false);
    for (int64_t number = 1; number <= 200; number++) {
        put_game(number, false);
    }
    disk_fail_after(2, DISK_FAILS_ONCE);
    assert_true(store_commit(store));
    assert_false(disk_has_failed());
}

TEST(any_flipped_bit_or_two_of_a_blob_change_its_checksum) {
    uint8_t bytes[43] = {0};
    struct log_record record = {.chunks = BYTES_OF(bytes)};
    int64_t sound = record_checksum(&log_table, &record);
    for (size_t one = 0; one < 8 * sizeof bytes; one++) {
        for (size_t other = one; other < 8 * sizeof bytes; other++) {
            memset(bytes, 0, sizeof bytes);
            bytes[one / 8] |= 1 << one % 8;
            bytes[other / 8] |= 1 << other % 8;
            assert_int_not_equal(record_checksum(&log_table, &record), sound);
        }
    }
}

static void commit_until(bool outcome) {
    for (int64_t since = clock_steady_ms();;) {
        store_put(store, &games_table, &sample_game);
        if (store_commit(store) == outcome) {
            return;
        }
        store_release(store);
        keep_waiting(since);
        await_store(store);
    }
}

TEST(a_failed_sync_is_not_trusted_again_until_the_next_start) {
    disk_fail_syncs();
    commit_until(false);
    disk_heal();
    store_release(store);
    poll(NULL, 0, 600); // longer than the syncer rests
    await_store(store);
    store_put(store, &games_table, &sample_game);
    assert_false(store_commit(store));
    assert_false(store_can_recover(store));
    close_store(store);
    store = open_store(&scratch, NULL);
    commit_until(true);
    list_record(&wanted, &games_table, &sample_game);
    assert_reopens_as_wanted();
}

TEST(a_backup_of_an_open_store_holds_what_is_only_in_its_wal) {
    struct scratch backup;
    struct buffer read = {0};
    scratch_begin(&backup);
    log_one(1, true);
    assert_true(store_backup(scratch.file, backup.file));
    log_one(2, false);
    assert_false(store_backup(scratch.file, backup.file));
    assert_logged("needs a new file");
    close_store(open_store(&backup, &read));
    assert_same_text(&read, &wanted);
    buffer_free(&read);
    scratch_end(&backup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_member_of_every_record_comes_back, begin, end),
        cmocka_unit_test_setup_teardown(logged_chunks_with_numbers_of_any_size_come_back, begin,
                                        end),
        cmocka_unit_test_setup_teardown(the_chunks_of_one_commit_share_its_latest_time, begin, end),
        cmocka_unit_test_setup_teardown(erasing_a_bank_spares_the_other_and_the_neighbours, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_game_is_deleted_with_its_parts, begin, end),
        cmocka_unit_test_setup_teardown(
            a_trim_goes_by_slices_and_keeps_what_was_logged_after_the_mark, begin, end),
        cmocka_unit_test_setup_teardown(a_failed_commit_stores_nothing_and_leaves_no_gap_in_the_log,
                                        begin, end),
        cmocka_unit_test_setup_teardown(what_was_gathered_but_not_committed_is_not_stored, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_commit_of_any_size_is_in_the_wal_when_it_returns, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_commit_of_several_pages_takes_two_writes, begin, end),
        cmocka_unit_test(any_flipped_bit_or_two_of_a_blob_change_its_checksum),
        cmocka_unit_test_setup_teardown(a_failed_sync_is_not_trusted_again_until_the_next_start,
                                        begin, end),
        cmocka_unit_test_setup_teardown(a_backup_of_an_open_store_holds_what_is_only_in_its_wal,
                                        begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
