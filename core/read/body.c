// Tells a maze's rows from the titles, notes and numbers around them. A line in doubt is kept or
// asked about: as a row it is either right or an error, but a row lost as a title goes unnoticed.
#include "reader.h"

enum { MAX_HEADER_LENGTH = 24, MAX_HEADER_DIGITS = 4 };

typedef struct {
    tm_reader *reader;
    tm_row *rows;
    int32_t count;
    bool drawn[TM_SYMBOL_COUNT]; // in the legend, or three in a row somewhere, as no word has it
    tm_census census;            // of the lines that are surely cells
    const tm_row *model;         // the last of them that has the usual width
    bool numeric;
} body;

static bool is_row(const tm_row *row) {
    return row->kind == TM_CELLS && row->filled > 0;
}

static bool is_letter(uint32_t character) {
    return (character < 0x80 && tm_is_letter((int)character)) ||
           (character >= 0xC0 && character < 0x2000 && character != 0xD7) ||
           (character > 0x3040 && character < 0xD800) || character == TM_BAD_CHARACTER;
}

// A word has different letters side by side, and not just the capitals that mazes are marked with.
static bool has_word(body *in, tm_span text) {
    uint32_t previous = 0;
    bool after_mark = false;
    while (text.at < text.end) {
        if ((unsigned char)*text.at < 'A') {
            previous = 0;
            text.at++;
            continue;
        }
        const char *at = text.at;
        uint32_t next = tm_take_character(&text);
        bool counts = is_letter(next) &&
                      !in->drawn[tm_symbol_of(&in->reader->alphabet, (tm_span){at, text.at})];
        bool is_mark = next < 0x80 && tm_is_one_of((int)next, "SAPGEBFHXKDCOx");
        bool is_ideograph = next > 0x3040 && next != TM_BAD_CHARACTER;
        if (counts &&
            (is_ideograph || (previous && previous != next && !(is_mark && after_mark)))) {
            return true;
        }
        previous = counts ? next : 0;
        after_mark = is_mark;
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
                              tm_begins_with(row[-1].source, "#") &&
                              tm_begins_with(row->source, "#");
        bool prose = within_comment || is_rule(row) || has_word(in, row->source);
        row->kind = prose ? TM_PROSE : TM_CELLS;
        row->kind = tm_begins_with(row->source, "// ") ? TM_COMMENT : row->kind;
    }
}

// By Boyer-Moore voting, in which a longer line has more say.
static void find_model(body *in) {
    int32_t votes = 0;
    for (const tm_row *row = in->rows; row < in->rows + in->count; row++) {
        if (is_row(row)) {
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
    for (int32_t col = 0; row->kind == TM_CELLS && col < row->count; col++) {
        own.of[row->cells[col]]++;
    }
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
                      : tm_row_reach(line) > width && likeness(in, line, width) > 75;
}

// Among numbers, # and % open comments, unless they are cells as well.
static void sort_again(body *in) {
    bool comments = in->numeric;
    for (const tm_row *row = in->rows; row < in->rows + in->count; row++) {
        tm_span inner = tm_stripped(row->source, "#% \t");
        comments &= !is_row(row) || !tm_holds(inner, '#');
    }
    for (tm_row *row = in->rows; row < in->rows + in->count; row++) {
        tm_span text = tm_stripped(row->source, " \t");
        bool opens = comments && tm_skip(&text, "#%") && (text.at == text.end || *text.at == ' ');
        if (opens || (in->numeric && (is_rule(row) || row->filled == 0))) {
            row->kind = TM_COMMENT;
        } else if (row->kind == TM_PROSE && passes_for_row(in, row)) {
            row->kind = TM_CELLS;
        }
    }
    in->census = tm_sheet_census(&in->reader->sheet, 0, in->count);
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
    bool is_label = numbers == 1 ? row->count > 2 && row->split == in->model->split && row->split
                                 : numbers > 2 &&
                                       row->cells[tm_row_indent(row) + 1] ==
                                           row->cells[tm_row_indent(row)] + 1 &&
                                       row->filled + 1 >= in->model->filled;
    bool same_shape = row->filled == in->model->filled && row->split == in->model->split;
    bool foreign = likeness(in, row, row->count) < 100 && (numbers != 3 || !in->numeric);
    return text.at == text.end && !is_label && (!same_shape || !in->numeric) &&
           (numbers <= 2 || foreign) &&
           (in->numeric || foreign || tm_row_reach(row) != tm_row_reach(in->model));
}

static bool is_outsider(const body *in, const tm_row *row) {
    bool as_wide = tm_row_reach(row) == tm_row_reach(in->model);
    bool lettered = in->numeric && row->filled > 2 && !tm_holds_any(row->source, TM_DIGITS);
    bool foreign =
        likeness(in, row, row->count) == 0 && (lettered || !tm_holds_any(row->source, "#X_SG"));
    bool underline = is_rule(row) && abs(tm_row_reach(row) - tm_row_reach(in->model)) > 3;
    return row != in->model &&
           (is_header(in, row) || underline || (foreign && (lettered || !as_wide)));
}

// Goes in from one end to the first row. Lines of blanks that touch it may be rows too.
static void trim(body *in, int32_t from, int32_t step) {
    int32_t edge = from;
    for (; !is_row(&in->rows[edge]) || is_outsider(in, &in->rows[edge]); edge += step) {
        in->rows[edge].kind = in->rows[edge].filled > 0 ? TM_DROPPED : in->rows[edge].kind;
    }
    for (bool touches = true; edge != from; edge -= step) {
        tm_row *row = &in->rows[edge - step];
        bool is_record = tm_is_one_of(row->split, ",;\t");
        touches &= row->kind == TM_CELLS && (is_record || row[step].line == row->line + step);
        row->kind = touches ? TM_CELLS : TM_DROPPED;
    }
}

// The row after a block: rows that follow one another as closely as any do, with no text between.
static int32_t block_end(const body *in, int32_t first, int32_t spacing) {
    int32_t last = first;
    for (int32_t i = first + 1; i < in->count && in->rows[i].kind != TM_PROSE; i++) {
        bool may_be_floor = in->rows[i].count >= tm_row_reach(in->model);
        if (in->rows[i].kind == TM_CELLS && (in->rows[i].filled > 0 || may_be_floor)) {
            if (in->rows[i].line - in->rows[last].line > spacing) {
                break;
            }
            last = i;
        }
    }
    return last + 1;
}

static int32_t line_spacing(const body *in) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0, line = 0; i < in->count; i++) {
        if (is_row(&in->rows[i])) {
            least = line > 0 && in->rows[i].line - line < least ? in->rows[i].line - line : least;
            line = in->rows[i].line;
        }
    }
    return least;
}

