// Tells a maze's rows from the titles, comments and notes around them. A line in doubt is kept: as
// a row it is either right or an error, whereas a row lost as a title would go unnoticed.
#include "reader.h"

#include <limits.h>

// Sets of letters have a bit for each.
static uint32_t letter_bit(int letter) {
    return 1U << (tm_upper(letter) - 'A');
}

static bool is_within(uint32_t letters, const char *alphabet) {
    for (; *alphabet; alphabet++) {
        letters &= ~letter_bit(*alphabet);
    }
    return letters == 0;
}

// Whether a run of these letters is a word, rather than cells such as SFFH or XAXB.
static bool is_word(uint32_t letters) {
    int distinct = __builtin_popcount(letters);
    if (distinct < 2 || !is_within(letters, TM_LETTERS)) {
        return distinct >= 2;
    }
    bool walled_by_x = (letters & letter_bit('X')) && is_within(letters, "XSAPGEBF");
    return distinct > 2 && !walled_by_x && !is_within(letters, "SFHG");
}

static bool has_word(tm_span text) {
    while (text.at < text.end) {
        uint32_t letters = 0;
        for (; tm_is_letter(tm_peek(text, 0)); text.at++) {
            letters |= letter_bit(*text.at);
        }
        if (letters && is_word(letters)) {
            return true;
        }
        text.at += text.at < text.end;
    }
    return false;
}

// An underline, or the line under the head of a Markdown table.
static bool is_rule(tm_span text) {
    tm_span rest = text;
    tm_skip(&rest, " -|:");
    return rest.at == rest.end && tm_holds(text, '-');
}

static bool begins_with(const tm_row *row, const char *prefix) {
    tm_span text = row->source;
    tm_skip(&text, " \t");
    return tm_take(&text, prefix);
}

static bool is_prose(const tm_sheet *sheet, int32_t i) {
    const tm_row *row = &sheet->rows[i];
    bool fog = tm_holds(row->source, '?');
    if ((row->unknown * 2 > row->filled && !fog) || is_rule(row->source)) {
        return true;
    }
    if (row->filled == 1 && begins_with(row, "#")) { // an empty line within a comment
        return i > 0 && row[-1].prose && begins_with(&row[-1], "#");
    }
    return (row->unknown > 0 || row->split == TM_BY_CHARACTER) && has_word(row->source);
}

static bool is_sure_row(const tm_row *row) {
    return !row->prose && !row->dropped && row->filled > 0;
}

static tm_census census_of_sure_rows(const tm_sheet *sheet) {
    tm_census census = {{0}};
    for (int32_t i = 0; i < sheet->count; i++) {
        if (is_sure_row(&sheet->rows[i])) {
            tm_census_add(&census, &sheet->rows[i]);
        }
    }
    return census;
}

// Whether most of `width` cells, from `from` on, are walls and floors that the maze uses.
static bool is_mostly_terrain(const tm_row *row, int32_t from, int32_t width,
                              const tm_census *maze) {
    int32_t lead = 0;
    for (int32_t col = from; col < from + width; col++) {
        tm_symbol symbol = row->cells[col];
        bool terrain = maze->of[symbol] > 0 && !tm_is_one_of(symbol, "?SAPGEB");
        lead += symbol == TM_BLANK ? 0 : terrain * 2 - 1;
    }
    return lead > 0;
}

// Whether the line is numbers, if not ones that a maze may have: `-1 -1 -1` or `0.5,0.5`.
static bool is_numbers(tm_span text) {
    return tm_holds_any(text, TM_DIGITS) && tm_skip(&text, TM_DIGITS "+-eE.,; \t") &&
           text.at == text.end;
}

// Whether a line of prose next to a row is more likely a row too: one that happens to spell
// something, or that has a typing mistake or a note.
static bool passes_for_row(const tm_row *line, const tm_row *row, const tm_census *maze) {
    int32_t width = tm_row_reach(row);
    int32_t reach = tm_row_reach(line);
    if (reach < width) {
        return false;
    }
    tm_census both = *maze;
    tm_census_add(&both, line);
    bool same_shape = reach == width && line->split == row->split;
    return (same_shape && (tm_could_be_one_maze(&both) || is_numbers(line->source))) ||
           is_mostly_terrain(line, 0, width, maze) ||
           is_mostly_terrain(line, reach - width, width, maze);
}

