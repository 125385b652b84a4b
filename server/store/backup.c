// A whole copy of a data file as of one moment, which a copy of the file without its WAL is not.
#include "base/log.h"
#include "store/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUSY_TIMEOUT_MS = 10000 };

static int copy_into(sqlite3 *db, const char *destination) {
    char *full_path = realpath(destination, NULL);
    char *sql = full_path ? sqlite3_mprintf("VACUUM INTO %Q", full_path) : NULL;
    int result = sql ? sqlite3_exec(db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    free(full_path);
    return result;
}

// Made first, so that it is private from the start and nothing is ever overwritten.
static bool write_copy(sqlite3 *db, const char *destination) {
    int file = open(destination, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return log_failure("cannot make %s: %s; --backup needs a new file in a writable folder",
                           destination, strerror(errno));
    }
    int result = copy_into(db, destination);
    if (result == SQLITE_OK && fsync(file) != 0) {
        result = SQLITE_IOERR_FSYNC;
    }
    close(file);
    if (result != SQLITE_OK) {
        unlink(destination);
        return log_failure("cannot write %s: %s", destination, sqlite3_errstr(result));
    }
    return true;
}

bool store_backup(const char *path, const char *destination) {
    sqlite3 *db = NULL;
    enum schema_kind kind = SCHEMA_FOREIGN;
    int result = database_open(path, SQLITE_OPEN_READONLY, &db);
    result = result ? result : sqlite3_busy_timeout(db, BUSY_TIMEOUT_MS);
    result = result ? result : schema_identify(db, &kind);
    bool done = false;
    if (result != SQLITE_OK) {
        log_line("cannot read %s: %s; name the server's file with --data", path,
                 sqlite3_errstr(result));
    } else if (kind != SCHEMA_OURS && kind != SCHEMA_NEWER) {
        log_line("%s is not a Treasure Maze data file; name the server's file with --data", path);
    } else {
        done = write_copy(db, destination);
    }
    sqlite3_close(db);
    return done;
}
