// Runs one story with every kind of change in it, failing its first storage operation, then its
// second, and so on. Each run is held to the descriptions of a run in which nothing failed.
#include "../store/disk.h"
#include "describe.h"

enum { PLAIN, FOGGED, ENDLESS, DOOMED, IDLE, RED_FIRST, RED_SECOND, BLUE_FIRST, LATECOMER };
enum { ROSTERED, OPEN, REMATCH };
enum { RED, BLUE, NEW_BLUE };

static void make_games(void) {
    add_game(PLAIN, race_on(original_maze(), TM_EASY, TM_NO_FOG, 1));
    add_game(FOGGED, race_on(original_maze(), TM_MEDIUM, 1, 2));
    add_endless_game(ENDLESS);
    add_endless_game(DOOMED);
    add_endless_game(IDLE);
    act(DOOMED, "R");
}

static void race(void) {
    for (int slot = PLAIN; slot <= FOGGED; slot++) {
        act(slot, "DD");
        move_agent(slot);
        move_agent(slot);
    }
}

static void win_and_reset(void) {
    act(PLAIN, &ORIGINAL_ROUTE[2]);
    reset(PLAIN);
    assert_ok(try_reset(FOGGED, (struct start_choice){.kind = START_RANDOM}));
}

static void delete_a_game(void) {
    act(DOOMED, "D");
    assert_ok(game_delete(world.play, find_game(DOOMED)));
}

static void make_contests(void) {
    const char *const names[] = {"red", "blue", NULL};
    assert_ok(add_rostered_contest(ROSTERED, contest_on(TINY_MAZE, 2), names));
    assert_ok(add_contest(OPEN, contest_on(NULL, 1)));
}

static void join_and_start(void) {
    assert_ok(join(OPEN, 0, "green"));
    assert_ok(contest_start(world.play, find_contest(ROSTERED), 0));
}

static void take_games(void) {
    assert_ok(take_game(ROSTERED, RED, RED_FIRST));
    assert_ok(take_game(ROSTERED, BLUE, BLUE_FIRST));
}

static void win_and_go_on(void) {
    act(RED_FIRST, "RD");
    assert_ok(take_game(ROSTERED, RED, RED_SECOND));
    act(RED_SECOND, "D");
}

static void replace_a_token(void) {
    replace_token(ROSTERED, NEW_BLUE, "blue");
}

static void close_and_rematch(void) {
    assert_ok(contest_close(world.play, find_contest(OPEN)));
    assert_true(rematch(ROSTERED, REMATCH));
}

// The upkeep after this step compacts the log, and that after the next trims.
static void fill_the_log(void) {
    wander(ENDLESS, 66000, 1);
}

static void reset_what_was_compacted(void) {
    reset(ENDLESS);
}

static void look(void) {
    assert_non_null(find_game(PLAIN));
}

static void make_a_late_game(void) {
    add_endless_game(LATECOMER);
    act(LATECOMER, "R");
}

static const struct step {
    void (*change)(void);
    int64_t pause_before;
    bool restarts_first;
} story[] = {
    {make_games, 0, false},
    {race, 10, false},
    {win_and_reset, 200, false},
    {delete_a_game, 10, false},
    {make_contests, 10, false},
    {join_and_start, 10, false},
    {take_games, 10, false},
    {race, 10, true},
    {win_and_go_on, 10, false},
    {replace_a_token, 10, false},
    {close_and_rematch, 10, false},
    {fill_the_log, 10, false},
    {reset_what_was_compacted, 10, false},
    {look, HOUR_MS, false}, // the idle game expires
    {race, 10, false},
    {make_a_late_game, CONTEST_KEPT_DAYS *DAY_MS, false}, // and then all else
};

static struct {
    struct buffer before;
    struct buffer after;
} descriptions[COUNT(story)];

enum recovery { IN_PLACE, AFTER_A_RESTART };

static struct {
    enum disk_fault fault;
    enum recovery recovery;
    bool recovered;
    int refused_commits;
    int refused_opens;
} trial;

static void heal(void) {
    disk_heal();
    trial.recovered = true;
}

// SQLite counts a page that it cannot read as damage. A full disk must never be reported so.
static void open_despite_faults(void) {
    if (!world_open()) {
        assert_true(disk_has_failed());
        assert_logged(disk_has_failed_to_read() ? world.scratch.file : "cannot");
        trial.refused_opens++;
        heal();
        assert_true(world_open());
    }
    // The story is of writes. test_paging fails the reads.
    disk_spare(true);
    for (int slot = 0; slot <= LATECOMER; slot++) {
        game_exists(slot);
    }
    for (int slot = 0; slot < CONTEST_SLOTS; slot++) {
        find_contest(slot);
    }
    disk_spare(false);
}

