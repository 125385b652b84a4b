#include "store/backup.h"

#include "base/log.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 10000, STEPS_BETWEEN_CHECKS = 1000 };

static volatile sig_atomic_t interrupted;

static void note_interruption(int number) {
    (void)number;
    interrupted = true;
}

static int is_interrupted(void *unused) {
    (void)unused;
    return interrupted;
}

// Makes whatever would kill the program fail the copy instead, so that it is cleaned up.
static void catch_signals(sqlite3 *db) {
    (void)signal(SIGINT, note_interruption);
    (void)signal(SIGTERM, note_interruption);
    if (signal(SIGHUP, note_interruption) == SIG_IGN) {
        (void)signal(SIGHUP, SIG_IGN); // under nohup
    }
    (void)signal(SIGXFSZ, SIG_IGN);
    sqlite3_progress_handler(db, STEPS_BETWEEN_CHECKS, is_interrupted, NULL);
}

static const char *folder_of(char folder[PATH_MAX], const char *path) {
    (void)snprintf(folder, PATH_MAX, "%s", path);
    return dirname(folder);
}

static int copy_into(sqlite3 *db, const char *destination) {
    char *full_path = realpath(destination, NULL);
    char *sql = full_path ? sqlite3_mprintf("VACUUM INTO %Q", full_path) : NULL;
    int result = sql ? sqlite3_exec(db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    free(full_path);
    return result;
}

// Never replaces a file. Network folders cannot promise that of a rename, but can of a link.
static bool give_name(const char *partial, const char *destination) {
    if (renameat2(AT_FDCWD, partial, AT_FDCWD, destination, RENAME_NOREPLACE) != 0 &&
        (errno != EINVAL || link(partial, destination) != 0)) {
        return false;
    }
    int folder = open(folder_of((char[PATH_MAX]){0}, destination), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

static bool report_destination(const char *destination, int cause) {
    return log_failure("cannot make %s: %s; --backup needs a new file in a writable folder",
                       destination, strerror(cause));
}

// The copy takes its name only when it is whole, since an empty file restores as an empty server.
static bool write_copy(sqlite3 *db, const char *destination) {
    if (access(destination, F_OK) == 0) {
        return report_destination(destination, EEXIST);
    }
    catch_signals(db);
    char partial[PATH_MAX + sizeof ".partial-XXXXXX"];
    (void)snprintf(partial, sizeof partial, "%.*s.partial-XXXXXX", PATH_MAX, destination);
    int file = mkostemp(partial, O_CLOEXEC);
    if (file < 0) {
        return report_destination(destination, errno);
    }
    int result = copy_into(db, partial);
    if (result == SQLITE_OK && fsync(file) != 0) {
        result = SQLITE_IOERR_FSYNC;
    }
    close(file);
    result = interrupted ? SQLITE_INTERRUPT : result;
    bool done =
        result == SQLITE_OK
            ? give_name(partial, destination) || report_destination(destination, errno)
            : log_failure("no backup was made in %s: %s", destination, sqlite3_errstr(result));
    unlink(partial);
    return done;
}

// Even to read, SQLite needs two files beside the data file. A running server has made them.
static void report_unreadable(const char *path, int result) {
    char storage[PATH_MAX];
    const char *folder = folder_of(storage, path);
    bool could_not_make = (result & 0xff) == SQLITE_READONLY || (result & 0xff) == SQLITE_CANTOPEN;
    if (access(path, R_OK) != 0) {
        log_line("cannot read %s: %s; name the server's file with --data, and run as its owner",
                 path, strerror(errno));
    } else if (could_not_make && access(folder, W_OK) != 0) {
        log_line("cannot read %s: its folder is read-only, and SQLite needs to make a -shm file "
                 "there. Run as the folder's owner, or copy the file and its -wal elsewhere first",
                 path);
    } else {
        log_line("cannot read %s: %s; name the server's file with --data", path,
                 sqlite3_errstr(result));
    }
}

bool store_backup(const char *path, const char *destination) {
    sqlite3 *db = NULL;
    enum schema_kind kind = SCHEMA_FOREIGN;
    int result = database_connect(path, SQLITE_OPEN_READONLY, &db);
    result = result ? result : sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
    result = result ? result : schema_identify(db, &kind);
    bool done = false;
    if (result != SQLITE_OK) {
        report_unreadable(path, result);
    } else if (kind != SCHEMA_OURS && kind != SCHEMA_NEWER) {
        log_line("%s is not a Treasure Maze data file; name the server's file with --data", path);
    } else {
        done = write_copy(db, destination);
    }
    sqlite3_close(db);
    return done;
}
