// Finds the rows of an array as JSON, Python, NumPy, C or Java write it. A row is an innermost
// list, or a string of several characters.
#include "reader.h"

// How much text is searched for the start of an array, and how deep its brackets may go.
enum { MAX_SEARCHED = 64 * 1024, MAX_DEPTH = 16 };

typedef enum { END, OPEN, CLOSE, CELL, ROW_STRING, NAME, ASSIGNMENT } token_kind;

typedef struct {
    token_kind kind;
    tm_span text; // of a string, what is between its quotes
} token;

// The array being read.
typedef struct {
    tm_reader *reader;
    tm_span *code;
    int32_t depth;
    int32_t shallowest; // the least depth since the last row
    int32_t list_depth; // that between the first two rows
} array;

static bool is_in_word(char byte) {
    return tm_is_letter(byte) || tm_is_digit(byte) || tm_is_one_of(byte, "._!+-");
}

static token string_token(tm_span content) {
    tm_span rest = content;
    if (rest.at < rest.end) {
        tm_take_character(&rest);
    }
    return (token){rest.at < rest.end ? ROW_STRING : CELL, content};
}

static token take_word(tm_span *code) {
    tm_span word = {code->at, NULL};
    while (is_in_word(tm_peek(*code, 0))) {
        code->at++;
    }
    word.end = code->at;
    if (!tm_is_letter(*word.at) || tm_span_size(word) == 1) {
        return (token){CELL, word};
    }
    while (tm_take(code, "[]")) { // Java's `new int[][]`
    }
    // A name belongs to the syntax, unless it stands where a row should, as `null` might.
    tm_skip(code, " ");
    return (token){tm_is_one_of(tm_peek(*code, 0), ",]}") ? CELL : NAME, word};
}

static token take_token(tm_span *code) {
    tm_skip_to_item(code);
    tm_span text = {code->at, code->at};
    char first = tm_peek(*code, 0);
    if (!first) {
        return (token){END, text};
    }
    if (is_in_word(first)) {
        return take_word(code);
    }
    if (tm_take_string(code, &text)) {
        return string_token(text);
    }
    tm_take_character(code);
    text.end = code->at;
    if (tm_is_one_of(first, "[{(")) {
        return (token){OPEN, text};
    }
    if (tm_is_one_of(first, "]})")) {
        return (token){CLOSE, text};
    }
    return (token){tm_is_one_of(first, "=:") ? ASSIGNMENT : CELL, text};
}

// Quicker than taking them as tokens. The bytes from the comma to 9 also hold - . and /.
static void skip_numbers(tm_span *code) {
    const char *at = code->at;
    while (at < code->end && ((*at >= ',' && *at <= '9' && *at != '/') || *at == ' ')) {
        at++;
    }
    code->at = at;
}

// Takes the rest of a list that holds no other, and gives what is inside it.
static bool take_flat_list(tm_span *code, tm_span *inside) {
    tm_span ahead = *code;
    token next = take_token(&ahead);
    if (next.kind == ROW_STRING) {
        return false;
    }
    while (next.kind == CELL || next.kind == NAME || next.kind == ROW_STRING) {
        skip_numbers(&ahead);
        next = take_token(&ahead);
    }
    if (next.kind != CLOSE) {
        return false;
    }
    *inside = (tm_span){code->at, next.text.at};
    *code = ahead;
    return true;
}

// Rows lie side by side in one list, so the depth between any two is the same.
static bool check_depth(array *in, const char *row) {
    int32_t rows = in->reader->sheet.count;
    if (rows == 1) {
        in->list_depth = in->shallowest;
    }
    if (rows > 1 && in->shallowest != in->list_depth) {
        return tm_invalid(in->reader, row,
                          "This row is not in the same list as the one before. A maze is one "
                          "list of rows: check the brackets.");
    }
    in->shallowest = in->depth;
    return true;
}

static bool open_list(array *in) {
    tm_span inside;
    if (take_flat_list(in->code, &inside)) {
        return check_depth(in, inside.at) && tm_add_row(in->reader, inside, TM_BY_ITEM, true);
    }
    return ++in->depth <= MAX_DEPTH ||
           tm_invalid(in->reader, in->code->at - 1,
                      "The brackets go too deep. A maze is a list of rows.");
}

static void close_list(array *in) {
    in->depth--;
    in->shallowest = in->depth < in->shallowest ? in->depth : in->shallowest;
}

