// A migration is all or nothing.
#include "disk.h"
#include "records.h"

#include <sys/wait.h>
#include <unistd.h>

static struct scratch scratch;

static void begin_as_format_1(void) {
    scratch_begin(&scratch);
    struct buffer sample = read_whole(TESTS_DIR "/durability/samples/v1.db");
    write_whole(scratch.file, sample.data, sample.length);
    buffer_free(&sample);
}

// False if opening has fewer operations than that.
static bool is_killed_after(long operations) {
    pid_t child = fork();
    if (child == 0) {
        disk_fail_after(operations, DISK_KILLS_THE_PROCESS);
        _exit(open_store(&scratch, NULL) == NULL);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) || WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

TEST(a_kill_at_any_operation_leaves_one_format_or_the_other_whole) {
    struct buffer wanted = {0};
    begin_as_format_1();
    close_store(open_store(&scratch, &wanted));
    scratch_end(&scratch);
    int left_in_format[3] = {0};
    bool was_killed = true;
    for (long operations = 0; was_killed; operations++) {
        begin_as_format_1();
        was_killed = is_killed_after(operations);
        struct scratch copy;
        scratch_begin_as_crash_of(&copy, &scratch);
        int64_t format = scratch_sql(&copy, "PRAGMA user_version");
        assert_in_range(format, 1, 2);
        assert_int_equal(
            scratch_sql(&copy, "SELECT count(*) FROM sqlite_master WHERE name = 'clients'"),
            format - 1);
        left_in_format[format]++;
        scratch_end(&copy);
        struct buffer read = {0};
        close_store(open_store(&scratch, &read));
        assert_same_text(&read, &wanted);
        buffer_free(&read);
        scratch_end(&scratch);
    }
    assert_true(left_in_format[1] > 20 && left_in_format[2] > 0);
    buffer_free(&wanted);
}

TEST(a_damaged_old_file_is_refused_and_not_migrated) {
    static const char *const edits[] = {
        "UPDATE games SET seed = seed + 1 WHERE sight > 0",
        "UPDATE episodes SET touched_at = 1",
        "UPDATE log SET at = 1",
        "UPDATE contests SET mazes = 7",
        "UPDATE entrants SET name = x'41'",
        "ALTER TABLE games RENAME COLUMN sight TO fog",
    };
    for (size_t i = 0; i < COUNT(edits); i++) {
        begin_as_format_1();
        scratch_sql(&scratch, edits[i]);
        assert_null(open_store(&scratch, NULL));
        assert_logged("is damaged");
        assert_int_equal(scratch_sql(&scratch, "PRAGMA user_version"), 1);
        scratch_end(&scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_kill_at_any_operation_leaves_one_format_or_the_other_whole),
        cmocka_unit_test(a_damaged_old_file_is_refused_and_not_migrated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
