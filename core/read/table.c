// A spreadsheet whose floor is its empty fields. Those at its edges may be cells, or only padding.
#include "reader.h"

// If the box has an outer wall with at most two doors, gives how many of those lead into empty
// fields, and otherwise -1.
static int32_t count_ways_out(const tm_sheet *sheet, tm_box box) {
    tm_symbol wall = tm_row_symbol(&sheet->rows[box.first.row], box.first.col);
    int32_t doors = 0;
    int32_t ways_out = 0;
    for (tm_cell at = box.first; at.row <= box.last.row; at = tm_along_border(box, at)) {
        bool door = tm_row_symbol(&sheet->rows[at.row], at.col) != wall;
        doors += door;
        ways_out += door && at.row % (sheet->count - 1) > 0 && at.col % (sheet->cols - 1) > 0;
    }
    bool has_inside = box.last.col - box.first.col > 1 && box.last.row - box.first.row > 1;
    return has_inside && wall != TM_BLANK && doors <= 2 ? ways_out : -1;
}

static bool ask(tm_reader *reader, const char *at, const char *other) {
    tm_offer(reader, "every empty field is floor")->options.verbatim = true;
    return tm_fail(reader, at, "Empty fields could be floor or %s. Try verbatim=true.", other);
}

bool tm_square_up_table(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    sheet->cols = TM_MIN_SIDE;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        sheet->cols = tm_max(row->count, sheet->cols);
    }
    tm_box box = tm_sheet_box(sheet);
    int32_t ways_out = count_ways_out(sheet, box);
    if (ways_out >= 0 && !reader->options.verbatim) {
        tm_sheet_crop(sheet, box);
        sheet->rows += box.first.row;
        sheet->count = box.last.row - box.first.row + 1;
        return ways_out < 2 || ask(reader, sheet->rows->source.at, "a margin round the wall");
    }
    // With no outer wall, only lines of one width, and no other text, show that they are meant.
    const tm_span beyond[] = {{reader->chosen.at, sheet->rows->source.at},
                              {tm_sheet_end(sheet)[-1].source.end, reader->chosen.end}};
    for (int32_t i = 0; i < sheet->count && !reader->options.verbatim; i++) {
        const tm_row *row = &sheet->rows[i];
        if (row->count < sheet->cols && (row->filled == 0 || box.last.col < sheet->cols - 1)) {
            return ask(reader, row->source.end, "padding, as another line has more");
        }
        bool outermost = !row->filled && !row->skipped && (i == 0 || i == sheet->count - 1);
        if (outermost && memchr(beyond[i > 0].at, sheet->split, tm_span_size(beyond[i > 0]))) {
            tm_offer_lines(reader, sheet->rows[box.first.row].line, sheet->rows[box.last.row].line);
            return ask(reader, row->source.at, "a space between the maze and other text");
        }
    }
    return true;
}
