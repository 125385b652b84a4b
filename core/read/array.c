// Finds the rows of an array as JSON, Python, NumPy, C or Java write it. A row is an innermost
// list, or a string of several characters.
#include "reader.h"

// How much text is searched for the start of an array, and how deep its brackets may go.
enum { MAX_SEARCHED = 64 * 1024, MAX_DEPTH = 16 };

typedef struct {
    enum { END, OPEN, CLOSE, ASSIGNMENT, CELL, NAME, ROW_STRING, ROW_LIST } kind;
    tm_span text; // of a row, what is between its quotes or brackets
} token;

static bool is_in_word(char byte) {
    return tm_is_letter(byte) || tm_is_digit(byte) || tm_is_one_of(byte, "._!+-");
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
    if (!first || is_in_word(first)) {
        return first ? take_word(code) : (token){END, text};
    }
    if (tm_take_string(code, &text)) {
        tm_span rest = text;
        tm_take_cell(&rest, TM_BY_CHARACTER, &(tm_span){0});
        return (token){rest.at < rest.end ? ROW_STRING : CELL, text};
    }
    tm_take_cell(code, TM_BY_CHARACTER, &text);
    if (tm_is_one_of(first, "[{(]})")) {
        return (token){tm_is_one_of(first, "[{(") ? OPEN : CLOSE, text};
    }
    return (token){tm_is_one_of(first, "=:") ? ASSIGNMENT : CELL, text};
}

// Takes a token, or the whole of a list that holds no other.
static token take_part(tm_span *code) {
    token first = take_token(code);
    tm_span ahead = *code;
    token next = first.kind == OPEN ? take_token(&ahead) : first;
    if (first.kind != OPEN || next.kind == ROW_STRING) {
        return first;
    }
    for (; next.kind >= CELL; next = take_token(&ahead)) {
        // Quicker than taking numbers as tokens. The bytes from the comma to 9 include - . and /.
        while (ahead.at < ahead.end &&
               ((*ahead.at >= ',' && *ahead.at <= '9' && *ahead.at != '/') || *ahead.at == ' ')) {
            ahead.at++;
        }
    }
    *code = next.kind == CLOSE ? ahead : *code;
    return next.kind == CLOSE ? (token){ROW_LIST, {first.text.end, next.text.at}} : first;
}

// What can't continue an array is a fault, once the array has a row.
static bool reject_stray(tm_reader *reader, token stray) {
    if (stray.kind != END) {
        return tm_unexpected(reader, stray.text, "is in the array but in no row.");
    }
    return tm_fail(
        reader, stray.text.at,
        "The file ends before the array is closed. Part of it, or a closing bracket, is missing.");
}

// Adds the rows of an array whose opening bracket has been taken.
static bool read_array(tm_reader *reader, tm_span *code) {
    int32_t before = reader->sheet.count;
    int32_t shallowest = 0; // the least depth since the last row
    int32_t list_depth = 0; // that between the first two rows, and so between any two
    bool sound = true;
    for (int32_t depth = 1; sound && depth > 0;) {
        token next = take_part(code);
        int32_t rows = reader->sheet.count - before;
        if (next.kind >= ROW_STRING) {
            list_depth = rows == 1 ? shallowest : list_depth;
            if (shallowest != list_depth) {
                return tm_fail(reader, next.text.at,
                               "This row is not in the same list as the one before. A maze is one "
                               "list of rows: check the brackets.");
            }
            shallowest = depth;
            sound = next.kind == ROW_LIST ? tm_add_row(reader, next.text, TM_BY_ITEM, true)
                                          : tm_add_string_row(reader, next.text);
        } else if (next.kind == OPEN || next.kind == CLOSE) {
            depth += next.kind == OPEN ? 1 : -1;
            shallowest = tm_min(depth, shallowest);
            sound = depth <= MAX_DEPTH ||
                    tm_fail(reader, next.text.at,
                            "The brackets go too deep. A maze is a list of rows.");
        } else if (next.kind !=
                   NAME) { // there may be a key before the rows, or `dtype=` after them
            bool outside =
                next.kind == ASSIGNMENT && (rows < TM_MIN_SIDE || shallowest < list_depth);
            return rows == 0 || outside || reject_stray(reader, next);
        }
    }
    return sound;
}

// A short line of pairs in a longer file, such as `moves = [(0, 1), (1, 0)]`, is a note.
static bool is_note(const tm_reader *reader, const tm_row *first) {
    tm_span rows = {first->source.at, tm_sheet_end(&reader->sheet)[-1].source.end};
    return first->source.at[-1] == '(' && first->count == 2 &&
           !tm_holds_any(rows, TM_LINE_BREAKS) && !tm_is_one_line(reader->text);
}

// Adds the rows of the next array that could be a maze, if there is one, and gives all its text.
static bool read_next_array(tm_reader *reader, tm_span *code, tm_span *found) {
    tm_sheet *sheet = &reader->sheet;
    int32_t before = sheet->count;
    for (const char *from = code->at;
         sheet->count == before && code->at < code->end && code->at - from < MAX_SEARCHED;) {
        token first = take_part(code);
        if (first.kind == OPEN && !read_array(reader, code)) {
            return false;
        }
        *found = (tm_span){first.text.at, code->at};
        if (sheet->count - before < TM_MIN_SIDE || is_note(reader, &sheet->rows[before])) {
            sheet->count = before;
        }
    }
    return true;
}

// A bracket too many would close the array early, and leave its last rows outside.
static bool check_no_row_follows(tm_reader *reader, tm_span code) {
    bool in_keyword = code.at[-1] == '=';
    token next = take_part(&code);
    for (int names = 0; next.kind == NAME && names < 2; names++) {
        next = take_part(&code);
    }
    return in_keyword || next.kind < ROW_STRING ||
           tm_span_size(next.text) != tm_span_size(tm_sheet_end(&reader->sheet)[-1].source) ||
           tm_fail(reader, next.text.at - (next.kind == ROW_LIST),
                   "This row comes after the end of the maze. Check the brackets before it.");
}

bool tm_split_array(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    tm_span code = reader->chosen;
    tm_span first = {0};
    tm_span second = {0};
    bool sound = !tm_holds_any(code, "[{(") || read_next_array(reader, &code, &first);
    int32_t rows = sheet->count;
    sound = sound && (rows == 0 || (check_no_row_follows(reader, code) &&
                                    read_next_array(reader, &code, &second)));
    if (!sound || sheet->count == rows) {
        return sound;
    }
    if (tm_line_at(reader, first.end) < tm_line_at(reader, second.at)) {
        tm_offer_lines(reader, first.at, first.end);
        tm_offer_lines(reader, second.at, second.end);
    }
    return tm_fail(reader, sheet->rows[rows].source.at,
                   "A second array begins here. Choose one with lines=FIRST-LAST.");
}
