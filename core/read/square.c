// Squares up the sheet: trims its margins, narrows cells that are drawn wide, and checks the
// lengths of its rows.
#include "reader.h"

// Whether the floor has a symbol of its own: a known one, or a second that is common.
static bool marks_floor(const tm_reader *reader) {
    int common = 0;
    for (int symbol = TM_BLANK + 1; symbol < TM_SYMBOL_COUNT; symbol++) {
        common += reader->census.of[symbol] > 4;
    }
    int32_t finish = tm_count_of(reader, "GEB") == 0; // with no other goal, one F may be it
    return common > 1 || tm_count_of(reader, ".") > 0 || tm_count_of(reader, "F") > finish;
}

static bool has_inner_blank(const tm_row *row) {
    int32_t indent = tm_row_indent(row);
    int32_t reach = tm_row_reach(row);
    return indent < reach && memchr(row->cells + indent, TM_BLANK, (size_t)(reach - indent));
}

// Whether blanks are open cells, rather than only indentation and padding.
static bool blanks_are_cells(const tm_reader *reader) {
    bool inner = reader->roles.of[TM_BLANK] != TM_NO_ROLE || !marks_floor(reader);
    for (const tm_row *row = reader->sheet.rows; row < tm_sheet_end(&reader->sheet); row++) {
        inner = inner || has_inner_blank(row);
    }
    return reader->format == TM_CHARACTERS ? inner : reader->format == TM_THIN_WALLS;
}

// How far apart a row's cells are, as in `# . #`, or 0 if it does not tell. Where the floor has no
// mark the blanks could be corridors, so there only a long wall tells.
static int32_t row_stride(const tm_reader *reader, const tm_row *row) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t stride = 0;
    for (int32_t col = 0; col < row->count; col++) {
        stride = row->cells[col] == TM_BLANK ? stride : tm_common_divisor(col, stride);
    }
    bool long_wall = sheet->count > 2 && sheet->cols >= 7 && row->filled >= sheet->cols / 2;
    return row->split == TM_BY_CHARACTER && (long_wall || stride == 1 || marks_floor(reader))
               ? stride
               : 0;
}

// The symbol that two characters draw together, as in `██`, `SS` and `S `, or else 0.
static tm_symbol pair_symbol(const tm_reader *reader, const tm_row *row, int32_t col) {
    tm_symbol left = tm_row_symbol(row, col);
    tm_symbol right = tm_row_symbol(row, col + 1);
    tm_symbol mark = left == TM_BLANK ? right : left;
    bool padded = (left == TM_BLANK || right == TM_BLANK) && tm_is_kind(reader, mark, "SAPGEBF");
    return left == right || padded ? mark : 0;
}

// Every cell is drawn twice, so that it looks square. A few `##` may pair up by chance, so those
// count only in a maze with a wall down its side.
static bool is_doubled(const tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t side_walls = 0;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        for (int32_t col = 0; col < row->count; col += 2) {
            if (!pair_symbol(reader, row, col) || row->split != TM_BY_CHARACTER) {
                return false;
            }
        }
        side_walls += tm_row_symbol(row, 0) == '#';
    }
    bool framed = tm_count_of(reader, ".") == 0 && side_walls > 2 && side_walls >= sheet->count - 2;
    return sheet->cols > 4 && (framed || tm_count_of(reader, "#") - reader->census.of['#'] > 4);
}

// Cells typed with any number of spaces between: none touch, and each row has as many.
static bool close_up_uneven_cells(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool apart = marks_floor(reader);
    for (const tm_row *row = sheet->rows; apart && row < tm_sheet_end(sheet); row++) {
        apart = row->split == TM_BY_CHARACTER && row->filled == sheet->rows->filled;
        for (int32_t col = 1; apart && col < row->count; col++) {
            apart = row->cells[col] == TM_BLANK || row->cells[col - 1] == TM_BLANK;
        }
    }
    for (tm_row *row = sheet->rows; apart && row < tm_sheet_end(sheet); row++) {
        tm_split_again(reader, row, TM_BY_MARK);
        sheet->cols = row->count;
    }
    return apart;
}

static bool narrow(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    const tm_row *top = sheet->rows + (sheet->rows->filled == 0);
    int32_t stride = row_stride(reader, top); // a slip in the top row would hide the spacing
    stride = stride == 1 ? row_stride(reader, &sheet->rows[sheet->count - 1]) : stride;
    bool doubled = stride < 2 && is_doubled(reader);
    tm_cell stray = {0, 0};
    int32_t unspaced = 0;
    for (int32_t i = 0; stride > 1 && i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        int32_t col = 0;
        while (col < row->count && (col % stride == 0 || row->cells[col] == TM_BLANK)) {
            col++;
        }
        stray = col < row->count && unspaced++ == 0 ? (tm_cell){i, col} : stray;
    }
    if (unspaced > 0) { // if only a few rows break the spacing, they are faulty
        return unspaced > (sheet->count - 1) / (marks_floor(reader) ? 2 : 5) ||
               tm_unexpected(reader, tm_sheet_source(sheet, stray),
                             "is out of line with the spaced cells of the other rows.");
    }
    stride = doubled ? 2 : stride;
    for (tm_row *row = sheet->rows; stride > 1 && row < tm_sheet_end(sheet); row++) {
        for (int32_t col = 0; col < row->count; col += stride) {
            row->cells[col / stride] = doubled ? pair_symbol(reader, row, col) : row->cells[col];
        }
        row->count = (row->count + stride - 1) / stride;
        sheet->spacing = stride - 1;
    }
    sheet->cols = (sheet->cols + sheet->spacing) / (sheet->spacing + 1);
    return true;
}

