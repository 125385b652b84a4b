#include "store/data_file.h"

#include "base/log.h"
#include "base/macros.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

// Whoever can read the file can play every game in it.
enum { OWNER_ONLY = 0600 };

enum { SMALLEST_PAGE = 512, ROOM_TO_START = 256 * 1024 };

static bool report_full_disk(const char *path) {
    return log_failure("cannot open %s: its disk is full. Make room there, or choose another place "
                       "with --data FILE",
                       path);
}

static bool report_unwritable(const char *path, const char *cause) {
    return log_failure("cannot write the data file %s: %s. Its folder must exist, and user %d must "
                       "be able to write to the folder and the file: fix that with chown, choose "
                       "another place with --data FILE, or keep nothing with --data none",
                       path, cause, (int)geteuid());
}

static bool is_remote(const struct statfs *disk) {
    static const uint32_t kinds[] = {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, 0xff534d42 /* CIFS */,
                                     0xfe534d42 /* SMB2 */, V9FS_MAGIC};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        found |= (uint32_t)disk->f_type == kinds[i];
    }
    return found;
}

// SQLite reports these two causes as a lock that is held, or as a mere "disk I/O error".
static bool blames_the_disk(const struct data_file *file) {
    struct statfs disk;
    if (fstatfs(file->lock, &disk) != 0) {
        return false;
    }
    if (is_remote(&disk)) {
        log_line("cannot open %s: it is in a network folder, where SQLite's locks do not work. "
                 "Choose a local disk with --data FILE",
                 file->path);
        return true;
    }
    bool is_full = disk.f_blocks > 0 && disk.f_bavail * (uint64_t)disk.f_bsize < ROOM_TO_START;
    return is_full && !report_full_disk(file->path);
}

bool data_file_report(const struct data_file *file, int result) {
    const char *path = file->path;
    if (result == SQLITE_IOERR && file->size % SMALLEST_PAGE != 0) {
        result = SQLITE_CORRUPT; // it ends in the middle of a page
    }
    switch (result) {
    case SQLITE_OK:
        return true;
    case SQLITE_NOTADB:
        return log_failure("%s is not a Treasure Maze data file, and was left as it is; choose "
                           "another with --data",
                           path);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: // a table or a column is missing
        return log_failure("%s is damaged, and was left as it is; restore a backup, or move it "
                           "aside to start afresh",
                           path);
    case SQLITE_FULL:
        return report_full_disk(path);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        return !blames_the_disk(file) && report_unwritable(path, sqlite3_errstr(result));
    default:
        return !blames_the_disk(file) &&
               log_failure("cannot open %s: %s", path, sqlite3_errstr(result));
    }
}

static off_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

// SQLite would take the file for a new one, and wipe the WAL.
static bool check_no_stray_wal(const char *path) {
    char full_path[PATH_MAX];
    char wal[PATH_MAX + sizeof "-wal"];
    (void)snprintf(wal, sizeof wal, "%s-wal", realpath(path, full_path) ? full_path : path);
    return size_of(path) > 0 || size_of(wal) == 0 ||
           log_failure("%s is missing or empty, but its latest changes are still in %s, and both "
                       "were left as they are. Put the file back; or remove the other, and then "
                       "restore a backup or start afresh",
                       path, wal);
}

// SQLite itself would let two servers share the file, each with its own idea of the games.
bool data_file_lock(struct data_file *file, const char *path) {
    file->path = path;
    file->lock = -1;
    if (!check_no_stray_wal(path)) {
        return false;
    }
    file->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, OWNER_ONLY);
    if (file->lock < 0) {
        return errno == ENOSPC || errno == EDQUOT ? report_full_disk(path)
                                                  : report_unwritable(path, strerror(errno));
    }
    if (flock(file->lock, LOCK_EX | LOCK_NB) == 0) {
        file->size = lseek(file->lock, 0, SEEK_END);
        return true;
    }
    if (errno != EWOULDBLOCK) {
        return data_file_report(file, SQLITE_IOERR);
    }
    return log_failure(
        "%s is in use by another server; stop that one, or choose another file with --data", path);
}

void data_file_unlock(struct data_file *file) {
    if (file->lock >= 0) {
        close(file->lock);
    }
}

// Not stat: once a file's times have been asked for, Linux must journal new ones at its next write.
static ino_t inode_at(const char *path) {
    struct statx status;
    return statx(AT_FDCWD, path, 0, STATX_INO, &status) == 0 ? status.stx_ino : 0;
}

// A restored backup may have any mode, and SQLite copies it to the files that it keeps beside it.
void data_file_settle(struct data_file *file, const char *full_path) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        struct file_place place;
        (void)snprintf(place.path, sizeof place.path, "%s%s", full_path, suffixes[i]);
        chmod(place.path, OWNER_ONLY);
        place.inode = inode_at(place.path);
        if (i < COUNT_OF(file->places)) {
            file->places[i] = place;
        }
    }
}

bool data_file_is_in_place(const struct data_file *file) {
    return inode_at(file->places[0].path) == file->places[0].inode &&
           inode_at(file->places[1].path) == file->places[1].inode;
}