// Whether the line is written almost wholly in the bytes of a row. This holds even if a stray comma
// or quote has made nonsense of its cells.
static bool is_garbled_row(const tm_row *line, const tm_row *row) {
    bool used[UCHAR_MAX + 1] = {false};
    for (const char *at = row->source.at; at < row->source.end; at++) {
        used[(unsigned char)*at] = true;
    }
    ptrdiff_t lead = 0;
    for (const char *at = line->source.at; at < line->source.end; at++) {
        if (*at != ' ' && *at != '"') {
            lead += used[(unsigned char)*at] ? 1 : -3;
        }
    }
    return lead > 0 && tm_span_size(line->source) * 2 > tm_span_size(row->source);
}

// Next to a spreadsheet's row, an empty one may be floor.
static bool is_empty_record(const tm_row *line, const tm_row *row) {
    bool in_fields = row->split != TM_BY_CHARACTER || row->filled == 1;
    return in_fields && line->filled == 0 && tm_holds_any(line->source, ",;\t");
}

// The last line to keep, going by `step` from the outermost sure row.
static int32_t extend(const tm_sheet *sheet, int32_t edge, int32_t step, const tm_census *maze) {
    const tm_row *row = &sheet->rows[edge];
    for (int32_t next = edge + step; next >= 0 && next < sheet->count; next += step) {
        const tm_row *line = &sheet->rows[next];
        bool touches =
            !sheet->rows[step > 0 ? next : edge].after_gap && sheet->rows[edge].filled > 0;
        bool kept = is_empty_record(line, row) ||
                    (touches && (line->filled == 0 || passes_for_row(line, row, maze)));
        if (!kept && (line->dropped || !is_garbled_row(line, row))) {
            break;
        }
        edge = next;
    }
    return edge;
}

static void drop_surroundings(tm_sheet *sheet, const tm_census *maze) {
    int32_t first = 0;
    int32_t last = sheet->count - 1;
    while (first <= last && !is_sure_row(&sheet->rows[first])) {
        first++;
    }
    while (first <= last && !is_sure_row(&sheet->rows[last])) {
        last--;
    }
    if (first > last) {
        return; // with no maze in sight, the first odd symbol makes the best error
    }
    first = extend(sheet, first, -1, maze);
    last = extend(sheet, last, 1, maze);
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->rows[i].dropped |= i < first || i > last;
    }
}

// Among numbers a line of letters is a heading, such as `A,B,C`. Two letters may be the ends.
static bool is_lettered(const tm_row *row) {
    tm_span text = row->source;
    tm_skip(&text, " \t,;\"");
    return tm_is_letter(tm_peek(text, 0)) && row->filled != 2 && !tm_holds_any(text, TM_DIGITS);
}

// A spreadsheet's error value in the first cell does not make a row a comment.
static bool is_comment(const tm_row *row) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#NAME?", "#NULL!",
                                         "#NUM!", "#REF!",   "#VALUE!"};
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (begins_with(row, errors[i])) {
            return false;
        }
    }
    return begins_with(row, "#") || begins_with(row, "%");
}

static void sift_numbers(tm_sheet *sheet) {
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_row *row = &sheet->rows[i];
        row->prose |= is_lettered(row);
        // In a drawing these would be walls, or open cells.
        row->dropped |= is_comment(row) || row->filled == 0 || is_rule(row->source);
    }
}

// Text with a grid above and below it would otherwise be reported by its first odd letter.
static bool check_no_inner_title(tm_reader *reader, const tm_census *maze) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t i = 0;
    while (i < sheet->count && sheet->rows[i].unknown == 0) {
        i++;
    }
    if (i < TM_MIN_SIDE || i >= sheet->count - TM_MIN_SIDE) {
        return true;
    }
    const tm_row *line = &sheet->rows[i];
    const tm_row *row = &sheet->rows[line[-1].filled > 0 ? i - 1 : 0];
    return !line->prose || passes_for_row(line, row, maze) || is_garbled_row(line, row) ||
           tm_invalid(reader, line->line.at,
                      "This text lies between rows, like the title of a second grid. Send one maze "
                      "at a time, or remove the text.");
}

bool tm_drop_prose(tm_reader *reader) {
    tm_sheet *sheet = &reader->sheet;
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->rows[i].prose = is_prose(sheet, i);
        sheet->rows[i].dropped = begins_with(&sheet->rows[i], "//");
    }
    tm_census maze = census_of_sure_rows(sheet);
    if (tm_census_is_numeric(&maze)) {
        sift_numbers(sheet);
        maze = census_of_sure_rows(sheet);
    } else { // a drawing's digits are its size line, and say nothing of its symbols
        memset(&maze.of['0'], 0, strlen(TM_DIGITS) * sizeof *maze.of);
    }
    drop_surroundings(sheet, &maze);
    tm_sheet_sweep(sheet);
    return check_no_inner_title(reader, &maze);
}
