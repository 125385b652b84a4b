// The WAL is a run of frames, each a header and a page. A transaction's last header is marked, and
// only it and its page make the earlier frames count. So writes may be held until that header, and
// SQLite hears of any failure before it takes the transaction for committed.
#include "store/wal_buffer.h"

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// From the WAL's documented format: the mark is the file's size after the commit, and otherwise 0.
enum { FRAME_HEADER_SIZE = 24, COMMIT_MARK_AT = 4 };
// Below 128 KiB, which is the most that SQLite's Unix VFS writes at once.
enum { CAPACITY = 64 * 1024 };

struct wal_file {
    sqlite3_file base;
    bool awaits_last_page;
    int length;
    sqlite3_int64 at;
    char held[CAPACITY];
    sqlite3_file real[]; // as large as the default VFS needs
};

static sqlite3_file *real(sqlite3_file *file) {
    return ((struct wal_file *)file)->real;
}

static int flush(sqlite3_file *file) {
    struct wal_file *wal = (struct wal_file *)file;
    int length = wal->length;
    wal->length = 0;
    return length > 0 ? wal->real->pMethods->xWrite(wal->real, wal->held, length, wal->at)
                      : SQLITE_OK;
}

static bool is_commit_header(const char *bytes, int size) {
    return size == FRAME_HEADER_SIZE &&
           memcmp(bytes + COMMIT_MARK_AT, &(uint32_t){0}, sizeof(uint32_t)) != 0;
}

static int wal_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 at) {
    struct wal_file *wal = (struct wal_file *)file;
    bool follows = at == wal->at + wal->length && size <= CAPACITY - wal->length;
    int result = follows ? SQLITE_OK : flush(file);
    if (result != SQLITE_OK) {
        return result;
    }
    wal->at = at - wal->length;
    memcpy(wal->held + wal->length, bytes, (size_t)size);
    wal->length += size;
    bool is_due = wal->awaits_last_page;
    wal->awaits_last_page = is_commit_header(bytes, size);
    return is_due || wal->awaits_last_page ? flush(file) : SQLITE_OK;
}

static int wal_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 at) {
    int result = flush(file);
    return result ? result : real(file)->pMethods->xRead(real(file), bytes, size, at);
}

static int wal_truncate(sqlite3_file *file, sqlite3_int64 size) {
    int result = flush(file);
    return result ? result : real(file)->pMethods->xTruncate(real(file), size);
}

static int wal_sync(sqlite3_file *file, int flags) {
    int result = flush(file);
    return result ? result : real(file)->pMethods->xSync(real(file), flags);
}

static int wal_size(sqlite3_file *file, sqlite3_int64 *size) {
    int result = flush(file);
    return result ? result : real(file)->pMethods->xFileSize(real(file), size);
}

// Whatever is still held was never committed.
static int wal_close(sqlite3_file *file) {
    return real(file)->pMethods->xClose(real(file));
}

static int wal_control(sqlite3_file *file, int operation, void *argument) {
    return real(file)->pMethods->xFileControl(real(file), operation, argument);
}

static int wal_sector_size(sqlite3_file *file) {
    return real(file)->pMethods->xSectorSize(real(file));
}

static int wal_characteristics(sqlite3_file *file) {
    return real(file)->pMethods->xDeviceCharacteristics(real(file));
}

// SQLite takes no locks on a WAL.
static const sqlite3_io_methods wal_methods = {
    .iVersion = 1,
    .xClose = wal_close,
    .xRead = wal_read,
    .xWrite = wal_write,
    .xTruncate = wal_truncate,
    .xSync = wal_sync,
    .xFileSize = wal_size,
    .xFileControl = wal_control,
    .xSectorSize = wal_sector_size,
    .xDeviceCharacteristics = wal_characteristics,
};

static sqlite3_vfs *default_vfs;

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got) {
    (void)vfs;
    if (!(flags & SQLITE_OPEN_WAL)) {
        return default_vfs->xOpen(default_vfs, name, file, flags, got);
    }
    memset(file, 0, sizeof(struct wal_file));
    int result = default_vfs->xOpen(default_vfs, name, real(file), flags, got);
    file->pMethods = real(file)->pMethods ? &wal_methods : NULL;
    return result;
}

const char *wal_buffer_vfs(void) {
    static sqlite3_vfs vfs;
    if (!default_vfs) {
        default_vfs = sqlite3_vfs_find(NULL);
        vfs = *default_vfs;
        vfs.zName = "wal_buffer";
        vfs.szOsFile += (int)sizeof(struct wal_file);
        vfs.xOpen = open_file;
        sqlite3_vfs_register(&vfs, false);
    }
    return vfs.zName;
}
