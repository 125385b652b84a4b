// Finds a roster's row of headings, and in it the columns to read.
#ifndef CONTESTS_ROSTER_HEADINGS_H
#define CONTESTS_ROSTER_HEADINGS_H

#include "contests/csv_table.h"
#include "contests/names.h"

enum { NO_COLUMN = -1, LISTED_COLUMNS = 32 };

struct roster_layout {
    char delimiter;
    int32_t heading_line; // 0 if no row is known to hold headings
    size_t width;         // of that row, or else of the widest of the first rows
    int name;             // NO_COLUMN if that is unclear
    int surname;          // NO_COLUMN unless the name is in two parts
    int ref;
    size_t column_count;
    struct name columns[LISTED_COLUMNS]; // the first cells of the same row
};

// Each of the two columns that the host asks for is a heading, a number from 1, or NULL. False if
// memory runs out.
bool roster_find_layout(struct roster_layout *layout, const char *text, size_t length,
                        const char *name_column, const char *ref_column);

// Whether a cell is that heading, whatever its letter case, spacing and punctuation.
bool is_heading(const char *cell, const char *heading);

#endif
