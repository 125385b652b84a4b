// What a store counts.
#ifndef STORE_STATS_H
#define STORE_STATS_H

#include <stddef.h>
#include <stdint.h>

struct store_stats {
    uint64_t commits;
    uint64_t failures;
    uint64_t failed_reads;
    size_t log_bytes;
};

#endif
