#include "world.h"

#include "../store/disk.h"
#include "contests/extension.h"

struct test_world world;

void world_prepare(void) {
    world = (struct test_world){
        .options = {.data_file = world.scratch.file, .game_ttl_ms = GAME_TTL_MS},
        .budget.limit = (size_t)1 << 30,
        .client = {{0x20, 0x01, 0x0d, 0xb8}},
        .now = INT64_C(1900000020000),
        .steady_now = DAY_MS,
    };
    scratch_begin(&world.scratch);
}

static void begin_changes(void) {
    for (int64_t since = clock_steady_ms(); !play_begin(world.play);) {
        keep_waiting(since);
    }
}

bool world_open(void) {
    world.play =
        play_open(&world.options, &contests_extension, &world.budget, world.scratch.wakeup);
    if (!world.play) {
        assert_int_equal(world.budget.used, 0);
        return false;
    }
    pass_time(0);
    begin_changes();
    return true;
}

// A mere look at a game can leave a change to commit.
static void end_changes(void) {
    play_commit(world.play);
    play_end(world.play);
}

void world_close(void) {
    end_changes();
    play_close(world.play);
    world.play = NULL;
    assert_int_equal(world.budget.used, 0);
}

int world_setup(void **state) {
    (void)state;
    world_prepare();
    return !world_open();
}

int world_teardown(void **state) {
    (void)state;
    disk_heal();
    if (world.play) {
        world_close();
    }
    budget_free(&world.budget);
    scratch_end(&world.scratch);
    return 0;
}

void world_restart(void) {
    world_close();
    assert_true(world_open());
}

void world_crash(void) {
    struct scratch remains;
    scratch_begin_as_crash_of(&remains, &world.scratch);
    world_close();
    scratch_end(&world.scratch);
    world.scratch = remains;
    assert_true(world_open());
}

void pass_time(int64_t ms) {
    world.now += ms;
    world.steady_now += ms > 0 ? ms : 0;
    play_set_time(world.play, world.now, world.steady_now);
}

void commit(void) {
    assert_true(play_commit(world.play));
}

void fail_to_commit(void) {
    disk_fail_after(0, DISK_STAYS_BROKEN);
    assert_false(play_commit(world.play));
    disk_heal();
}

static void pass_steady_second(void) {
    world.steady_now += SECOND_MS;
    pass_time(0);
}

void do_upkeep(void) {
    pass_steady_second();
    end_changes();
    begin_changes();
}

// Two rounds at least, since a contest is swept in the round after its games.
void finish_upkeep(void) {
    do_upkeep();
    for (int round = 0; round == 0 || play_needs_upkeep(world.play); round++) {
        assert_true(round < 1000);
        do_upkeep();
    }
}
