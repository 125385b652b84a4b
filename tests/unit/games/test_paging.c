// Games that leave memory, and the room that they take in the data file.
#include "../store/disk.h"
#include "describe.h"
#include "games/clients.h"

enum { GAMES = 200 };

static const struct address other_client = {{0x20, 0x01, 0x0d, 0xb9}};

static void make_games_and_restart(void) {
    for (int slot = 0; slot < GAMES; slot++) {
        add_endless_game(slot);
        wander(slot, 400, slot);
    }
    finish_upkeep();
    world_restart();
    world.budget.limit = 16384;
    finish_upkeep();
    assert_true(play_stats(world.play).games_in_memory < 20);
}

static struct client_usage heaviest(void) {
    struct client_usage usage = {0};
    clients_heaviest(world.play, &usage, 1);
    return usage;
}

TEST(a_game_in_use_stays_while_the_idle_leave) {
    make_games_and_restart();
    assert_non_null(find_game(0));
    uint64_t loads = play_stats(world.play).loads;
    world.budget.limit = 65536;
    for (int slot = 1; slot < GAMES; slot++) {
        assert_int_equal(view_of(slot).progress.turn, 400);
        assert_non_null(find_game(0));
        do_upkeep();
        assert_true(world.budget.used <= world.budget.limit);
    }
    assert_in_range(play_stats(world.play).loads - loads, GAMES - 20, GAMES + 1);
}

TEST(games_expire_without_being_loaded_and_give_back_all_their_room) {
    make_games_and_restart();
    assert_int_equal(heaviest().games, GAMES);
    assert_true(heaviest().data > (int64_t)GAMES * 400);
    uint64_t loads = play_stats(world.play).loads;
    pass_time(GAME_TTL_MS);
    finish_upkeep();
    assert_int_equal(play_stats(world.play).loads, loads);
    assert_int_equal(play_stats(world.play).games, 0);
    assert_int_equal(
        scratch_sql(&world.scratch,
                    "SELECT (SELECT count(*) FROM clients) + (SELECT count(*) FROM episodes)"),
        0);
}

TEST(a_purge_is_at_once_survives_a_crash_and_spares_all_else) {
    make_games_and_restart();
    struct address purged = world.client;
    world.client = other_client;
    add_endless_game(GAMES);
    commit();
    int64_t games = 0;
    assert_ok(client_purge(world.play, &purged, &games));
    fail_to_commit();
    assert_true(game_exists(0));
    assert_ok(client_purge(world.play, &purged, &games));
    assert_int_equal(games, GAMES);
    assert_false(game_exists(0) || game_exists(GAMES / 2));
    world.client = purged;
    add_endless_game(GAMES + 1);
    commit();
    world_crash();
    assert_false(game_exists(0));
    finish_upkeep();
    assert_true(game_exists(GAMES) && game_exists(GAMES + 1));
    assert_int_equal(play_stats(world.play).games, 2);
    assert_int_equal(heaviest().games, 1);
}

TEST(a_read_that_fails_is_never_taken_for_a_missing_game) {
    make_games_and_restart();
    int failures = 0;
    for (int slot = 0; slot < GAMES / 2; slot++) {
        add_endless_game(GAMES); // a commit empties SQLite's cache
        commit();
        disk_fail_after(slot % 10, DISK_FAILS_ONCE);
        struct game *game = NULL;
        enum play_result result = games_find(world.play, world.games[slot].id, 1, 0, &game);
        disk_heal();
        assert_true(result == PLAY_OK ? game != NULL : result == PLAY_UNREADABLE);
        failures += result != PLAY_OK;
        assert_int_equal(view_of(slot).progress.turn, 400);
    }
    assert_true(failures > 0);
}

TEST(a_failed_commit_leaves_its_replays_to_be_done_by_slices) {
    enum { LONG_GAMES = 16, MOVES = 900000 };
    uuid_t ids[LONG_GAMES];
    for (int slot = 0; slot < LONG_GAMES; slot++) {
        add_endless_game(slot);
        wander(slot, MOVES, slot);
        uuid_copy(ids[slot], world.games[slot].id);
    }
    commit();
    for (int slot = 0; slot < LONG_GAMES; slot++) {
        act(slot, "R");
    }
    fail_to_commit();
    struct game *games[LONG_GAMES];
    int passes = 1;
    while (games_find(world.play, ids[0], LONG_GAMES, FIND_MAY_WAIT, games) == PLAY_WAIT) {
        passes++;
    }
    assert_true(passes > 1);
    assert_int_equal(view_of(LONG_GAMES - 1).progress.turn, MOVES);
}

TEST(a_batch_that_memory_cannot_hold_is_refused) {
    make_games_and_restart();
    uuid_t ids[GAMES];
    for (int slot = 0; slot < GAMES; slot++) {
        uuid_copy(ids[slot], world.games[slot].id);
    }
    struct game *games[GAMES];
    assert_int_equal(games_find(world.play, ids[0], GAMES, 0, games), PLAY_TOO_LARGE_FOR_MEMORY);
}

TEST(an_id_is_needed_whole_and_a_new_one_ends_the_old) {
    add_endless_game(0);
    for (size_t bit = 0; bit < 8 * sizeof(uuid_t); bit++) {
        uuid_t wrong;
        uuid_copy(wrong, world.games[0].id);
        wrong[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_null(find_by_id(wrong));
    }
    assert_ok(game_rekey(world.play, find_game(0)));
    commit();
    world_crash();
    assert_null(find_game(0));
    assert_non_null(find_by_id(view_of(0).id));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_in_use_stays_while_the_idle_leave, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(
            games_expire_without_being_loaded_and_give_back_all_their_room, world_setup,
            world_teardown),
        cmocka_unit_test_setup_teardown(a_purge_is_at_once_survives_a_crash_and_spares_all_else,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_read_that_fails_is_never_taken_for_a_missing_game,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_failed_commit_leaves_its_replays_to_be_done_by_slices,
                                        world_setup, world_teardown),
        cmocka_unit_test_setup_teardown(a_batch_that_memory_cannot_hold_is_refused, world_setup,
                                        world_teardown),
        cmocka_unit_test_setup_teardown(an_id_is_needed_whole_and_a_new_one_ends_the_old,
                                        world_setup, world_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
