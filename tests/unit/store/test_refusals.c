// Files that must be refused, with the reason, and left as they were.
#include "records.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

static struct scratch scratch;
static bool is_on_nfs;

static int begin(void **state) {
    (void)state;
    scratch_begin(&scratch);
    store_samples(&scratch);
    return 0;
}

static int end(void **state) {
    (void)state;
    scratch_end(&scratch);
    return 0;
}

static void assert_refused(const char *reason) {
    struct buffer before = read_whole(scratch.file);
    assert_null(open_store(&scratch, NULL));
    assert_logged(reason);
    struct buffer after = read_whole(scratch.file);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.data, before.data, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

// Puts the file back afterwards.
static void assert_refused_after(const char *sql, const char *reason) {
    struct buffer sound = read_whole(scratch.file);
    scratch_sql(&scratch, sql);
    assert_refused(reason);
    write_whole(scratch.file, sound.data, sound.length);
    buffer_free(&sound);
}

static int add_line(void *lines, int count, char **values, char **names) {
    (void)count, (void)names;
    buffer_append(lines, values[0], strlen(values[0]) + 1);
    return 0;
}

// One for each column that the file has, so that a column added later is tried too.
static struct buffer statements_that_alter_a_column(void) {
    static const char query[] =
        "SELECT printf('UPDATE %s SET %s = %s', t.name, c.name, iif(c.type = 'BLOB',"
        "  'CAST(''x'' || ifnull(substr(' || c.name || ', 2), '''') AS BLOB)', c.name || ' + 1'))"
        "FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    struct buffer statements = {0};
    sqlite3 *db = NULL;
    assert_int_equal(sqlite3_open(scratch.file, &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, query, add_line, &statements, NULL), SQLITE_OK);
    sqlite3_close(db);
    return statements;
}

TEST(a_changed_value_in_any_column_is_noticed) {
    struct buffer statements = statements_that_alter_a_column();
    int count = 0;
    for (size_t at = 0; at < statements.length; at += strlen(statements.data + at) + 1, count++) {
        assert_refused_after(statements.data + at, "is damaged");
    }
    assert_true(count > 50);
    close_store(open_store(&scratch, NULL));
    buffer_free(&statements);
}

TEST(a_row_missing_from_the_middle_of_the_log_is_noticed) {
    store_samples(&scratch);
    store_samples(&scratch);
    assert_refused_after("DELETE FROM log WHERE sequence = (SELECT min(sequence) + 1 FROM log)",
                         "is damaged");
}

TEST(a_missing_table_is_damage) {
    assert_refused_after("DROP TABLE entrants", "is damaged");
}

TEST(a_file_that_was_cut_short_is_damaged) {
    struct stat file;
    assert_int_equal(stat(scratch.file, &file), 0);
    assert_int_equal(truncate(scratch.file, file.st_size / 2), 0);
    assert_refused("is damaged");
}

TEST(a_file_from_a_newer_release_is_refused) {
    assert_refused_after("PRAGMA user_version = 1000", "newer Treasure Maze");
}

TEST(files_of_other_programs_are_refused) {
    assert_refused_after("PRAGMA application_id = 0", "not a Treasure Maze data file");
    static const char text[] = "Notes that were saved under the wrong name.\n";
    write_whole(scratch.file, text, strlen(text));
    assert_refused("not a Treasure Maze data file");
    write_whole(scratch.file, text, 1);
    assert_refused("not a Treasure Maze data file");
}

TEST(a_file_that_another_store_holds_is_refused_until_that_one_closes) {
    struct store *first = open_store(&scratch, NULL);
    assert_refused("in use by another server");
    close_store(first);
    close_store(open_store(&scratch, NULL));
}

// The linker sends the store's calls here.
int __real_fstatfs(int file, struct statfs *disk);
int __wrap_fstatfs(int file, struct statfs *disk);
int __wrap_fstatfs(int file, struct statfs *disk) {
    int result = __real_fstatfs(file, disk);
    disk->f_type = is_on_nfs ? NFS_SUPER_MAGIC : disk->f_type;
    return result;
}

// There, the store's own flock is a lock of this kind on the whole file.
TEST(a_network_folder_is_named_as_the_cause) {
    int file = open(scratch.file, O_RDWR | O_CLOEXEC);
    assert_int_equal(fcntl(file, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}), 0);
    assert_refused("locked");
    is_on_nfs = true;
    assert_refused("network folder");
    is_on_nfs = false;
    close(file);
}

TEST(opening_makes_the_file_and_its_wal_private) {
    assert_int_equal(chmod(scratch.file, 0666), 0);
    struct store *store = open_store(&scratch, NULL);
    static const char *const suffixes[] = {"", "-wal"};
    for (size_t i = 0; i < COUNT(suffixes); i++) {
        char path[sizeof scratch.file + sizeof "-wal"];
        stpcpy(stpcpy(path, scratch.file), suffixes[i]);
        struct stat file;
        assert_int_equal(stat(path, &file), 0);
        assert_int_equal(file.st_mode & 0777, 0600);
    }
    close_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_changed_value_in_any_column_is_noticed, begin, end),
        cmocka_unit_test_setup_teardown(a_row_missing_from_the_middle_of_the_log_is_noticed, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_missing_table_is_damage, begin, end),
        cmocka_unit_test_setup_teardown(a_file_that_was_cut_short_is_damaged, begin, end),
        cmocka_unit_test_setup_teardown(a_file_from_a_newer_release_is_refused, begin, end),
        cmocka_unit_test_setup_teardown(files_of_other_programs_are_refused, begin, end),
        cmocka_unit_test_setup_teardown(
            a_file_that_another_store_holds_is_refused_until_that_one_closes, begin, end),
        cmocka_unit_test_setup_teardown(a_network_folder_is_named_as_the_cause, begin, end),
        cmocka_unit_test_setup_teardown(opening_makes_the_file_and_its_wal_private, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
