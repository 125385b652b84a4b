// What is put in the store comes back.
#include "base/clock.h"
#include "disk.h"
#include "records.h"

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
    struct stretch_record stretch = {.game = 1, .position = position, .moves = BYTES("m")};
    store_log_stretch(store, &stretch);
    assert_true(store_commit(store));
    if (is_kept) {
        list_stretch(&wanted, &stretch, false);
    }
}

static void fold_part(int64_t game, int64_t episode, int64_t part, bool is_kept) {
    struct stretch_record stretch = {
        .game = game, .episode = episode, .position = part * STRETCH_PART, .moves = BYTES("m")};
    store_fold_stretch(store, &stretch);
    if (is_kept) {
        list_stretch(&wanted, &stretch, true);
    }
}

TEST(every_member_of_every_record_comes_back_in_the_promised_order) {
    const struct setup_record setup = {1, 2, BYTES("\0\xff"), 3, 4, 5, 6, 7, 8, -9, INT64_MIN, 10};
    const struct contest_record contest = {
        11, BYTES("a"), BYTES("b"), BYTES("c"), BYTES("d"), BYTES("e"), BYTES(""), 12, 13, 14,
        15, 16,         17,         18,         19,         20,         21,        22, 31, setup};
    const struct entrant_record entrant = {23, 24, BYTES("'); --"), BYTES("g")};
    const struct game_record game = {25, BYTES("h"), BYTES("i"), BYTES("j"), 26,
                                     27, 28,         29,         30,         setup};
    const struct stretch_record stretch = {31, 32, 33, 34, INT64_MAX, 0, BYTES("k\0l")};
    store_log_stretch(store, &stretch);
    store_fold_stretch(store, &stretch);
    store_put_game(store, &game);
    store_put_entrant(store, &entrant);
    store_put_contest(store, &contest);
    assert_true(store_commit(store));
    list_contest(&wanted, &contest);
    list_entrant(&wanted, &entrant);
    list_game(&wanted, &game);
    list_stretch(&wanted, &stretch, true);
    list_stretch(&wanted, &stretch, false);
    assert_reopens_as_wanted();
}

static int64_t number_of_any_size(tm_rng *rng) {
    uint64_t bits = tm_rng_next(rng) >> 1;
    return (int64_t)(bits >> tm_rng_below(rng, 64));
}

TEST(logged_stretches_with_numbers_of_any_size_come_back) {
    static const uint8_t moves[300] = {1, 2, 0x80, 0xff};
    tm_rng rng = {1};
    for (int i = 0; i < 2000; i++) {
        struct stretch_record stretch = {.moves = {moves, tm_rng_below(&rng, sizeof moves)}};
        stretch.game = number_of_any_size(&rng);
        stretch.episode = number_of_any_size(&rng);
        stretch.position = i % 2 ? number_of_any_size(&rng) : 0;
        stretch.start = stretch.position ? 0 : number_of_any_size(&rng);
        stretch.began_at = stretch.position ? 0 : number_of_any_size(&rng);
        store_log_stretch(store, &stretch);
        list_stretch(&wanted, &stretch, false);
        assert_true(i % 7 != 4 || store_commit(store));
    }
    assert_reopens_as_wanted();
}

TEST(the_stretches_of_one_commit_share_its_latest_time) {
    for (int i = 0; i < 3; i++) {
        store_log_stretch(store, &(struct stretch_record){.game = i, .touched_at = i == 1 ? 9 : 5});
        list_stretch(&wanted, &(struct stretch_record){.game = i, .touched_at = 9}, false);
    }
    assert_true(store_commit(store));
    log_one(1, true);
    assert_reopens_as_wanted();
}

TEST(folding_a_new_episode_drops_the_old_one_of_that_game_alone) {
    fold_part(1, 0, 1, true);
    fold_part(2, 0, 0, false);
    fold_part(2, 0, 1, false);
    fold_part(2, 1, 0, true);
    fold_part(3, 0, 0, true);
    assert_true(store_commit(store));
    assert_reopens_as_wanted();
}

TEST(a_game_is_deleted_with_its_parts_and_a_contest_with_its_entrants) {
    struct entrant_record outsider = {.contest = sample_contest.number + 1};
    store_put_contest(store, &sample_contest);
    store_put_entrant(store, &sample_entrant);
    store_put_entrant(store, &outsider);
    list_entrant(&wanted, &outsider);
    store_put_game(store, &sample_game);
    fold_part(sample_game.number, 0, 0, false);
    fold_part(sample_game.number, 0, 1, false);
    fold_part(sample_game.number + 1, 0, 0, true);
    assert_true(store_commit(store));
    store_delete_game(store, sample_game.number);
    store_delete_contest(store, sample_contest.number);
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
    store_put_game(store, &sample_game);
    store_log_stretch(store, &sample_stretch);
    store_spoil(store);
    assert_false(store_commit(store));
    assert_logged("cannot write to");
    log_one(2, true);
    assert_logged("works again");
    assert_int_equal(store_stats(store).commits, 2);
    assert_int_equal(store_stats(store).failures, 1);
    assert_reopens_as_wanted();
}

TEST(what_was_gathered_but_not_committed_is_not_stored) {
    store_put_game(store, &sample_game);
    store_log_stretch(store, &sample_stretch);
    assert_reopens_as_wanted();
}

static void commit_until(bool outcome) {
    for (int64_t since = clock_steady_ms();;) {
        store_put_game(store, &sample_game);
        if (store_commit(store) == outcome) {
            return;
        }
        store_release(store);
        keep_waiting(since);
        await_store(store);
    }
}

TEST(commits_are_refused_for_as_long_as_syncs_fail) {
    disk_fail_syncs();
    commit_until(false);
    disk_heal();
    commit_until(true);
    list_game(&wanted, &sample_game);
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
        cmocka_unit_test_setup_teardown(
            every_member_of_every_record_comes_back_in_the_promised_order, begin, end),
        cmocka_unit_test_setup_teardown(logged_stretches_with_numbers_of_any_size_come_back, begin,
                                        end),
        cmocka_unit_test_setup_teardown(the_stretches_of_one_commit_share_its_latest_time, begin,
                                        end),
        cmocka_unit_test_setup_teardown(folding_a_new_episode_drops_the_old_one_of_that_game_alone,
                                        begin, end),
        cmocka_unit_test_setup_teardown(
            a_game_is_deleted_with_its_parts_and_a_contest_with_its_entrants, begin, end),
        cmocka_unit_test_setup_teardown(
            a_trim_goes_by_slices_and_keeps_what_was_logged_after_the_mark, begin, end),
        cmocka_unit_test_setup_teardown(a_failed_commit_stores_nothing_and_leaves_no_gap_in_the_log,
                                        begin, end),
        cmocka_unit_test_setup_teardown(what_was_gathered_but_not_committed_is_not_stored, begin,
                                        end),
        cmocka_unit_test_setup_teardown(commits_are_refused_for_as_long_as_syncs_fail, begin, end),
        cmocka_unit_test_setup_teardown(a_backup_of_an_open_store_holds_what_is_only_in_its_wal,
                                        begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
