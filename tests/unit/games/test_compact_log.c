// Compacting the log into the games' rows. The file must be right after every slice.
#include "describe.h"
#include "store/game_tables.h"

static int64_t log_bytes(void) {
    return scratch_sql(&world.scratch, "SELECT total(length(chunks)) FROM log");
}

static int64_t stored_parts(void) {
    return scratch_sql(&world.scratch, "SELECT count(*) FROM episodes");
}

// Enough for a quiet server to compact, with no game left to show for it.
static void pad_the_log(void) {
    add_endless_game(GAME_SLOTS - 1);
    wander(GAME_SLOTS - 1, 70000, 1);
    commit();
    assert_ok(game_delete(world.play, find_game(GAME_SLOTS - 1)));
    commit();
}

// Returns the count of slices. `meanwhile` may be NULL.
static int compact_with_checks(void (*meanwhile)(int slice)) {
    int slices = 0;
    do {
        do_upkeep();
        if (meanwhile) {
            meanwhile(slices);
            commit();
        }
        assert_all_is_stored();
        assert_true(++slices < 100);
    } while (play_needs_upkeep(world.play));
    return slices;
}

static void compact_all(void) {
    pad_the_log();
    compact_with_checks(NULL);
    assert_int_equal(log_bytes(), 0);
}

TEST(an_episode_is_stored_rightly_just_short_of_at_and_past_the_edge_of_a_part) {
    static const size_t steps[] = {PART_SIZE - 1, 1, 1, PART_SIZE - 1, PART_SIZE + 9};
    add_endless_game(0);
    for (size_t i = 0; i < COUNT(steps); i++) {
        wander(0, steps[i], i);
        compact_all();
    }
    assert_int_equal(stored_parts(), 4);
}

TEST(compaction_goes_on_from_a_restored_game_whose_last_part_is_not_whole) {
    add_endless_game(0);
    wander(0, PART_SIZE + 100, 1);
    compact_all();
    wander(0, 100, 2);
    commit();
    world_crash();
    wander(0, PART_SIZE, 3);
    compact_all();
}

TEST(a_reset_or_a_deletion_takes_the_old_parts_out_of_the_file) {
    for (int slot = 0; slot < 2; slot++) {
        add_endless_game(slot);
        wander(slot, 2 * PART_SIZE + 1, slot);
    }
    compact_all();
    assert_int_equal(stored_parts(), 6);
    reset(0);
    act(0, "RD");
    assert_ok(game_delete(world.play, find_game(1)));
    compact_all();
    assert_int_equal(stored_parts(), 1);
}

TEST(a_compaction_keeps_the_time_of_the_last_look) {
    add_endless_game(0);
    wander(0, PART_SIZE, 1);
    compact_all();
    pass_time(GAME_TTL_MS - 1);
    assert_non_null(find_game(0));
    compact_all();
    world_crash();
    pass_time(GAME_TTL_MS - 1);
    assert_true(game_exists(0));
}

TEST(a_new_game_never_inherits_the_logged_moves_of_a_deleted_one) {
    add_endless_game(0);
    act(0, "RD");
    commit();
    assert_ok(game_delete(world.play, find_game(0)));
    world_restart();
    add_endless_game(1);
    world_restart();
    assert_int_equal(view_of(1).progress.turn, 0);
}

enum { CROWD = 300 };

// Behind the compaction, ahead of it, and wherever it has stopped.
static void stir_the_crowd(int slice) {
    pass_time(7);
    add_endless_game(CROWD + slice);
    act(CROWD + slice, "R");
    for (int slot = 0; slot < CROWD; slot++) {
        int fate = game_exists(slot) ? (slot + slice) % 16 : -1;
        if (fate == 0) {
            assert_ok(game_delete(world.play, find_game(slot)));
        } else if (fate == 5) {
            reset(slot);
        } else if (fate == 9) {
            wander(slot, 3, slot);
        }
    }
}

TEST(many_games_may_move_reset_and_go_between_the_slices_of_a_compaction_and_a_trim) {
    for (int i = 0; i < 4 * CROWD; i++) {
        if (i < CROWD) {
            add_endless_game(i);
        }
        wander(i % CROWD, 60, i);
        commit();
    }
    int64_t before = log_bytes();
    assert_true(compact_with_checks(stir_the_crowd) >= 5);
    assert_true(log_bytes() < before / 10);
}

enum { GIANTS = 5 };

// More than one slice can write, so that the first stops within the last game.
static void begin_compacting_giants(void) {
    for (int slot = 0; slot < GIANTS; slot++) {
        add_endless_game(slot);
        wander(slot, 14 * PART_SIZE, slot);
    }
    commit();
    do_upkeep();
    assert_in_range(stored_parts(), 14 * (GIANTS - 1) + 1, 14 * GIANTS - 1);
    for (int slot = 0; slot < GIANTS - 1; slot++) {
        assert_ok(game_delete(world.play, find_game(slot)));
    }
    commit();
}

TEST(a_game_that_is_half_written_survives_a_crash) {
    begin_compacting_giants();
    assert_all_is_stored();
    world_crash();
    compact_all();
    assert_int_equal(view_of(GIANTS - 1).progress.turn, 14 * PART_SIZE);
}

TEST(the_next_slice_finishes_a_game_that_is_half_written) {
    begin_compacting_giants();
    compact_with_checks(NULL);
    assert_int_equal(stored_parts(), 14);
}

TEST(a_game_that_is_half_written_may_be_reset) {
    begin_compacting_giants();
    reset(GIANTS - 1);
    wander(GIANTS - 1, 100, 1);
    commit();
    compact_with_checks(NULL);
    assert_int_equal(stored_parts(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            an_episode_is_stored_rightly_just_short_of_at_and_past_the_edge_of_a_part, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(
            compaction_goes_on_from_a_restored_game_whose_last_part_is_not_whole, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_reset_or_a_deletion_takes_the_old_parts_out_of_the_file,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_compaction_keeps_the_time_of_the_last_look, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(a_new_game_never_inherits_the_logged_moves_of_a_deleted_one,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(
            many_games_may_move_reset_and_go_between_the_slices_of_a_compaction_and_a_trim,
            world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_game_that_is_half_written_survives_a_crash, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(the_next_slice_finishes_a_game_that_is_half_written,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_game_that_is_half_written_may_be_reset, world_setup,
                                        world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
