// Narrows a drawing that spends more than one character on a cell, to look square.
#include "reader.h"

#define END_MARKS "SAPGEBF"

// The first column of a row that is filled though it is between those `stride` apart, or else 0.
static int32_t find_unspaced(const tm_row *row, int32_t stride) {
    for (int32_t col = 1; col < row->count; col++) {
        if (col % stride != 0 && row->cells[col] != TM_BLANK) {
            return col;
        }
    }
    return 0;
}

// How far apart a row's cells are, as in `# . #`, or 0 if it does not tell. Where the floor has no
// mark the blanks could be corridors, so there only a long wall tells.
static int32_t row_spacing(const tm_reader *reader, const tm_row *row) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t stride = 0;
    for (int32_t col = 0; col < row->count; col++) {
        stride = row->cells[col] == TM_BLANK ? stride : tm_common_divisor(col, stride);
    }
    bool long_wall = sheet->count > 2 && sheet->cols >= 7 && row->filled >= sheet->cols / 2;
    bool telling = long_wall || tm_census_marks_floor(&reader->census);
    return row->split == TM_BY_CHARACTER && (telling || stride == 1) ? stride : 0;
}

// That of the top row or, since a slip there would hide the spacing, of the bottom row.
static int32_t spacing(const tm_reader *reader) {
    const tm_row *top = reader->sheet.rows;
    const tm_row *bottom = top + reader->sheet.count - 1;
    while (top < bottom && top->filled == 0) {
        top++;
    }
    int32_t stride = row_spacing(reader, top);
    return stride == 1 ? row_spacing(reader, bottom) : stride;
}

// The symbol that two characters draw together, as in `██`, `SS` and `S `, or else TM_UNKNOWN.
static tm_symbol pair_symbol(const tm_row *row, int32_t col) {
    tm_symbol left = tm_row_symbol(row, col);
    tm_symbol right = tm_row_symbol(row, col + 1);
    if (left == right || (right == TM_BLANK && tm_is_one_of(left, END_MARKS))) {
        return left;
    }
    return left == TM_BLANK && tm_is_one_of(right, END_MARKS) ? right : TM_UNKNOWN;
}

// Every cell is drawn twice, so that it looks square. A few `##` may pair up by chance, so those
// count only in a maze with a wall down its side.
static bool is_doubled(const tm_sheet *sheet, const tm_census *census) {
    int32_t side_walls = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        for (int32_t col = 0; col < row->count; col += 2) {
            if (pair_symbol(row, col) == TM_UNKNOWN || row->split != TM_BY_CHARACTER) {
                return false;
            }
        }
        side_walls += tm_row_symbol(row, 0) == '#';
    }
    bool framed = census->of['.'] == 0 && side_walls > 2 && side_walls >= sheet->count - 2;
    return sheet->cols > 2 * TM_MIN_SIDE && (framed || tm_census_total(census, TM_BLOCKS) > 4);
}

static void keep_every(tm_sheet *sheet, int32_t stride, bool doubled) {
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        for (int32_t col = 0; col < row->count; col += stride) {
            row->cells[col / stride] = doubled ? pair_symbol(row, col) : row->cells[col];
        }
        row->count = (row->count + stride - 1) / stride;
    }
    sheet->cols = (sheet->cols + stride - 1) / stride;
    sheet->stride = stride;
}

// If only a few rows break the spacing, they are faulty: the rest are not full of corridors.
static bool close_up_spaces(tm_reader *reader, int32_t stride) {
    tm_sheet *sheet = &reader->sheet;
    tm_cell first = {0, 0};
    int32_t unspaced = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        int32_t col = find_unspaced(&sheet->rows[i], stride);
        if (col > 0 && unspaced++ == 0) {
            first = (tm_cell){i, col};
        }
    }
    if (unspaced == 0) {
        keep_every(sheet, stride, false);
    }
    int32_t few = (sheet->count - 1) / (tm_census_marks_floor(&reader->census) ? 2 : 5);
    return unspaced == 0 || unspaced > few ||
           tm_unexpected(reader, tm_sheet_source(sheet, first),
                         "is out of line with the spaced cells of the other rows.");
}

bool tm_narrow(tm_reader *reader) {
    int32_t stride = spacing(reader);
    if (stride > 1) {
        return close_up_spaces(reader, stride);
    }
    if (is_doubled(&reader->sheet, &reader->census)) {
        keep_every(&reader->sheet, 2, true);
    }
    return true;
}
