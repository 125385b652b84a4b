// Squares up the sheet: tells its format, trims its margins, and checks the lengths of its rows.
#include "reader.h"

// Whether the floor has a symbol of its own: a known one, or a second that is common.
static bool marks_floor(const tm_reader *reader) {
    int common = 0;
    for (int symbol = TM_BLANK + 1; symbol < TM_SYMBOL_COUNT; symbol++) {
        common += reader->count[symbol] > TM_FEW;
    }
    int32_t finish = tm_count_of(reader, "GEB") == 0; // with no other goal, one F may be it
    return common > 1 || tm_count_of(reader, ".") > 0 || tm_count_of(reader, "F") > finish;
}

static bool has_inner_blank(const tm_row *row) {
    int32_t indent = tm_row_indent(row);
    return memchr(row->cells + indent, TM_BLANK, (size_t)tm_max(tm_row_reach(row) - indent, 0));
}

static bool is_matrix(const tm_reader *reader) {
    bool numeric = tm_is_numeric(reader);
    bool digits = reader->count['0'] && reader->count['1'];
    bool drawn = tm_count_of(reader, numeric ? "#." : "#.%@FTHWX");
    return !drawn && (digits || (numeric && !has_inner_blank(&reader->sheet.rows[1])));
}

// Whether blanks are open cells, rather than only indentation and padding.
static bool blanks_are_cells(const tm_reader *reader) {
    bool inner = tm_has_role(reader, TM_BLANK) || !marks_floor(reader);
    for (const tm_row *row = reader->sheet.rows; row < tm_sheet_end(&reader->sheet); row++) {
        inner = inner || has_inner_blank(row);
    }
    return reader->format == TM_CHARACTERS ? inner : reader->format == TM_THIN_WALLS;
}

// Editors strip the blanks from the ends of lines, so short rows are normal. One row alone that
// sticks out, or that leaves a hole in the frame of a maze that needs no exit, is a slip.
static bool is_slip(const tm_reader *reader, const tm_row *odd, const tm_row *usual) {
    const tm_sheet *sheet = &reader->sheet;
    bool framed = tm_count_of(reader, "SAP") && tm_count_of(reader, "GEBF.");
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        bool edge = row == sheet->rows || row == tm_sheet_end(sheet) - 1;
        framed &= row == odd ||
                  (tm_row_indent(row) == tm_row_indent(usual) && !(edge && has_inner_blank(row)));
    }
    return sheet->count > 3 && odd->filled > 0 && (odd->count > usual->count || framed);
}

static bool check_lengths(tm_reader *reader, bool open_blanks) {
    tm_sheet *sheet = &reader->sheet;
    bool may_pad = open_blanks && !sheet->rows->quoted;
    const tm_row *usual = tm_usual_row(sheet);
    const tm_row *odd = NULL;
    int32_t odd_rows = 0;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        odd = row->count != usual->count && odd_rows++ == 0 ? row : odd;
    }
    sheet->cols = odd ? sheet->cols : usual->count;
    bool meant = odd_rows > 1 || reader->options.verbatim;
    if (!odd || (may_pad && (meant || !is_slip(reader, odd, usual)))) {
        return true;
    }
    tm_cell end = {(int32_t)(odd - sheet->rows), tm_min(odd->count, usual->count)};
    if (may_pad) {
        tm_offer(reader, "short rows end in floor")->options.verbatim = true;
    }
    return tm_fail(reader, tm_sheet_source(sheet, end).at,
                   "This row's length is %d, but another's is %d.", odd->count, usual->count);
}

// Where blanks are cells, a line of them is a row if it has just as many as the others.
static void drop_padding(tm_reader *reader, bool open_blanks) {
    tm_sheet *sheet = &reader->sheet;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        bool inner = reader->options.verbatim && row > sheet->rows && row < tm_sheet_end(sheet) - 1;
        bool is_meant = sheet->split ? row->count > 1 : inner || row->count == sheet->cols;
        row->kind = row->filled || row->quoted || (open_blanks && is_meant) ? TM_CELLS : TM_DROPPED;
        if (!open_blanks && sheet->split == TM_BY_CHARACTER && sheet->spacing == 0) {
            tm_row_drop_left(row, tm_row_indent(row));
        }
    }
    tm_sheet_sweep(sheet);
}

static bool check_rows(tm_reader *reader) {
    const tm_row *usual = tm_usual_row(&reader->sheet);
    return (usual && reader->sheet.count >= TM_MIN_SIDE) ||
           tm_fail(reader, usual ? usual->source.at : NULL,
                   "%s. A maze is at least 2 rows of 0 and 1, or of symbols such as # . S G. "
                   "With curl, keep the line breaks by using --data-binary @FILE.",
                   usual ? "The maze has only one line" : "The file is empty, or has no rows");
}

bool tm_square_up(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    if (!check_rows(reader)) {
        return false;
    }
    tm_count_symbols(reader->count, sheet->rows, sheet->count);
    if (reader->count[TM_UNREADABLE] > 0) {
        return tm_unexpected(reader, tm_sheet_find(sheet, TM_UNREADABLE),
                             "is not a UTF-8 symbol, a number or a short word.");
    }
    reader->format = is_matrix(reader) ? TM_MATRIX : reader->format;
    reader->format = tm_is_thin(reader) ? TM_THIN_WALLS : reader->format;
    bool is_sparse = tm_is_one_of(sheet->split, TM_SEPARATORS) && blanks_are_cells(reader);
    if (!is_sparse) {
        tm_sheet_crop(sheet, tm_sheet_box(sheet));
    }
    bool drawn = reader->format == TM_CHARACTERS && sheet->split == TM_BY_CHARACTER;
    bool marked = marks_floor(reader);
    if (drawn && !reader->options.verbatim && !tm_close_up_cells(reader, marked)) {
        return false;
    }
    bool open_blanks = blanks_are_cells(reader);
    drop_padding(reader, open_blanks);
    return check_rows(reader) && tm_check_one_grid(reader, drawn && open_blanks && !marked) &&
           (is_sparse ? tm_square_up_table(reader) : check_lengths(reader, open_blanks));
}
