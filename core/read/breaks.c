// Tells two grids, one below the other, from one grid with blank lines in it.
#include "reader.h"

static tm_span text_above(const tm_row *row) {
    return (tm_span){row[-1].line.end, row->line.at};
}

static int32_t lines_above(const tm_row *row) {
    int32_t lines = 0;
    for (tm_span text = text_above(row); text.at < text.end; lines++) {
        tm_take_line(&text);
    }
    return lines;
}

static int32_t line_spacing(const tm_sheet *sheet) {
    int32_t least = INT32_MAX;
    for (int32_t i = 1; i < sheet->count; i++) {
        int32_t lines = lines_above(&sheet->rows[i]);
        least = lines < least ? lines : least;
    }
    return least;
}

// The rows from `first` up to the next break, which is a gap wider than the spacing.
static int32_t block_height(const tm_sheet *sheet, int32_t first, int32_t spacing) {
    int32_t end = first + 1;
    while (end < sheet->count && lines_above(&sheet->rows[end]) == spacing) {
        end++;
    }
    return end - first;
}

static bool has_title(const tm_row *row) {
    tm_span text = text_above(row);
    tm_skip(&text, " \t,;" TM_LINE_BREAKS);
    return text.at < text.end;
}

// A wall from side to side, with at most one door. Any short row could pass for one.
static bool is_outer_wall(const tm_reader *reader, const tm_row *row) {
    int32_t walls = 0;
    for (int32_t col = 0; col < row->count; col++) {
        walls += reader->roles[row->cells[col]] == TM_ROLE_WALL;
    }
    return walls > 2 && walls >= reader->sheet.cols - 1;
}

static bool begins_a_grid(const tm_reader *reader, const tm_row *row, int32_t above,
                          int32_t below) {
    return above >= TM_MIN_SIDE && below >= TM_MIN_SIDE &&
           (above == below || has_title(row) ||
            (is_outer_wall(reader, row - 1) && is_outer_wall(reader, row)));
}

// Brackets, a size or a sole start show that the rows belong together.
static bool is_surely_one(const tm_reader *reader) {
    tm_symbol start = tm_symbol_with(reader, TM_ROLE_START);
    return reader->in_array || reader->stated.at || reader->census.of[start] == 1;
}

bool tm_check_one_grid(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (is_surely_one(reader)) {
        return true;
    }
    int32_t spacing = line_spacing(sheet);
    for (int32_t first = 0, above = 0; first < sheet->count; first += above) {
        int32_t below = block_height(sheet, first, spacing);
        if (begins_a_grid(reader, &sheet->rows[first], above, below)) {
            return tm_ambiguous(reader, sheet->rows[first].line.at,
                                "A second grid seems to begin here. Send one maze at a time or, if "
                                "this is one maze, remove the break above this line.");
        }
        above = below;
    }
    return true;
}
