// A spreadsheet whose floor is its empty fields. There a separator at the end of a line, or a line
// of nothing else, is cells rather than padding.
#include "reader.h"

// The rows and columns that hold anything, from `first` to `last` inclusive.
typedef struct {
    tm_cell first;
    tm_cell last;
} box;

// The tab comes last, since it may only indent or pad lines that have another separator.
static char find_separator(const tm_sheet *sheet) {
    for (const char *separator = ";,\t"; *separator; separator++) {
        for (int32_t i = 0; i < sheet->count; i++) {
            const tm_row *row = &sheet->rows[i];
            if (row->filled > 0 && row->split != TM_BY_ITEM && tm_holds(row->line, *separator)) {
                return *separator;
            }
        }
    }
    return 0;
}

// Adds a row again, this time with all the fields of its line.
static bool add_record(tm_reader *reader, const tm_row *row, char separator) {
    tm_span line = row->line;
    tm_trim(&line, separator == '\t' ? " " : " \t");
    if (row->filled == 0 && !tm_holds(line, separator)) {
        return true;
    }
    if (!tm_add_row(reader, line, separator)) {
        return false;
    }
    tm_row *record = &reader->sheet.rows[reader->sheet.count - 1];
    if (line.end[-1] == separator) {
        record->cells[record->count++] = TM_BLANK;
    }
    tm_row_drop_left(record, row->skipped);
    record->filled = row->filled;
    return true;
}

bool tm_split_as_table(tm_reader *reader) {
    tm_sheet lines = reader->sheet;
    char separator = find_separator(&lines);
    if (!separator) {
        return true;
    }
    tm_sheet *records = &reader->sheet;
    *records = (tm_sheet){.stride = 1, .separator = separator};
    bool fits = true;
    for (int32_t i = 0; fits && i < lines.count; i++) {
        fits = add_record(reader, &lines.rows[i], separator) &&
               (records->count == 0 || records->rows[records->count - 1].unknown == 0);
    }
    tm_sheet_clear(fits ? &lines : records);
    reader->sheet = fits ? *records : lines;
    return reader->status == TM_READ_OK;
}

static box filled_box(const tm_sheet *sheet) {
    box filled = {{-1, tm_sheet_indent(sheet)}, {0, 0}};
    for (int32_t i = 0; i < sheet->count; i++) {
        int32_t last_col = tm_row_reach(&sheet->rows[i]) - 1;
        if (last_col >= 0) {
            filled.first.row = filled.first.row < 0 ? i : filled.first.row;
            filled.last = (tm_cell){i, last_col > filled.last.col ? last_col : filled.last.col};
        }
    }
    return filled;
}

static bool faces_margin(const tm_sheet *sheet, box frame, tm_cell at) {
    return (at.row == frame.first.row && at.row > 0) || (at.col == frame.first.col && at.col > 0) ||
           (at.row == frame.last.row && at.row < sheet->count - 1) ||
           (at.col == frame.last.col && at.col < sheet->cols - 1);
}

// Whether the box's border is a wall with at most two doors. Counts those that lead to empty
// fields.
static bool is_frame(const tm_sheet *sheet, box frame, int32_t *ways_out) {
    int32_t across = frame.last.col - frame.first.col;
    if (across < 2 || frame.last.row - frame.first.row < 2) {
        return false;
    }
    tm_symbol wall = tm_row_symbol(&sheet->rows[frame.first.row], frame.first.col);
    int32_t doors = 0;
    for (tm_cell at = frame.first; at.row <= frame.last.row; at.row++) {
        int32_t step = at.row == frame.first.row || at.row == frame.last.row ? 1 : across;
        for (at.col = frame.first.col; at.col <= frame.last.col; at.col += step) {
            bool door = tm_row_symbol(&sheet->rows[at.row], at.col) != wall;
            doors += door;
            *ways_out += door && faces_margin(sheet, frame, at);
        }
    }
    return wall != TM_BLANK && doors <= 2;
}

static void crop(tm_sheet *sheet, box frame) {
    sheet->cols = frame.last.col - frame.first.col + 1;
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        row->dropped = i < frame.first.row || i > frame.last.row;
        tm_row_drop_left(row, frame.first.col);
        row->count = row->count < sheet->cols ? row->count : sheet->cols;
    }
    tm_sheet_sweep(sheet);
}

// Only lines of one width show that an empty row, or an empty last column, is meant.
static bool check_widths(tm_reader *reader, box filled) {
    const tm_sheet *sheet = &reader->sheet;
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        if (row->count < sheet->cols && (row->filled == 0 || filled.last.col < sheet->cols - 1)) {
            return tm_ambiguous(reader, row->line.end,
                                "This line has fewer fields than another, so empty fields could be "
                                "floor or padding. Give each line as many, or write . for floors.");
        }
    }
    return true;
}

// People leave an empty row between a maze and the other things in its spreadsheet.
static bool check_no_spacer(tm_reader *reader, const tm_row *edge, tm_span beyond) {
    bool labelled = edge->skipped > 0;
    return edge->filled > 0 || labelled || !tm_holds(beyond, reader->sheet.separator) ||
           tm_ambiguous(reader, edge->line.at,
                        "This empty row could be floor, or a space between the maze and other "
                        "text. Remove the row or the text, or write . for floors.");
}

bool tm_trim_table(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->cols = sheet->rows[i].count > sheet->cols ? sheet->rows[i].count : sheet->cols;
    }
    box filled = filled_box(sheet);
    const tm_row *top = &sheet->rows[0];
    const tm_row *bottom = &sheet->rows[sheet->count - 1];
    int32_t ways_out = 0;
    if (!is_frame(sheet, filled, &ways_out)) {
        return check_widths(reader, filled) &&
               check_no_spacer(reader, top, (tm_span){reader->text.at, top->line.at}) &&
               check_no_spacer(reader, bottom, (tm_span){bottom->line.end, reader->text.end});
    }
    crop(sheet, filled);
    return ways_out < 2 ||
           tm_ambiguous(reader, sheet->rows[0].line.at,
                        "The empty fields outside this wall could be a margin, or floor that leads "
                        "round it. Remove them, or write . for floors.");
}