// Blocks are one maze if just one of them has the start, and another the goal.
static bool share_the_ends(const body *in, int32_t first, int32_t end) {
    const tm_alphabet *alphabet = &in->reader->alphabet;
    tm_census block = tm_sheet_census(&in->reader->sheet, first, end);
    return tm_count_kinds(alphabet, &in->census, "2" TM_START_LETTERS) == 1 &&
           tm_count_kinds(alphabet, &block, "2" TM_START_LETTERS) !=
               tm_count_kinds(alphabet, &block, "3GEB");
}

static bool is_stated_height(const body *in, int32_t first, int32_t height) {
    int32_t stated = 0;
    tm_span above = first > 0 ? in->rows[first - 1].source : (tm_span){NULL, NULL};
    return tm_take_number(&above, &stated) && stated == height;
}

static bool check_one_block(body *in) {
    tm_reader *reader = in->reader;
    int32_t spacing = line_spacing(in);
    int32_t first = -1;
    int32_t last = 0;
    int32_t height = 0;
    int32_t grids = 0;
    bool has_text = false;
    const char *second = NULL;
    for (int32_t i = 0, end = 0; i < in->count; i++) {
        has_text |= in->rows[i].kind == TM_PROSE;
        if (is_row(&in->rows[i])) {
            if (i >= end) {
                end = block_end(in, i, spacing);
                second = first >= 0 && !second ? in->rows[i].source.at : second;
                first = first < 0 ? i : first;
                if (end - i >= TM_MIN_SIDE && grids++ < TM_MAX_CHOICES - 1) {
                    tm_offer_lines(reader, in->rows[i].source.at, in->rows[end - 1].source.at);
                }
            }
            last = i;
            height++;
        }
    }
    bool blank_floor = !in->numeric && in->model->split == TM_BY_CHARACTER &&
                       tm_count_kinds(&reader->alphabet, &in->census, ".F-") == 0;
    bool one = !has_text && (grids < 2 || is_stated_height(in, first, height) ||
                             share_the_ends(in, first, block_end(in, first, spacing)));
    reader->answer_count = one ? 0 : reader->answer_count;
    if (!second || (one && (!blank_floor || is_stated_height(in, first, height)))) {
        return true;
    }
    if (blank_floor && !has_text) {
        tm_offer(reader, "empty lines are rows of floor")->options.verbatim = true;
    }
    tm_offer_lines(reader, in->rows[first].source.at, in->rows[last].source.at);
    return tm_ask(reader, second,
                  one ? "The empty line above this one could be a row of floor. Add verbatim=true "
                        "if it is, or remove it."
                      : "A second grid seems to begin here. Choose with lines=FIRST-LAST.");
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
        if (!options->verbatim && !check_one_block(&in)) {
            return false;
        }
    }
    // What is left was chosen or, if every line has words, may be a grid of them.
    for (tm_row *row = in.rows; row < in.rows + in.count; row++) {
        if (!in.model && options->first_line == 0 && row->filled != in.rows->filled) {
            return tm_invalid(reader, in.rows->source.at,
                              "No rows were found. A maze is at least 2 rows of 0 and 1, or of "
                              "symbols such as # . S G.");
        }
        row->kind = row->kind == TM_PROSE ? TM_CELLS : row->kind;
    }
    tm_sheet_sweep(&reader->sheet);
    return true;
}
