// A real data file in a temporary folder, and what the server logs about it.
#ifndef TESTS_STORE_SCRATCH_H
#define TESTS_STORE_SCRATCH_H

#include "../core/fixtures.h"
#include "base/buffer.h"

struct scratch {
    char folder[256];
    char file[300];
    int wakeup;
};

// The file does not exist yet.
void scratch_begin(struct scratch *scratch);
void scratch_end(struct scratch *scratch);
// Begins `copy` with what kill -9 would leave of `original`, whose store must be acquired.
void scratch_begin_as_crash_of(struct scratch *copy, const struct scratch *original);

// The caller frees it. Empty if there is no such file.
struct buffer read_whole(const char *path);
void write_whole(const char *path, const void *bytes, size_t size);

// Runs SQL on a connection of its own, and returns the first value that it gives, or 0.
int64_t scratch_sql(const struct scratch *scratch, const char *sql);

// Gives other threads a turn, and fails the test if it has waited for a minute since `since_ms`.
void keep_waiting(int64_t since_ms);

// Shows both from the first line that differs.
void assert_same_text(struct buffer *actual, struct buffer *wanted);
// The last line that this thread logged holds these words.
void assert_logged(const char *words);

#endif
