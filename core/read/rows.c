// Adds rows to the sheet, within bounds that keep a huge input from costing much.
#include "reader.h"

#include <stdlib.h>

// A sheet may be larger than its maze: it has titles, and a drawing spends characters on a cell.
enum { MAX_ROWS = 3 * TM_MAX_SIDE, MAX_CELLS = 4 * TM_MAX_SIDE };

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

// Most of a large file comes this way: plain ASCII, with one byte to a cell.
static int32_t take_plain_cells(tm_span *rest, tm_symbol *cells, int32_t room) {
    tm_symbol known[TM_SYMBOL_COUNT] = {0};
    int32_t count = 0;
    for (; count < room; count++) {
        unsigned char byte = (unsigned char)rest->at[count];
        if (byte >= TM_SYMBOL_COUNT || byte == '\\') {
            break;
        }
        if (!known[byte]) {
            known[byte] = tm_symbol_of(byte);
        }
        cells[count] = known[byte];
    }
    rest->at += count;
    return count;
}

// False if the row has more cells than there is room for.
static bool fill(tm_row *row, int32_t room) {
    tm_span rest = row->source;
    tm_span cell;
    if (row->split == TM_BY_CHARACTER) {
        row->count = take_plain_cells(&rest, row->cells, room);
    }
    while (tm_take_cell(&rest, row->split, &cell)) {
        if (row->count == room) {
            return false;
        }
        row->cells[row->count++] = tm_cell_symbol(cell);
    }
    return true;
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
    int32_t room = tm_span_size(source) < MAX_CELLS ? (int32_t)tm_span_size(source) : MAX_CELLS;
    tm_symbol *cells = make_room(sheet) ? malloc((size_t)room + 1) : NULL;
    if (!cells) {
        return tm_out_of_memory(reader);
    }
    tm_row *row = &sheet->rows[sheet->count++];
    *row = (tm_row){.source = source, .split = split, .cells = cells};
    if (!fill(row, room)) {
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
