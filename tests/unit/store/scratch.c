#include "scratch.h"

#include "base/clock.h"
#include "base/log.h"
#include "disk.h"

#include <ftw.h>
#include <poll.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

static _Thread_local char last_line[1024];

// Takes the place of the server's own, which the linker then leaves out.
void log_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_line, sizeof last_line, format, arguments);
    va_end(arguments);
}

void assert_logged(const char *words) {
    if (!strstr(last_line, words)) {
        fail_msg("\"%s\" is not in the log line \"%s\"", words, last_line);
    }
    last_line[0] = '\0';
}

static const char *text_in(struct buffer *buffer) {
    *buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

void assert_same_text(struct buffer *actual, struct buffer *wanted) {
    const char *one = text_in(actual);
    const char *other = text_in(wanted);
    size_t line = 0;
    for (size_t at = 0; one[at] && one[at] == other[at]; at++) {
        line = one[at] == '\n' ? at + 1 : line;
    }
    assert_string_equal(one + line, other + line);
}

void scratch_begin(struct scratch *scratch) {
    disk_install();
    const char *parent = getenv("TMPDIR");
    snprintf(scratch->folder, sizeof scratch->folder, "%s/treasure-maze-XXXXXX",
             parent ? parent : "/tmp");
    assert_non_null(mkdtemp(scratch->folder));
    stpcpy(stpcpy(scratch->file, scratch->folder), "/games.db");
    scratch->wakeup = eventfd(0, EFD_NONBLOCK);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void scratch_end(struct scratch *scratch) {
    assert_int_equal(nftw(scratch->folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS), 0);
    close(scratch->wakeup);
}

struct buffer read_whole(const char *path) {
    struct buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file)) {
        char *room = buffer_room(&bytes, BUFSIZ);
        bytes.length += fread(room, 1, BUFSIZ, file);
    }
    if (file) {
        fclose(file);
    }
    return bytes;
}

void write_whole(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(size == 0 || fwrite(bytes, size, 1, file) == 1);
    assert_int_equal(fclose(file), 0);
}

static void copy_file(const struct scratch *to, const struct scratch *from, const char *suffix) {
    char path[sizeof to->file + sizeof "-wal"];
    stpcpy(stpcpy(path, from->file), suffix);
    struct buffer bytes = read_whole(path);
    stpcpy(stpcpy(path, to->file), suffix);
    write_whole(path, bytes.data, bytes.length);
    buffer_free(&bytes);
}

void scratch_begin_as_crash_of(struct scratch *copy, const struct scratch *original) {
    scratch_begin(copy);
    copy_file(copy, original, "");
    copy_file(copy, original, "-wal");
}

int64_t scratch_sql(const struct scratch *scratch, const char *sql) {
    sqlite3 *db = NULL;
    sqlite3_stmt *statement = NULL;
    assert_int_equal(sqlite3_open(scratch->file, &db), SQLITE_OK);
    sqlite3_busy_timeout(db, MINUTE_MS);
    assert_int_equal(sqlite3_prepare_v2(db, sql, -1, &statement, NULL), SQLITE_OK);
    int64_t value = sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : 0;
    assert_int_equal(sqlite3_finalize(statement), SQLITE_OK);
    sqlite3_close(db);
    return value;
}

void keep_waiting(int64_t since_ms) {
    assert_true(clock_steady_ms() - since_ms < MINUTE_MS);
    poll(NULL, 0, 1);
}
