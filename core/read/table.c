// A spreadsheet whose floor is its empty fields. Those at its edges may be cells, or only padding.
#include "reader.h"

// If the box has an outer wall with at most two doors, gives how many of those lead into empty
// fields, and otherwise -1.
static int32_t count_ways_out(const tm_sheet *sheet, tm_box box) {
    tm_symbol wall = tm_row_symbol(&sheet->rows[box.first.row], box.first.col);
    int32_t across = box.last.col - box.first.col;
    if (across < 2 || box.last.row - box.first.row < 2 || wall == TM_BLANK) {
        return -1;
    }
    int32_t doors = 0;
    int32_t ways_out = 0;
    for (tm_cell at = box.first; at.row <= box.last.row; at.row++) {
        int32_t step = at.row == box.first.row || at.row == box.last.row ? 1 : across;
        for (at.col = box.first.col; at.col <= box.last.col; at.col += step) {
            bool door = tm_row_symbol(&sheet->rows[at.row], at.col) != wall;
            bool on_edge = at.row % (sheet->count - 1) == 0 || at.col % (sheet->cols - 1) == 0;
            doors += door;
            ways_out += door && !on_edge;
        }
    }
    return doors <= 2 ? ways_out : -1;
}

static bool ask(tm_reader *reader, const char *at, const char *doubt) {
    tm_offer(reader, "every empty field is floor")->options.verbatim = true;
    return tm_fail(reader, at, "%s Add verbatim=true if they are floor, or remove them.", doubt);
}

// With no outer wall, only lines of one width, and no other text, show that empty fields are meant.
static bool check_padding(tm_reader *reader, tm_box box) {
    const tm_sheet *sheet = &reader->sheet;
    tm_span above = {reader->chosen.at, sheet->rows->source.at};
    tm_span below = {tm_sheet_end(sheet)[-1].source.end, reader->chosen.end};
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        if (row->count < sheet->cols && (row->filled == 0 || box.last.col < sheet->cols - 1)) {
            return ask(reader, row->source.end,
                       "This line has fewer fields than another, so empty fields could be floor or "
                       "padding.");
        }
        if (row->skipped == 0 && ((i < box.first.row && tm_holds(above, row->split)) ||
                                  (i > box.last.row && tm_holds(below, row->split)))) {
            tm_offer_rows(reader, box.first.row, box.last.row);
            return ask(reader, row->source.at,
                       "This empty row's fields could be floor, or a space between the maze and "
                       "other text.");
        }
    }
    return true;
}

bool tm_square_up_table(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        sheet->cols = tm_max(row->count, sheet->cols);
    }
    tm_box box = tm_sheet_box(sheet);
    int32_t ways_out = count_ways_out(sheet, box);
    if (reader->given->options.verbatim || ways_out < 0) {
        return reader->given->options.verbatim || check_padding(reader, box);
    }
    tm_sheet_crop(sheet, box);
    tm_sheet_keep(sheet, box.first.row, box.last.row - box.first.row + 1);
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        row->count = tm_min(row->count, sheet->cols);
    }
    return ways_out < 2 || ask(reader, sheet->rows->source.at,
                               "The empty fields outside this wall could be a margin, or floor "
                               "that leads round it.");
}
