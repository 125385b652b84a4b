// Squares up the sheet: trims its margins, and checks the lengths of its rows.
#include "reader.h"

static bool has_inner_blank(const tm_row *row) {
    int32_t indent = tm_row_indent(row);
    int32_t reach = tm_row_reach(row);
    return indent < reach && memchr(row->cells + indent, TM_BLANK, (size_t)(reach - indent));
}

// Whether blanks are open cells, rather than only indentation and padding.
static bool blanks_are_cells(const tm_reader *reader) {
    if (reader->format != TM_CHARACTERS) {
        return reader->format == TM_THIN_WALLS;
    }
    for (int32_t i = 0; i < reader->sheet.count; i++) {
        if (has_inner_blank(&reader->sheet.rows[i])) {
            return true;
        }
    }
    return !tm_census_marks_floor(&reader->census);
}

static void trim_margins(tm_sheet *sheet) {
    int32_t indent = tm_sheet_indent(sheet);
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        if (!row->quoted) {
            tm_row_drop_left(row, indent);
            row->count = row->filled > 0 ? tm_row_reach(row) : row->count;
        }
        if ((row->quoted || row->filled > 0) && row->count > sheet->cols) {
            sheet->cols = row->count;
        }
    }
}

// A line of blanks is a row only where blanks are cells, and it has just as many as the others.
static void drop_spare_blanks(tm_sheet *sheet, bool open_blanks) {
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        if (row->quoted) {
            continue;
        }
        row->dropped = row->filled == 0 && !(open_blanks && row->count == sheet->cols);
        if (!open_blanks && row->split == TM_BY_CHARACTER && sheet->stride == 1) {
            tm_row_drop_left(row, tm_row_indent(row));
        }
    }
    tm_sheet_sweep(sheet);
}

// The length that most rows have, if most agree, by Boyer-Moore voting.
static int32_t usual_length(const tm_sheet *sheet) {
    int32_t length = 0;
    int32_t votes = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        length = votes == 0 ? sheet->rows[i].count : length;
        votes += sheet->rows[i].count == length ? 1 : -1;
    }
    return length;
}

static bool is_framed_but_for(const tm_sheet *sheet, int32_t odd_row) {
    int32_t indent = tm_row_indent(&sheet->rows[odd_row == 0]);
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        bool edge = i == 0 || i == sheet->count - 1;
        if (i != odd_row && (tm_row_indent(row) != indent || (edge && has_inner_blank(row)))) {
            return false;
        }
    }
    return true;
}

// Editors strip the blanks from the ends of lines, so short rows are normal. One row alone that
// sticks out, or that leaves a hole in the frame of a maze that needs no exit, is a slip.
static bool is_slip(const tm_reader *reader, int32_t odd_row, int32_t usual) {
    const tm_sheet *sheet = &reader->sheet;
    const tm_census *census = &reader->census;
    bool has_goal = tm_census_total(census, "GEB") > 0 || census->of['F'] == 1 ||
                    census->of['X'] == 1 || census->of['.'] > 0;
    bool marked = has_goal && tm_census_total(census, "SAP") > 0;
    return sheet->count > 3 &&
           (sheet->rows[odd_row].count > usual || (marked && is_framed_but_for(sheet, odd_row)));
}

static bool check_lengths(tm_reader *reader, bool may_pad) {
    tm_sheet *sheet = &reader->sheet;
    int32_t usual = usual_length(sheet);
    int32_t odd_row = 0;
    int32_t odd_rows = 0;
    for (int32_t i = sheet->count - 1; i >= 0; i--) {
        odd_row = sheet->rows[i].count != usual ? i : odd_row;
        odd_rows += sheet->rows[i].count != usual;
    }
    if (odd_rows == 0) {
        sheet->cols = usual;
        return true;
    }
    if (may_pad && !(odd_rows == 1 && is_slip(reader, odd_row, usual))) {
        return true;
    }
    int32_t count = sheet->rows[odd_row].count;
    return tm_invalid(reader,
                      tm_sheet_source(sheet, (tm_cell){odd_row, count < usual ? count : usual}).at,
                      "This row has %d cell%s, but another has %d. All rows must be as long.",
                      count, count == 1 ? "" : "s", usual);
}

// A word or a stray character explains a row's odd length better than the length does.
static bool check_known(tm_reader *reader) {
    if (reader->census.of[TM_UNKNOWN] == 0) {
        return true;
    }
    tm_span cell = tm_sheet_find(&reader->sheet, TM_UNKNOWN, 1);
    if (tm_peek(cell, 0) == '?') {
        return tm_unexpected(reader, cell, "is a cell hidden by fog, or is not a maze symbol.");
    }
    return tm_unexpected(reader, cell,
                         "is not a maze symbol. Use 0 and 1, or # for a wall, . for a floor, S "
                         "for the start and G for the goal.");
}

static bool check_rows(tm_reader *reader) {
    if (reader->sheet.count >= TM_MIN_SIDE) {
        return true;
    }
    return tm_invalid(reader, reader->sheet.count ? reader->sheet.rows[0].source.at : NULL,
                      "%s A maze is at least 2 rows of 0 and 1, or of symbols such as # . S G.",
                      reader->sheet.count ? "This is the only row." : "No rows were found.");
}

static bool square_up_rows(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    trim_margins(sheet);
    if (reader->format == TM_CHARACTERS && !tm_narrow(reader)) {
        return false;
    }
    bool open_blanks = blanks_are_cells(reader);
    drop_spare_blanks(sheet, open_blanks);
    if (reader->census.of[TM_BLANK] > 0 || sheet->stride > 1) {
        reader->census = tm_sheet_census(sheet);
    }
    return check_rows(reader) && check_lengths(reader, open_blanks && !sheet->rows[0].quoted);
}

static bool square_up_table(tm_reader *reader) {
    if (!check_rows(reader) || !tm_trim_table(reader)) {
        return false;
    }
    reader->census = tm_sheet_census(&reader->sheet);
    return check_lengths(reader, true);
}

bool tm_square_up(tm_reader *reader) {
    reader->census = tm_sheet_census(&reader->sheet);
    if (!check_known(reader) || !check_rows(reader)) {
        return false;
    }
    if (reader->format != TM_MOVINGAI) {
        reader->format = tm_format_of(&reader->census);
    }
    if (reader->format == TM_CHARACTERS && blanks_are_cells(reader) && !tm_split_as_table(reader)) {
        return false;
    }
    return reader->sheet.separator ? square_up_table(reader) : square_up_rows(reader);
}
