// Reads a class list: a gradebook's CSV, or a name on each line. Only the name and the host's
// reference are kept. It touches nothing else, so any thread may call it.
#ifndef CONTESTS_ROSTER_H
#define CONTESTS_ROSTER_H

#include "contests/roster_headings.h"
#include "contests/terms.h"

enum { LISTED_IGNORED_LINES = 32 };

struct roster_source {
    const char *text;
    size_t length;
    const char *name_column; // a heading, a number from 1, or NULL to find it
    const char *ref_column;  // the same, or NULL for none
};

struct roster_entry {
    struct name name;
    struct name ref; // may be empty
};

enum roster_fault {
    ROSTER_FINE,
    ROSTER_INVALID,
    ROSTER_NEEDS_NAME_COLUMN,
    ROSTER_NEEDS_REF_COLUMN,
    ROSTER_NO_MEMORY,
};

struct roster {
    struct roster_entry *entries;
    size_t count;
    struct roster_layout layout;
    size_t ignored_count; // the first of the lines that have text but no entrant
    int32_t ignored[LISTED_IGNORED_LINES];
    enum roster_fault fault;
    char message[640]; // the cause and the fix, in words that suit a page too
};

// A roster that is read has at least one entry, and no name twice. Free it even on failure.
bool roster_read(struct roster *roster, const struct roster_source *source);
void roster_free(struct roster *roster);

#endif
