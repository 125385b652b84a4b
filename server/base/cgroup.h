// The memory that a container or a service manager allows the process.
#ifndef BASE_CGROUP_H
#define BASE_CGROUP_H

#include <stddef.h>

// The lowest limit on its cgroup, of version 1 or 2, and on those above; or 0 if there is none.
// `root` is put before the paths of /proc and /sys.
size_t cgroup_memory_limit(const char *root);

#endif