// What can't continue an array ends it. That is a fault only once it has a row.
static bool reject_stray(array *in, token stray) {
    in->depth = 0;
    if (in->reader->sheet.count == 0) {
        return true;
    }
    if (stray.kind != END) {
        return tm_unexpected(in->reader, stray.text, "is in the array but in no row.");
    }
    return tm_invalid(
        in->reader, stray.text.at,
        "The file ends before the array is closed. Part of it, or a closing bracket, is missing.");
}

static bool follow(array *in, token next) {
    bool outside_list = in->reader->sheet.count < TM_MIN_SIDE || in->shallowest < in->list_depth;
    if (next.kind == ASSIGNMENT && outside_list) { // a key before the rows, or `dtype=` after them
        in->depth = 0;
        return true;
    }
    switch (next.kind) {
    case OPEN:
        return open_list(in);
    case CLOSE:
        close_list(in);
        return true;
    case ROW_STRING:
        return check_depth(in, next.text.at) && tm_add_string_row(in->reader, next.text);
    case NAME:
        return true;
    default:
        return reject_stray(in, next);
    }
}

// A short line of pairs in a longer file, such as `moves = [(0, 1), (1, 0)]`, is a note.
static bool is_maze(const tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (sheet->count < TM_MIN_SIDE) {
        return false;
    }
    const tm_row *first = &sheet->rows[0];
    tm_span rows = {first->source.at, sheet->rows[sheet->count - 1].source.end};
    bool tuples = first->source.at[-1] == '(';
    return !tuples || first->count != 2 || tm_holds_any(rows, TM_LINE_BREAKS) ||
           tm_is_one_line(reader->text);
}

// Reads on to the end of the next array that could be a maze, and gives all its text. If there is
// none, the sheet is left empty.
static bool read_next_array(tm_reader *reader, tm_span *code, tm_span *found) {
    for (const char *from = code->at; code->at < code->end && code->at - from < MAX_SEARCHED;) {
        tm_span inside;
        if (take_token(code).kind != OPEN || take_flat_list(code, &inside)) {
            continue;
        }
        found->at = code->at - 1;
        array in = {.reader = reader, .code = code, .depth = 1};
        while (in.depth > 0) {
            if (!follow(&in, take_token(code))) {
                return false;
            }
        }
        found->end = code->at;
        if (is_maze(reader)) {
            return true;
        }
        tm_sheet_clear(&reader->sheet);
    }
    return true;
}

static bool check_no_second_array(tm_reader *reader, tm_span *code, tm_span first) {
    tm_sheet kept = reader->sheet;
    reader->sheet = (tm_sheet){0};
    tm_span second = {0};
    bool alone = read_next_array(reader, code, &second);
    if (alone && reader->sheet.count > 0) {
        if (tm_line_at(reader, first.end) < tm_line_at(reader, second.at)) {
            tm_offer_lines(reader, first.at, first.end);
            tm_offer_lines(reader, second.at, second.end);
        }
        alone = tm_ask(reader, reader->sheet.rows[0].source.at,
                       "A second array begins here. Choose one with lines=FIRST-LAST.");
    }
    tm_sheet_clear(&reader->sheet);
    reader->sheet = kept;
    return alone;
}

// A bracket too many would close the array early, and leave its last rows outside.
static bool check_no_row_follows(tm_reader *reader, tm_span code) {
    bool in_keyword = code.at[-1] == '=';
    token next = take_token(&code);
    for (int names = 0; next.kind == NAME && names < 2; names++) {
        next = take_token(&code);
    }
    tm_span row = next.text;
    bool is_row = next.kind == ROW_STRING || (next.kind == OPEN && take_flat_list(&code, &row));
    tm_span last = reader->sheet.rows[reader->sheet.count - 1].source;
    return in_keyword || !is_row || tm_span_size(row) != tm_span_size(last) ||
           tm_invalid(reader, next.text.at,
                      "This row comes after the end of the maze. Check the brackets before it.");
}

bool tm_split_array(tm_reader *reader) {
    tm_span code = reader->chosen;
    tm_span found = {0};
    if (!tm_holds_any(code, "[{(")) {
        return true;
    }
    return read_next_array(reader, &code, &found) &&
           (reader->sheet.count == 0 ||
            (check_no_row_follows(reader, code) && check_no_second_array(reader, &code, found)));
}
