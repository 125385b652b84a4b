// Drops the numbers that a table puts on its rows and columns.
#include "reader.h"

// Any shorter count, such as 0 1 2 3, could be cells. A long one has more numbers than there are
// symbols for, so its beginning has to do.
enum { SURE_COUNT = 5, LONG_COUNT = 99 };

// The number in the `nth` cell after a row's indentation, or -1.
static int32_t number_at(const tm_reader *reader, const tm_row *row, int32_t nth) {
    return tm_symbol_value(&reader->alphabet, tm_row_symbol(row, tm_row_indent(row) + nth));
}

// Whether the row's cells count up from 0 or 1, or else the first cells of the rows from it down.
static bool counts_up(const tm_reader *reader, const tm_row *row, int32_t length, bool down) {
    int32_t first = number_at(reader, row, 0);
    int32_t wrap = reader->sheet.split == TM_BY_CHARACTER ? 10 : INT32_MAX;
    bool counts = length >= TM_MIN_SIDE && (first == 0 || first == 1);
    for (int32_t i = 1; counts && i < length && i < LONG_COUNT; i++) {
        counts = number_at(reader, down ? row + i : row, down ? 0 : i) == (first + i) % wrap;
    }
    return counts;
}

bool tm_drop_labels(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_row *top = sheet->rows + tm_sheet_box(sheet).first.row; // below any empty fields
    int32_t height = (int32_t)(sheet->rows + tm_sheet_box(sheet).last.row - top);
    if (height < TM_MIN_SIDE) {
        return true;
    }
    bool columns = counts_up(reader, top, top->filled, false);
    bool has_corner = top->filled < tm_row_reach(top + 1) - tm_row_indent(top + 1) &&
                      tm_is_one_of(*top->source.at, " \"" TM_SEPARATORS);
    bool both = columns && has_corner && counts_up(reader, top + 1, height, true);
    // A matrix of two columns is as wide as its size.
    int32_t sides[] = {number_at(reader, top, 0), number_at(reader, top, 1)};
    bool is_size = sheet->split && top->filled == 2 && top[1].filled == 2 &&
                   tm_min(sides[0], sides[1]) == 2 && tm_max(sides[0], sides[1]) == height;
    bool sure = is_size ? height > 3 || reader->count['2'] > 1 : top->filled >= SURE_COUNT;
    if (both || (sure && (is_size || columns))) {
        reader->heading = top->source;
        sheet->count -= (int32_t)(top + 1 - sheet->rows);
        sheet->rows = top + 1;
    } else if ((is_size || (columns && *sides + top->filled > 3)) && !reader->options.first_line) {
        tm_offer_lines(reader, top[1].line, top[height].line);
        tm_offer_lines(reader, top->line, top[height].line);
        return tm_fail(reader, top->source.at, "This may be a heading, or a row." TM_CHOOSE_LINES);
    }
    both |= sheet->count >= SURE_COUNT && counts_up(reader, sheet->rows, sheet->count, true);
    for (tm_row *row = sheet->rows; both && row < tm_sheet_end(sheet); row++) {
        tm_row_drop_left(row, tm_row_indent(row) + 1);
        row->filled -= row->filled > 0;
    }
    return true;
}
