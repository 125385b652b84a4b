// Tables as spreadsheets read and write them.
#ifndef CONTESTS_CSV_TABLE_H
#define CONTESTS_CSV_TABLE_H

#include "base/buffer.h"

#include <stdint.h>

enum { MAX_CSV_COLUMNS = 4096 };

struct csv_row {
    int32_t line; // where it begins, from 1
    size_t count; // up to the last cell that is not empty
    const char *const *cells;
    const char *text; // its first line as it stands, with no NUL after it
    size_t length;
};

enum csv_outcome { CSV_READ, CSV_UNCLOSED_QUOTE, CSV_TOO_WIDE, CSV_NO_MEMORY };

// Returns false to stop. The row lasts only for the call.
typedef bool csv_visitor(void *context, const struct csv_row *row);

// Visits each row that is not empty. The text must hold no NUL. Sets `line` to where a fault is.
enum csv_outcome csv_each_row(const char *text, size_t length, char delimiter, csv_visitor *visit,
                              void *context, int32_t *line);

// Empty past the end of the row.
static inline const char *csv_cell(const struct csv_row *row, size_t column) {
    return column < row->count ? row->cells[column] : "";
}

// Without this mark at its start, Excel does not take a file for UTF-8.
#define CSV_BYTE_ORDER_MARK "\xef\xbb\xbf"

// Writes a cell and a comma, such that no spreadsheet will split the text or run it as a formula.
void csv_put_text(struct buffer *out, const char *text);
// Replaces the row's last comma with a line break.
void csv_end_row(struct buffer *out);

#endif
