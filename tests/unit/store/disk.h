// A disk that fails on demand: SQLite's own VFS, with a check before each operation.
#ifndef TESTS_STORE_DISK_H
#define TESTS_STORE_DISK_H

#include <stdbool.h>

enum disk_fault {
    DISK_FAILS_ONCE,
    DISK_STAYS_BROKEN, // for every thread, until it is healed
    DISK_KILLS_THE_PROCESS,
};

// Makes it SQLite's default. Its syncs wait for nothing, since no test cuts the power.
void disk_install(void);

// Lets the calling thread do this many operations, and fails the next. Other threads' operations
// are not counted, so that a count names the same operation in every run.
void disk_fail_after(long operations, enum disk_fault fault);
// Whether that failure has come.
bool disk_has_failed(void);
bool disk_has_failed_to_read(void);
// Fails the syncs that the store makes for itself, and nothing else.
void disk_fail_syncs(void);
// While spared, this thread's operations neither count nor fail.
void disk_spare(bool spared);
void disk_heal(void);

#endif
