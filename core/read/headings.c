// The lines that describe a maze rather than draw it: a MovingAI header, a size, and the numbers
// that a table puts on its rows and columns.
#include "reader.h"

// Any shorter count, such as 0 1 2 3, could be cells.
enum { SURE_COUNT = 5 };

static bool is_setting(const tm_row *row, const char *name, int32_t *value) {
    tm_span line = row->source;
    tm_skip(&line, " \t");
    return tm_take(&line, name) && tm_skip(&line, " \t") && tm_take_number(&line, value) &&
           line.at == line.end;
}

static bool is_map_line(const tm_row *row) {
    tm_span line = row->source;
    tm_skip(&line, " \t");
    return tm_take(&line, "map") && line.at == line.end;
}

bool tm_take_movingai_header(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_stated_size size = {.sides = {-1, -1}, .count = 2};
    int32_t end = 0;
    for (; end < sheet->count && !(size.at && is_map_line(&sheet->rows[end])); end++) {
        if (is_setting(&sheet->rows[end], "height", &size.sides[0])) {
            size.at = sheet->rows[end].source.at;
        }
        is_setting(&sheet->rows[end], "width", &size.sides[1]);
    }
    if (end == sheet->count || size.sides[1] < 0) {
        return false;
    }
    for (int32_t i = 0; i < sheet->count; i++) {
        bool footnote = i > end + size.sides[0] && sheet->rows[i].unknown > 0;
        sheet->rows[i].dropped = i <= end || footnote;
    }
    tm_sheet_sweep(sheet);
    reader->format = TM_MOVINGAI;
    reader->stated = size;
    return true;
}

// Adds the numbers of a line such as `9`, `6 9` or `6x9` to the size, if it has room for them.
static bool add_size_line(tm_stated_size *size, tm_span line) {
    tm_stated_size more = *size;
    more.at = size->at ? size->at : line.at;
    tm_skip(&line, " \t#");
    if (tm_peek(line, 0) == '0') {
        return false;
    }
    while (more.count < 2 && tm_take_number(&line, &more.sides[more.count])) {
        more.count++;
        tm_skip(&line, " \t,;xX*×");
    }
    if (line.at < line.end || more.count == size->count) {
        return false;
    }
    *size = more;
    return true;
}

static bool states(const tm_stated_size *size, int32_t rows, int32_t cols) {
    int32_t first = size->sides[0];
    if (size->count == 1) {
        return first == rows || first == cols;
    }
    return (first == rows && size->sides[1] == cols) || (first == cols && size->sides[1] == rows);
}

// Whether the top line could be a row of the matrix below it: as long, and of digits that fit.
static bool fits_as_row(const tm_sheet *sheet, const tm_census *census) {
    const tm_row *top = &sheet->rows[0];
    tm_census own = {{0}};
    tm_census_add(&own, top);
    bool sole_start = own.of['2'] == 0 || census->of['2'] == 1;
    const tm_row *bottom = &sheet->rows[sheet->count - 1];
    return top->split == bottom->split && top->filled == bottom->filled && sole_start &&
           tm_census_total(&own, "0123") == top->filled && tm_census_is_numeric(census);
}

static bool take_size(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_stated_size size = {0};
    if (!add_size_line(&size, sheet->rows[0].source)) {
        return true;
    }
    tm_census census = tm_sheet_census(sheet);
    if (fits_as_row(sheet, &census)) {
        return !states(&size, sheet->count - 1, sheet->rows[1].filled) ||
               tm_ambiguous(reader, size.at,
                            "This line could be the size of the maze or its first row. Remove it "
                            "if it is the size, or write the matrix in brackets.");
    }
    // A long line of digits is a row, even if a faulty one.
    if (size.count == 1 && sheet->rows[0].filled > 4) {
        return true;
    }
    sheet->rows[0].dropped = true;
    if (sheet->count > 2 && sheet->rows[1].filled < sheet->rows[2].filled) {
        sheet->rows[1].dropped = add_size_line(&size, sheet->rows[1].source);
    }
    reader->stated = size;
    tm_sheet_sweep(sheet);
    return true;
}

