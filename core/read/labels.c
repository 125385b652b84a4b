// Drops the numbers that a table puts on its rows and columns.
#include "reader.h"

// Any shorter count, such as 0 1 2 3, could be cells.
enum { SURE_COUNT = 5 };

// The number in the `nth` cell after a row's indentation, or -1.
static int32_t number_at(const tm_reader *reader, const tm_row *row, int32_t nth) {
    return tm_symbol_value(&reader->alphabet, tm_row_symbol(row, tm_row_indent(row) + nth));
}

static bool has_column_numbers(const tm_reader *reader, const tm_row *row) {
    int32_t first = number_at(reader, row, 0);
    int32_t wrap = row->split == TM_BY_CHARACTER ? 10 : INT32_MAX;
    bool counts = row->filled >= TM_MIN_SIDE && (first == 0 || first == 1);
    for (int32_t i = 1; counts && i < row->filled; i++) {
        counts = number_at(reader, row, i) == (first + i) % wrap ||
                 (i > 99 && row->cells[tm_row_indent(row) + i] == TM_UNREADABLE);
    }
    return counts;
}

// A long count has more numbers than there are symbols for, so its beginning has to do.
static bool has_row_numbers(const tm_reader *reader, int32_t from) {
    const tm_row *rows = reader->sheet.rows + from;
    int32_t first = number_at(reader, rows, 0);
    bool counts = first == 0 || first == 1;
    for (int32_t i = 1; counts && i < reader->sheet.count - from && i <= 99; i++) {
        counts = number_at(reader, &rows[i], 0) == first + i;
    }
    return counts;
}

static bool ask_about_top_line(tm_reader *reader, const char *other_meaning) {
    tm_offer_rows(reader, 1, reader->sheet.count - 1);
    tm_offer_rows(reader, 0, reader->sheet.count - 1);
    return tm_fail(reader, reader->sheet.rows->source.at,
                   "This line could be %s or its first row. Choose with lines=FIRST-LAST.",
                   other_meaning);
}

// A matrix of two columns is as wide as its size.
static bool is_size(const tm_reader *reader, const tm_row *top) {
    int32_t height = reader->sheet.count - 1;
    tm_cell sides = {number_at(reader, top, 0), number_at(reader, top, 1)};
    return top->filled == 2 && top[1].filled == 2 && top->split != TM_BY_CHARACTER &&
           (tm_cell_equal(sides, (tm_cell){height, 2}) ||
            tm_cell_equal(sides, (tm_cell){2, height}));
}

bool tm_drop_labels(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    if (sheet->count <= TM_MIN_SIDE) {
        return true;
    }
    tm_row *top = sheet->rows;
    bool may_ask = reader->given->options.first_line == 0;
    bool columns = has_column_numbers(reader, top);
    bool empty_corner = top->count > 0 && (top->cells[0] == TM_BLANK || *top->source.at == ' ');
    bool both = columns && empty_corner && has_row_numbers(reader, 1) &&
                top->filled < tm_row_reach(&top[1]) - tm_row_indent(&top[1]);
    if (both || (columns && top->filled >= SURE_COUNT)) {
        reader->heading = top->source;
        tm_sheet_keep(sheet, 1, sheet->count - 1);
    } else if (may_ask && columns && number_at(reader, top, top->filled - 1) >= 3) {
        return ask_about_top_line(reader, "the maze's column numbers");
    } else if (may_ask && is_size(reader, top)) {
        if (sheet->count <= 4 && tm_sheet_census(sheet, 1, sheet->count).of['2'] == 0) {
            return ask_about_top_line(reader, "the size of the maze");
        }
        tm_sheet_keep(sheet, 1, sheet->count - 1);
    }
    if (both || (sheet->count >= SURE_COUNT && has_row_numbers(reader, 0))) {
        for (tm_row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
            tm_row_drop_left(row, tm_row_indent(row) + 1);
            row->filled--;
        }
    }
    return true;
}
