// Adds rows to the sheet, within bounds that keep a huge input from costing much.
#include "reader.h"

#include <stdlib.h>

// A sheet may be larger than its maze: it has titles and margins, and a drawing spends several
// characters on a cell.
enum {
    MAX_ROWS = 3 * TM_MAX_SIDE,
    MAX_CHARACTERS = 4 * TM_MAX_SIDE,
    MAX_FIELDS = TM_MAX_SIDE + 64
};

static bool make_room(tm_sheet *sheet) {
    if (sheet->count < sheet->capacity) {
        return true;
    }
    int32_t capacity = sheet->capacity ? sheet->capacity * 2 : 32;
    tm_row *rows = realloc(sheet->rows, (size_t)capacity * sizeof *rows);
    if (rows) {
        sheet->rows = rows;
        sheet->capacity = capacity;
    }
    return rows != NULL;
}

static void tally(tm_row *row) {
    int32_t filled = 0;
    int32_t unknown = 0;
    for (int32_t col = 0; col < row->count; col++) {
        filled += row->cells[col] != TM_BLANK;
        unknown += row->cells[col] == TM_UNKNOWN;
    }
    row->filled = filled;
    row->unknown = unknown;
}

bool tm_add_row(tm_reader *reader, tm_span source, tm_split split) {
    tm_sheet *sheet = &reader->sheet;
    if (sheet->count == MAX_ROWS) {
        return tm_too_big(reader, source.at, "rows");
    }
    size_t limit = split == TM_BY_CHARACTER ? MAX_CHARACTERS : MAX_FIELDS;
    size_t room = tm_span_size(source) < limit ? tm_span_size(source) : limit;
    tm_symbol *cells = make_room(sheet) ? malloc(room + 1) : NULL;
    if (!cells) {
        return tm_out_of_memory(reader);
    }
    tm_row *row = &sheet->rows[sheet->count++];
    *row = (tm_row){.source = source, .line = source, .split = split, .cells = cells};
    row->count = (int32_t)tm_split_row(source, split, cells, room + 1);
    if ((size_t)row->count > room) {
        return tm_too_big(reader, source.at, "columns");
    }
    tally(row);
    return true;
}

bool tm_add_quoted_row(tm_reader *reader, tm_span source, tm_split split) {
    if (!tm_add_row(reader, source, split)) {
        return false;
    }
    reader->sheet.rows[reader->sheet.count - 1].quoted = true;
    return true;
}

bool tm_add_string_row(tm_reader *reader, tm_span string) {
    // A list of a file's lines, or the source of a long string, spells out its line ends.
    tm_take_last(&string, "\\n");
    tm_take_last(&string, "\\r");
    return tm_add_quoted_row(reader, string, tm_choose_split(string));
}
