// Tells a maze's rows from the titles, notes and numbers around them. A line in doubt is kept or
// asked about: as a row it is either right or an error, but a row lost as a title goes unnoticed.
#include "reader.h"

enum { MAX_HEADER_LENGTH = 24, MAX_HEADER_DIGITS = 4 };
#define OWN_LETTERS "SAPGEBFHXKDCOx"
#define MARKS "SAPGEBFXTWHsapgebfx"

typedef struct {
    tm_reader *reader;
    tm_row *rows;
    int32_t count;
    bool drawn[TM_SYMBOL_COUNT]; // in the legend, or three in a row somewhere, as no word has it
    tm_census census;            // of the lines that are surely cells
    const tm_row *model;         // the last of them that has the usual width
    bool numeric;
} body;

static bool is_letter(uint32_t character) {
    return (character < 0x80 && tm_is_letter((int)character)) ||
           (character >= 0xC0 && character < 0x2000 && character != 0xD7) ||
           (character > 0x3040 && character < 0xD800) || character == TM_BAD_CHARACTER;
}

static bool is_among(uint32_t character, const char *set) {
    return character < 0x80 && tm_is_one_of((int)character, set);
}

// A word has different letters side by side. The capitals of this project's own boards make none,
// and neither do two letters that mark ends or walls.
static bool has_word(body *in, tm_span text) {
    uint32_t previous = 0;
    int32_t run = 0;
    bool mixed = false;
    while (text.at < text.end) {
        const char *at = text.at;
        while (at < text.end && (unsigned char)*at < 'A') {
            at++;
        }
        run = at > text.at ? 0 : run;
        text.at = at;
        uint32_t next = at < text.end ? tm_take_character(&text) : 0;
        bool counts = is_letter(next) &&
                      !in->drawn[tm_symbol_of(&in->reader->alphabet, (tm_span){at, text.at})];
        run = counts ? run + 1 : 0;
        mixed = run > 1 && (mixed || (previous != next && !(is_among(previous, OWN_LETTERS) &&
                                                            is_among(next, OWN_LETTERS))));
        bool is_ideograph = counts && next > 0x3040 && next != TM_BAD_CHARACTER;
        if (is_ideograph ||
            (mixed && (run > 2 || !is_among(previous, MARKS) || !is_among(next, MARKS)))) {
            return true;
        }
        previous = next;
    }
    return false;
}

// An underline, or the line under the head of a Markdown table.
static bool is_rule(const tm_row *row) {
    return row->filled > 0 && tm_is_made_of(row->source, " \t-=~|:") &&
           tm_holds_any(row->source, "-=~");
}

static void sort_lines(body *in) {
    for (int symbol = 0; symbol < TM_UNREADABLE; symbol++) {
        in->drawn[symbol] = in->reader->roles.of[symbol] != TM_NO_ROLE;
    }
    for (const tm_row *row = in->rows; row < in->rows + in->count; row++) {
        for (int32_t col = 2; row->split == TM_BY_CHARACTER && col < row->count; col++) {
            const tm_symbol *cell = &row->cells[col];
            in->drawn[*cell] |= (cell[-1] == *cell) & (cell[-2] == *cell);
        }
    }
    in->drawn[TM_UNREADABLE] = false;
    for (tm_row *row = in->rows; row < in->rows + in->count; row++) {
        bool within_comment = row > in->rows && row[-1].kind == TM_PROSE && row->filled == 1 &&
                              row->count == 1 && row[-1].line + 2 >= row->line &&
                              tm_begins_with(row[-1].source, "#") &&
                              tm_begins_with(row->source, "#");
        int32_t drawn = 0; // a line of nothing else is not worth spelling out
        while (row->split == TM_BY_CHARACTER && drawn < row->count &&
               (in->drawn[row->cells[drawn]] || row->cells[drawn] < 'A')) {
            drawn++;
        }
        bool prose =
            within_comment || is_rule(row) || (drawn < row->count && has_word(in, row->source));
        row->kind = prose ? TM_PROSE : TM_CELLS;
        row->kind = tm_begins_with(row->source, "// ") ? TM_COMMENT : row->kind;
    }
}

// By Boyer-Moore voting, in which a longer line has more say.
static void find_model(body *in) {
    int32_t votes = 0;
    for (const tm_row *row = in->rows; row < in->rows + in->count; row++) {
        if (tm_is_row(row)) {
            bool agrees = in->model && tm_row_reach(in->model) == tm_row_reach(row);
            votes += agrees ? row->filled : -row->filled;
            in->model = votes < 0 || agrees ? row : in->model;
            votes = abs(votes);
        }
    }
}

// Of the first `width` cells, the percentage of those filled that the other rows are made of.
static int32_t likeness(const body *in, const tm_row *row, int32_t width) {
    tm_census own = {{0}};
    tm_census_add(&own, row->cells, row->kind == TM_CELLS ? (size_t)row->count : 0);
    int32_t shared = 0;
    int32_t filled = 0;
    for (int32_t col = 0; col < width && col < row->count; col++) {
        tm_symbol symbol = row->cells[col];
        bool terrain = in->census.of[symbol] - own.of[symbol] > (row->kind != TM_CELLS);
        filled += symbol != TM_BLANK;
        shared += symbol != TM_BLANK && terrain;
    }
    return filled > 0 ? shared * 100 / filled : 0;
}

