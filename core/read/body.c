// Tells a maze's rows from the titles, notes and numbers around them. A line in doubt is kept or
// asked about: as a row it is either right or an error, but a row lost as a title goes unnoticed.
#include "reader.h"

// Of the first `width` cells, the percentage of those filled that are in other rows or the legend.
static int32_t likeness(const tm_reader *reader, const tm_row *row, int32_t width) {
    int32_t own[TM_SYMBOL_COUNT];
    tm_count_symbols(own, row, 1);
    int32_t shared = 0;
    int32_t filled = 0;
    for (int32_t col = 0; col < width && col < row->count; col++) {
        tm_symbol symbol = row->cells[col];
        bool known = reader->count[symbol] - own[symbol] > (row->kind != TM_CELLS);
        filled += symbol != TM_BLANK;
        shared += symbol != TM_BLANK && (known || tm_has_role(reader, symbol));
    }
    return filled > 0 ? shared * 100 / filled : 0;
}

// A few small numbers, such as a size or a place. notes.c makes sense of them.
static bool is_header(const tm_reader *reader, const tm_row *row, const tm_row *usual) {
    const char *at = tm_strip(row->source, " \t", "").at;
    int32_t numbers[8];
    bool is_number = isdigit((tm_symbol)*at) && !tm_after(at, "000");
    int count = is_number ? tm_take_numbers(&at, " \t,;xX*", numbers, 8) : 0;
    // A table's heading counts the columns, and its last rows may hold only their numbers.
    bool is_label = count > 2 ? count + 1 >= usual->filled && numbers[1] == numbers[0] + 1
                              : row > usual && row->filled == 1 && row->count > 2;
    bool foreign = likeness(reader, row, row->count) < 100;
    bool alike = reader->sheet.split || count == 1 ? !foreign || tm_is_numeric(reader)
                                                   : !foreign && !tm_holds(row->source, ",");
    return at >= row->source.end && row->filled <= 4 * count && (count <= 2 || foreign) &&
           !is_label && !(alike && tm_row_reach(row) == tm_row_reach(usual));
}

static bool is_row(const tm_reader *reader, const tm_row *row, const tm_row *usual, bool at_edge) {
    int32_t width = tm_row_reach(usual);
    int32_t excess = tm_row_reach(row) - width;
    int32_t share = likeness(reader, row, row->kind == TM_PROSE ? width : row->count);
    if (row->kind == TM_RULE) {
        bool has_gaps = !reader->count['+'] && tm_holds(row->source, " "); // where posts would be
        return (!at_edge || abs(excess) <= 3 || has_gaps) && (reader->count['|'] || share > 0);
    }
    if (row->kind == TM_PROSE) { // it may spell something by chance, or have a slip or a note in it
        return tm_split_of(row->source) == reader->sheet.split &&
               (excess == 0 ? share >= 25 : excess > 0 && width > 3 && share > 75);
    }
    // Among numbers, letters may head the columns or spell out a route.
    bool lettered = row->filled > 2 && !tm_holds(row->source, TM_DIGITS) && tm_is_numeric(reader);
    bool is_route = excess && tm_is_made_of(row->source, "NESW") && tm_is_numeric(reader);
    bool marks = tm_holds(row->source, "#") || tm_is_made_of(row->source, TM_MARKS "%@._ \t,;\"");
    marks |= row->filled == 1 && reader->count[TM_BLANK] > reader->sheet.count; // alone on a floor
    bool stranger = is_route || (share == 0 && (lettered || (excess && !marks)));
    bool header = (at_edge || share < 100) && is_header(reader, row, usual);
    return row->filled > 0 && !header && !(at_edge && stranger);
}

// Goes in from one end to the first row, and then back over the lines of blanks, which may be rows.
static tm_row *find_edge(tm_reader *reader, const tm_row *usual, tm_row *end, const tm_row *far) {
    int step = far > end ? 1 : -1;
    for (tm_row *at = end; at != far && !is_row(reader, at, usual, true); at += step) {
        end = at->filled > 0 ? at + step : end;
    }
    return end;
}

void tm_find_body(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    const tm_row *usual = tm_usual_row(sheet);
    if (!usual || reader->options.first_line) {
        return;
    }
    tm_row *first = find_edge(reader, usual, sheet->rows, tm_sheet_end(sheet) - 1);
    tm_row *last = find_edge(reader, usual, tm_sheet_end(sheet) - 1, first);
    for (tm_row *row = first; row <= last; row++) {
        bool plain = row->filled == 0 || (row->kind == TM_CELLS && row->count == usual->count);
        row->kind = plain || is_row(reader, row, usual, false) ? TM_CELLS : TM_DROPPED;
        reader->has_prose |= row->kind == TM_DROPPED;
    }
    bool sized = first > sheet->rows && strtol(first[-1].source.at, NULL, 10) == last - first + 1;
    reader->may_be_two_grids = !reader->options.verbatim && (!sized || reader->has_prose);
    *sheet = (tm_sheet){.rows = first, .count = (int32_t)(last - first + 1), .split = sheet->split};
    tm_sheet_sweep(sheet);
}
