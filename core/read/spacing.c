// Closes up cells that are drawn wide: spaced out, as in `# . #`, or doubled, as in `██  ██`.
#include "reader.h"

// Each cell is a symbol twice, or a letter and a blank. A few `##` may pair up by chance, so those
// count only in a maze with a wall down its side.
static bool is_doubled(const tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t side_walls = 0;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        for (int32_t col = 0; col < row->count; col += 2) {
            tm_symbol high = tm_max(row->cells[col], tm_row_symbol(row, col + 1));
            tm_symbol low = tm_min(row->cells[col], tm_row_symbol(row, col + 1));
            if (low != high && !(low == TM_BLANK && tm_is_kind(reader, high, "SAPGEBF"))) {
                return false;
            }
        }
        side_walls += tm_row_symbol(row, 0) == '#';
    }
    bool framed = tm_count_of(reader, ".") == 0 && side_walls > 2 && side_walls >= sheet->count - 2;
    return sheet->cols > 4 && (framed || tm_count_of(reader, "#") - reader->count['#'] > 4);
}

bool tm_close_up_cells(tm_reader *reader, bool floor_is_marked) {
    tm_sheet *sheet = &reader->sheet;
    const tm_row *top = sheet->rows + (sheet->rows->filled == 0);
    const tm_row *odd = NULL; // the first row that keeps no stride
    int32_t odd_rows = 0;
    int32_t stride = 0;
    bool apart = floor_is_marked && top->filled > 1; // with any spacing, and as many in each row
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        int32_t own = 0;
        apart &= row->filled == top->filled || (row->filled == 0 && !row->quoted);
        for (int32_t col = 1; col < row->count && (apart || own != 1); col++) {
            own = tm_common_divisor(own, col * (row->cells[col] != TM_BLANK));
            apart &= row->cells[col] == TM_BLANK || row->cells[col - 1] == TM_BLANK;
        }
        odd = own == 1 && odd_rows++ == 0 ? row : odd;
        stride = own == 1 ? stride : tm_common_divisor(own, stride);
    }
    if (apart) {
        tm_split_rows(sheet, &reader->alphabet, ' ');
        return true;
    }
    // Where the floor has no mark the blanks could be corridors, so there only a long wall tells.
    bool spaced = stride > 1 && top->filled > 1 && top->filled * stride >= sheet->cols - 1 &&
                  (floor_is_marked || (stride == 2 && sheet->count > 2 && sheet->cols >= 7));
    if (spaced && odd && odd_rows <= (sheet->count - 1) / (floor_is_marked ? 2 : 5)) {
        return tm_fail(reader, odd->source.at, "This row is out of line with the others' spacing.");
    }
    stride = spaced && !odd ? stride : 1 + is_doubled(reader);
    for (tm_row *row = sheet->rows; stride > 1 && row < tm_sheet_end(sheet); row++) {
        for (int32_t col = 0; col < row->count; col += stride) { // a blank is the lowest symbol
            row->cells[col / stride] = tm_max(row->cells[col], tm_row_symbol(row, col + 1));
        }
        row->count = (row->count + stride - 1) / stride;
    }
    sheet->spacing = stride - 1;
    sheet->cols = (sheet->cols + stride - 1) / stride;
    return true;
}