// Editors strip the blanks from the ends of lines, so short rows are normal. One row alone that
// sticks out, or that leaves a hole in the frame of a maze that needs no exit, is a slip.
static bool is_slip(const tm_reader *reader, const tm_row *odd, int32_t usual) {
    const tm_sheet *sheet = &reader->sheet;
    bool framed = tm_count_of(reader, TM_START_LETTERS) > 0 &&
                  (tm_count_of(reader, "GEB.") > 0 || tm_count_of(reader, "FX") == 1);
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        bool edge = row == sheet->rows || row == tm_sheet_end(sheet) - 1;
        framed &=
            row == odd || (tm_row_indent(row) == tm_row_indent(&sheet->rows[odd == sheet->rows]) &&
                           !(edge && has_inner_blank(row)));
    }
    return sheet->count > 3 && odd->filled > 0 && (odd->count > usual || framed);
}

static bool check_lengths(tm_reader *reader, bool may_pad) {
    tm_sheet *sheet = &reader->sheet;
    int32_t usual = 0;
    int32_t votes = 0;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) { // Boyer-Moore voting
        usual = votes == 0 ? row->count : usual;
        votes += row->count == usual ? 1 : -1;
    }
    const tm_row *odd = NULL;
    int32_t odd_rows = 0;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        odd = row->count != usual && odd_rows++ == 0 ? row : odd;
    }
    sheet->cols = odd ? sheet->cols : usual;
    bool verbatim = reader->given->options.verbatim;
    if (!odd || (may_pad && (verbatim || odd_rows > 1 || !is_slip(reader, odd, usual)))) {
        return true;
    }
    tm_cell end = {(int32_t)(odd - sheet->rows), odd->count < usual ? odd->count : usual};
    return tm_fail(reader, tm_sheet_source(sheet, end).at,
                   "This row has %d cell%s, but another has %d. All rows must be as long.",
                   odd->count, odd->count == 1 ? "" : "s", usual);
}

static bool check_rows(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    return sheet->count >= TM_MIN_SIDE ||
           tm_fail(reader, sheet->count ? sheet->rows[0].source.at : NULL,
                   "%s A maze is at least 2 rows of 0 and 1, or of symbols such as # . S G.",
                   sheet->count ? "This is the only row." : "No rows were found.");
}

static bool square_up_lines(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool verbatim = reader->given->options.verbatim;
    tm_sheet_crop(sheet, tm_sheet_box(sheet));
    if (reader->format == TM_CHARACTERS && !verbatim && !close_up_uneven_cells(reader) &&
        !narrow(reader)) {
        return false;
    }
    bool open_blanks = blanks_are_cells(reader);
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        if (row->quoted) {
            continue;
        }
        // A line of blanks is a row only if it has just as many as the others.
        bool inner = verbatim && row > sheet->rows && row < tm_sheet_end(sheet) - 1;
        bool spare = row->filled == 0 && !(open_blanks && (inner || row->count == sheet->cols));
        row->kind = spare ? TM_DROPPED : TM_CELLS;
        row->count = row->filled > 0 || row->count > sheet->cols ? tm_row_reach(row) : row->count;
        if (!open_blanks && row->split == TM_BY_CHARACTER && sheet->spacing == 0) {
            tm_row_drop_left(row, tm_row_indent(row));
        }
    }
    tm_sheet_sweep(sheet);
    return check_rows(reader) && check_lengths(reader, open_blanks && !sheet->rows->quoted);
}

// A row of a drawing that has digits and spaces looks like numbers, until its fellows are seen.
static bool split_alike(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    bool drawn = false;
    bool numbers = false;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        drawn |= row->split == TM_BY_CHARACTER && row->filled > 1;
        numbers |= row->split == TM_BY_ITEM || row->split == '|';
    }
    bool fits = true;
    for (tm_row *row = sheet->rows; drawn && numbers && fits && row < tm_sheet_end(sheet); row++) {
        fits = tm_split_again(reader, row, TM_BY_CHARACTER);
    }
    return fits;
}

bool tm_square_up(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    if (!check_rows(reader) || !split_alike(reader)) {
        return false;
    }
    reader->census = tm_sheet_census(sheet, 0, sheet->count);
    if (reader->census.of[TM_UNREADABLE] > 0) {
        return tm_unexpected(
            reader, tm_sheet_find(sheet, TM_UNREADABLE),
            "is not a maze symbol. A cell is one character in UTF-8, a number or a short word.");
    }
    bool digits = tm_count_of(reader, "0") > 0 && tm_count_of(reader, "1") > 0;
    bool numeric = tm_is_numeric(&reader->alphabet, &reader->census) &&
                   (digits || !has_inner_blank(&sheet->rows[1]));
    if (reader->format != TM_MOVINGAI && tm_is_thin(reader)) {
        reader->format = TM_THIN_WALLS;
    } else if (reader->format != TM_MOVINGAI && tm_count_of(reader, "#.") == 0 &&
               (numeric || (digits && tm_count_of(reader, "%@FTHWX") == 0))) {
        reader->format = TM_MATRIX;
    }
    int32_t lead = 0;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        lead += row->filled == 0 ? 0 : 2 * tm_is_one_of(row->split, ",;\t") - 1;
    }
    if (lead < 0 || !blanks_are_cells(reader)) {
        return square_up_lines(reader);
    }
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        row->kind = row->filled == 0 && row->split == TM_BY_CHARACTER ? TM_DROPPED : TM_CELLS;
    }
    tm_sheet_sweep(sheet);
    return check_rows(reader) && tm_square_up_table(reader);
}
