// Opening a data file: making sure that it is ours, whole and free, and bringing it up to date.
#ifndef STORE_OPEN_H
#define STORE_OPEN_H

#include "store/store.h"

struct opening {
    bool migrated;
    // Every row's checksum has been checked, which is done for a small file and in a migration.
    bool is_checked;
};

// Reads what a server needs at its start. It may write too, but not commit. Returning false refuses
// the file: for want of memory if errno is ENOMEM, and otherwise as damaged.
typedef bool store_restorer(void *context, struct store *store, struct opening opening);

// Opens or makes the file. `path` must outlast the store. `wakeup` is an eventfd, signalled when a
// refused store_acquire is worth trying again. On failure, logs why and leaves the file as it was.
struct store *store_open(const char *path, int wakeup, store_restorer *restore, void *context);
void store_close(struct store *store);

#endif