// A row that happens to spell something, or has a typing mistake or a note in it.
static bool passes_for_row(const body *in, const tm_row *line) {
    int32_t width = tm_row_reach(in->model);
    if (is_rule(line)) {
        return !in->numeric && (in->census.of['|'] > 0 || likeness(in, line, width) > 0 ||
                                tm_holds(line->source, '|'));
    }
    bool same_shape = tm_row_reach(line) == width && line->split == in->model->split;
    return same_shape ? likeness(in, line, width) >= 25
                      : width > 3 && tm_row_reach(line) > width && likeness(in, line, width) > 75;
}

// Among numbers, # and % open comments, unless they are cells as well.
static void sort_again(body *in) {
    bool changed = false;
    bool comments = in->numeric;
    for (const tm_row *row = in->rows; row < in->rows + in->count; row++) {
        tm_span inner = tm_stripped(row->source, "#% \t");
        comments &= !tm_is_row(row) || !tm_holds(inner, '#');
    }
    for (tm_row *row = in->rows; row < in->rows + in->count; row++) {
        tm_span text = tm_stripped(row->source, " \t");
        bool opens = comments && tm_skip(&text, "#%") && (text.at == text.end || *text.at == ' ');
        if (opens || (in->numeric && (is_rule(row) || row->filled == 0))) {
            changed |= tm_is_row(row);
            row->kind = TM_COMMENT;
        } else if (row->kind == TM_PROSE && passes_for_row(in, row)) {
            changed = true;
            row->kind = TM_CELLS;
        }
    }
    in->census = changed ? tm_sheet_census(&in->reader->sheet, 0, in->count) : in->census;
}

// A few small numbers, such as a size or a place. notes.c makes sense of them.
static bool is_header(const body *in, const tm_row *row) {
    tm_span text = tm_stripped(row->source, " \t,;");
    if (!tm_is_digit(tm_peek(text, 0)) || tm_span_size(text) > MAX_HEADER_LENGTH) {
        return false;
    }
    int32_t numbers = 0;
    for (const char *from = text.at; tm_skip(&text, TM_DIGITS); from = text.at, numbers++) {
        if (text.at - from > MAX_HEADER_DIGITS) {
            return false;
        }
        tm_skip(&text, " \t,;xX*×");
    }
    // A table's row may hold only its number, and its heading counts the columns.
    const tm_symbol *cells = row->cells + tm_row_indent(row);
    bool only_numbered = numbers == 1 && row->count > 2 && tm_is_one_of(row->split, ",;\t");
    bool is_label = only_numbered || (row->filled > 2 && row->filled + 1 >= in->model->filled &&
                                      cells[1] == cells[0] + 1);
    bool same_shape = row->filled == in->model->filled && row->split == in->model->split;
    bool foreign = likeness(in, row, row->count) < 100 && (numbers != 3 || !in->numeric);
    return text.at == text.end && !is_label && (!same_shape || !in->numeric) &&
           (numbers <= 2 || foreign) &&
           (in->numeric || foreign || tm_row_reach(row) != tm_row_reach(in->model));
}

static bool is_outsider(const body *in, const tm_row *row) {
    bool as_wide = tm_row_reach(row) == tm_row_reach(in->model);
    bool lettered = in->numeric && row->filled > 2 && !tm_holds_any(row->source, TM_DIGITS);
    bool familiar = true;
    for (int32_t col = 0; col < row->count; col++) {
        familiar &= tm_is_kind(in->reader, row->cells[col], MARKS "#%@._ ");
    }
    bool foreign = likeness(in, row, row->count) == 0 &&
                   (lettered || !(familiar || tm_holds(row->source, '#')));
    bool underline = is_rule(row) && abs(tm_row_reach(row) - tm_row_reach(in->model)) > 3;
    return row != in->model &&
           (is_header(in, row) || underline || (foreign && (lettered || !as_wide)));
}

// Goes in from one end to the first row. Lines of blanks that touch it may be rows too.
static void trim(body *in, int32_t from, int32_t step) {
    int32_t edge = from;
    for (; !tm_is_row(&in->rows[edge]) || is_outsider(in, &in->rows[edge]); edge += step) {
        in->rows[edge].kind = in->rows[edge].filled > 0 ? TM_DROPPED : in->rows[edge].kind;
    }
    for (bool touches = true; edge != from; edge -= step) {
        tm_row *row = &in->rows[edge - step];
        bool is_record = tm_is_one_of(row->split, ",;\t");
        touches &= row->kind == TM_CELLS && (is_record || row[step].line == row->line + step);
        row->kind = touches ? TM_CELLS : TM_DROPPED;
    }
}

bool tm_find_body(tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    body in = {.reader = reader, .rows = reader->sheet.rows, .count = reader->sheet.count};
    sort_lines(&in);
    find_model(&in);
    if (in.model) {
        in.census = tm_sheet_census(&reader->sheet, 0, in.count);
        in.numeric = tm_is_numeric(&reader->alphabet, &in.census);
        sort_again(&in);
    }
    if (in.model && in.model->kind == TM_CELLS && options->first_line == 0) {
        trim(&in, 0, 1);
        trim(&in, in.count - 1, -1);
        if (!options->verbatim && !tm_check_one_grid(reader, &in.census, in.model)) {
            return false;
        }
    }
    // What is left was chosen or, if every line has words, may be a grid of them.
    for (tm_row *row = in.rows; row < in.rows + in.count; row++) {
        if (!in.model && options->first_line == 0 && row->filled != in.rows->filled) {
            return tm_fail(reader, in.rows->source.at,
                           "No rows were found. A maze is at least 2 rows of 0 and 1, or of "
                           "symbols such as # . S G.");
        }
        row->kind = row->kind == TM_PROSE ? TM_CELLS : row->kind;
    }
    tm_sheet_sweep(&reader->sheet);
    return true;
}