// Whether `symbol` is the label of the `i`th row or column in a count that begins with `first`.
static bool is_label(tm_symbol symbol, tm_symbol first, int32_t i) {
    int32_t number = first - '0' + i;
    return (first == '0' || first == '1') && symbol == '0' + (number < 9 ? number : 9);
}

static bool has_column_numbers(const tm_row *row) {
    int32_t indent = tm_row_indent(row);
    for (int32_t i = 0; i < row->filled; i++) {
        if (!is_label(tm_row_symbol(row, indent + i), row->cells[indent], i)) {
            return false;
        }
    }
    return row->filled >= TM_MIN_SIDE;
}

static tm_symbol first_symbol(const tm_row *row) {
    return tm_row_symbol(row, tm_row_indent(row));
}

static bool has_row_numbers(const tm_sheet *sheet, int32_t from) {
    for (int32_t i = from; i < sheet->count; i++) {
        if (!is_label(first_symbol(&sheet->rows[i]), first_symbol(&sheet->rows[from]), i - from)) {
            return false;
        }
    }
    return true;
}

static void drop_row_numbers(tm_sheet *sheet) {
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        tm_row_drop_left(row, tm_row_indent(row) + 1);
        row->filled--;
    }
}

static int32_t span_of(const tm_row *row) {
    return tm_row_reach(row) - tm_row_indent(row);
}

// Numbers along the top and down the side, with an empty corner, as pandas writes them.
static bool has_both_numbers(const tm_sheet *sheet) {
    const tm_row *top = &sheet->rows[0];
    return has_column_numbers(top) && has_row_numbers(sheet, 1) && top->filled < span_of(&top[1]) &&
           (top->cells[0] == TM_BLANK || *top->source.at == ' ');
}

static bool take_column_numbers(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    tm_row *top = &sheet->rows[0];
    if (!has_column_numbers(top)) {
        return true;
    }
    tm_census census = tm_sheet_census(sheet);
    if (fits_as_row(sheet, &census)) {
        return tm_row_symbol(top, tm_row_reach(top) - 1) != '3' ||
               tm_ambiguous(reader, top->source.at,
                            "This line could be column numbers or a row with a start and a goal. "
                            "Remove it if it is numbers, or write the matrix in brackets.");
    }
    top->dropped =
        top->filled >= SURE_COUNT || (top->filled > 2 && top->filled == span_of(&top[1]));
    return true;
}

static bool take_labels(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool both = has_both_numbers(sheet);
    sheet->rows[0].dropped = both;
    if (!both && !take_column_numbers(reader)) {
        return false;
    }
    tm_sheet_sweep(sheet);
    if (both || (sheet->count >= SURE_COUNT && has_row_numbers(sheet, 0))) {
        drop_row_numbers(sheet);
    }
    return true;
}

bool tm_take_headings(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    return (sheet->count < TM_MIN_SIDE || take_labels(reader)) &&
           (sheet->count < TM_MIN_SIDE || take_size(reader));
}

bool tm_check_stated_size(tm_reader *reader) {
    const tm_stated_size *size = &reader->stated;
    int32_t rows = reader->reading->maze.grid.rows;
    int32_t cols = reader->reading->maze.grid.cols;
    if (!size->at) {
        return true;
    }
    if (reader->format == TM_MOVINGAI) {
        return (size->sides[0] == rows && size->sides[1] == cols) ||
               tm_invalid(reader, size->at,
                          "The header gives height %d and width %d, but the map has %d rows of %d "
                          "cells.",
                          size->sides[0], size->sides[1], rows, cols);
    }
    // A drawing's size may count its rooms, without the walls between them.
    bool has_rooms = reader->format != TM_MATRIX && rows % 2 == 1 && cols % 2 == 1;
    return states(size, rows, cols) || (has_rooms && states(size, rows / 2, cols / 2)) ||
           tm_invalid(reader, size->at,
                      "This line is neither a row of the maze below it nor its size, which is %d "
                      "rows of %d cells. Correct the line or remove it.",
                      rows, cols);
}
