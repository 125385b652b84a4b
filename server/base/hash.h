// uthash, set up so that running out of memory is an error and not an exit.
#ifndef BASE_HASH_H
#define BASE_HASH_H

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

// Whether the last HASH_ADD with this handle took its item.
#define HASH_WAS_ADDED(handle) ((handle).tbl != NULL)

#endif
