#include "disk.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stddef.h>

static sqlite3_vfs *real_vfs;
static _Thread_local long operations_left = -1;
static _Thread_local bool is_spared;
static enum disk_fault planned_fault;
static bool has_failed;
static atomic_bool has_failed_to_read;
static atomic_bool broken;
static atomic_bool syncs_fail;

void disk_fail_after(long operations, enum disk_fault fault) {
    operations_left = operations;
    planned_fault = fault;
    has_failed = false;
    has_failed_to_read = false;
}

bool disk_has_failed(void) {
    return has_failed;
}

bool disk_has_failed_to_read(void) {
    return has_failed_to_read;
}

void disk_fail_syncs(void) {
    syncs_fail = true;
}

void disk_heal(void) {
    operations_left = -1;
    broken = false;
    syncs_fail = false;
}

void disk_spare(bool spared) {
    is_spared = spared;
}

static bool fails(void) {
    if (is_spared) {
        return false;
    }
    if (operations_left < 0 || operations_left-- > 0) {
        return broken;
    }
    if (planned_fault == DISK_KILLS_THE_PROCESS) {
        raise(SIGKILL);
    }
    has_failed = true;
    broken = planned_fault == DISK_STAYS_BROKEN;
    return true;
}

// Kept just after the real VFS's own file, which can then be handed to that VFS as it is.
struct shim {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *real;
};

static const sqlite3_io_methods *real(sqlite3_file *file) {
    return ((const struct shim *)file->pMethods)->real;
}

static int shim_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 at) {
    if (fails()) {
        has_failed_to_read = true;
        return SQLITE_IOERR_READ;
    }
    return real(file)->xRead(file, bytes, size, at);
}

// As on a disk that fills up, a write that fails leaves its first half.
static int shim_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 at) {
    bool failed = fails();
    int result = real(file)->xWrite(file, bytes, failed ? size / 2 : size, at);
    return failed ? SQLITE_FULL : result;
}

static int shim_truncate(sqlite3_file *file, sqlite3_int64 size) {
    return fails() ? SQLITE_IOERR_TRUNCATE : real(file)->xTruncate(file, size);
}

static int shim_sync(sqlite3_file *file, int flags) {
    (void)file, (void)flags;
    // A disk that is only full still syncs.
    bool was_broken = broken;
    return fails() && !was_broken ? SQLITE_IOERR_FSYNC : SQLITE_OK;
}

static int shim_size(sqlite3_file *file, sqlite3_int64 *size) {
    return fails() ? SQLITE_IOERR_FSTAT : real(file)->xFileSize(file, size);
}

static int shim_map(sqlite3_file *file, int page, int size, int extend, void volatile **memory) {
    return fails() ? SQLITE_IOERR_SHMMAP : real(file)->xShmMap(file, page, size, extend, memory);
}

static void wrap(sqlite3_file *file) {
    struct shim *shim = (struct shim *)((char *)file + real_vfs->szOsFile);
    *shim = (struct shim){*file->pMethods, file->pMethods};
    shim->methods.xRead = shim_read;
    shim->methods.xWrite = shim_write;
    shim->methods.xTruncate = shim_truncate;
    shim->methods.xSync = shim_sync;
    shim->methods.xFileSize = shim_size;
    shim->methods.xShmMap = shim->real->xShmMap ? shim_map : NULL;
    file->pMethods = &shim->methods;
}

static int shim_open(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *got) {
    (void)vfs;
    file->pMethods = NULL;
    int result = fails() ? SQLITE_CANTOPEN : real_vfs->xOpen(real_vfs, name, file, flags, got);
    if (result == SQLITE_OK) {
        wrap(file);
    }
    return result;
}

static int shim_delete(sqlite3_vfs *vfs, const char *name, int sync_folder) {
    (void)vfs, (void)sync_folder;
    return fails() ? SQLITE_IOERR_DELETE : real_vfs->xDelete(real_vfs, name, false);
}

void disk_install(void) {
    static sqlite3_vfs vfs;
    if (real_vfs) {
        return;
    }
    real_vfs = sqlite3_vfs_find(NULL);
    vfs = *real_vfs;
    vfs.zName = "failing";
    vfs.szOsFile += sizeof(struct shim);
    vfs.xOpen = shim_open;
    vfs.xDelete = shim_delete;
    sqlite3_vfs_register(&vfs, true);
}

// The store syncs its WAL without SQLite. The linker sends those calls here.
int __wrap_fdatasync(int file);
int __wrap_fdatasync(int file) {
    (void)file;
    errno = EIO;
    return syncs_fail ? -1 : 0;
}