static void assert_world_is_despite_faults(struct buffer *wanted) {
    disk_spare(true);
    assert_world_is(wanted);
    disk_spare(false);
}

// Checks that memory holds just what was acknowledged, and that the file does too.
static void recover(struct buffer *acknowledged) {
    assert_world_is_despite_faults(acknowledged);
    if (trial.recovery == AFTER_A_RESTART) {
        world_close();
        heal();
        assert_true(world_open());
        assert_world_is(acknowledged);
    } else {
        do_upkeep();
        heal();
        assert_all_is_stored();
    }
}

static void take_step(size_t i) {
    pass_time(story[i].pause_before);
    if (story[i].restarts_first) {
        world_close();
        open_despite_faults();
    }
    story[i].change();
    if (!play_commit(world.play)) {
        assert_true(disk_has_failed() && !trial.recovered);
        trial.refused_commits++;
        recover(&descriptions[i].before);
        story[i].change();
        commit();
    }
    do_upkeep();
    if (disk_has_failed() && !trial.recovered) {
        recover(&descriptions[i].after);
    }
    // The last step leaves too little to show whether play went on rightly.
    if (i == COUNT(story) - 2) {
        assert_world_is_despite_faults(&descriptions[i].after);
    }
}

static void assert_upkeep_caught_up(void) {
    world.steady_now += HOUR_MS; // a start after so long a gap deletes nothing for an hour
    finish_upkeep();
    world_restart();
    assert_world_is(&descriptions[COUNT(story) - 1].after);
    assert_int_equal(play_stats(world.play).games, 1);
    assert_int_equal(play_stats(world.play).contests, 0);
    assert_true(scratch_sql(&world.scratch, "SELECT total(length(chunks)) FROM log") < 1000);
}

// False if the story has fewer operations than that.
static bool tell_with_fault_after(long operations) {
    world_prepare();
    trial.recovered = false;
    disk_fail_after(operations, trial.fault);
    open_despite_faults();
    if (trial.recovered) {
        // The fault came while the file was being made, so it is enough that the file works.
        take_step(0);
        assert_all_is_stored();
    } else {
        for (size_t i = 0; i < COUNT(story); i++) {
            take_step(i);
        }
        heal();
        assert_upkeep_caught_up();
    }
    world_teardown(NULL);
    return disk_has_failed();
}

static void fail_each_operation(enum disk_fault fault, enum recovery recovery) {
    trial.fault = fault;
    trial.recovery = recovery;
    trial.refused_commits = trial.refused_opens = 0;
    long operations = 0;
    while (tell_with_fault_after(operations)) {
        operations++;
    }
    print_message("%ld operations failed in turn, refusing %d commits and %d opens\n", operations,
                  trial.refused_commits, trial.refused_opens);
    assert_true(trial.refused_commits >= (int)COUNT(story) && trial.refused_opens > 0);
}

static int draw_descriptions(void **state) {
    world_setup(state);
    for (size_t i = 0; i < COUNT(story); i++) {
        pass_time(story[i].pause_before);
        descriptions[i].before = describe_world();
        story[i].change();
        commit();
        descriptions[i].after = describe_world();
    }
    return world_teardown(state);
}

static int free_descriptions(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(story); i++) {
        buffer_free(&descriptions[i].before);
        buffer_free(&descriptions[i].after);
    }
    return 0;
}

TEST(any_one_operation_may_fail) {
    fail_each_operation(DISK_FAILS_ONCE, IN_PLACE);
}

TEST(the_disk_may_break_at_any_operation_and_be_healed_while_serving) {
    fail_each_operation(DISK_STAYS_BROKEN, IN_PLACE);
}

TEST(the_disk_may_break_at_any_operation_and_stay_broken_until_a_restart) {
    fail_each_operation(DISK_STAYS_BROKEN, AFTER_A_RESTART);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_operation_may_fail),
        cmocka_unit_test(the_disk_may_break_at_any_operation_and_be_healed_while_serving),
        cmocka_unit_test(the_disk_may_break_at_any_operation_and_stay_broken_until_a_restart),
    };
    return cmocka_run_group_tests(tests, draw_descriptions, free_descriptions);
}
