// Finds the rows of an array as JSON, Python, NumPy, C or Java write it. A row is an innermost
// list, or a string of several characters.
#include "reader.h"

typedef struct {
    enum { END, OPEN, CLOSE, ASSIGNMENT, CELL, NAME, ROW_STRING, ROW_LIST } kind;
    tm_span text; // of a row, what is between its quotes or brackets
} token;

static token take_token(const tm_reader *reader, tm_span *code) {
    const char *at = code->at = tm_next_item(*code);
    tm_span text = {at, at};
    if (at >= code->end || tm_take_string(&code->at, code->end, &text)) {
        return (token){at >= code->end ? END : (tm_span_size(text) > 1 ? ROW_STRING : CELL), text};
    }
    // Numbers are taken many at a time, which is quicker.
    if (!tm_skip(&code->at, isdigit((tm_symbol)*at) ? TM_DIGITS ", ." : TM_WORD "!")) {
        int kind = strchr("[{(", *at) ? OPEN : (strchr("]})", *at) ? CLOSE : CELL);
        return (token){strchr("=:", *at) ? ASSIGNMENT : kind, {at, ++code->at}};
    }
    text.end = code->at;
    bool is_word = tm_is_letter(&reader->alphabet, *at) && tm_span_size(text) > 1;
    while (is_word && (tm_take(&code->at, "[]") || tm_skip(&code->at, " "))) { // as in `int[][]`
    }
    // A name belongs to the syntax, unless it stands where a row should, as `null` might.
    return (token){is_word && !tm_is_one_of(*code->at, ",]}") ? NAME : CELL, text};
}

// Takes a token, or the whole of a list that holds no other.
static token take_part(const tm_reader *reader, tm_span *code) {
    token first = take_token(reader, code);
    tm_span ahead = *code;
    token next = first.kind == OPEN ? take_token(reader, &ahead) : first;
    if (first.kind != OPEN || next.kind == ROW_STRING) {
        return first;
    }
    while (next.kind >= CELL) {
        next = take_token(reader, &ahead);
    }
    *code = next.kind == CLOSE ? ahead : *code;
    return next.kind == CLOSE ? (token){ROW_LIST, {first.text.end, next.text.at}} : first;
}

// Adds the rows of an array whose opening bracket has been taken.
static bool read_array(tm_reader *reader, tm_span *code, int32_t before) {
    int32_t shallowest = 0; // the least depth since the last row
    int32_t list_depth = 0; // that between the first two rows, and so between any two
    for (int32_t depth = 1; depth > 0;) {
        token next = take_part(reader, code);
        int32_t rows = reader->sheet.count - before;
        depth += (next.kind == OPEN) - (next.kind == CLOSE);
        shallowest = tm_min(depth, shallowest);
        if (next.kind >= ROW_STRING) {
            list_depth = rows == 1 ? shallowest : list_depth;
            if (shallowest != list_depth) {
                return tm_fail(reader, next.text.at, "This row is not in the same list.");
            }
            shallowest = depth;
            reader->sheet.split = next.kind == ROW_LIST ? TM_BY_ITEM : TM_BY_CHARACTER;
            if (!tm_add_row(reader, next.text, true)) {
                return false;
            }
        } else if (next.kind == END) {
            return !rows || tm_fail(reader, next.text.at, "A list is not closed.");
        } else if (next.kind == CELL || next.kind == ASSIGNMENT) {
            // There may be a key before the rows, or `dtype=` after them.
            bool outside = next.kind == ASSIGNMENT && (rows == 1 || shallowest < list_depth);
            return !rows || outside || tm_unexpected(reader, next.text, "is in no row.");
        }
    }
    return true;
}

// Adds the rows of the next array that could be a maze, if there is one.
static bool read_next_array(tm_reader *reader, tm_span *code) {
    tm_sheet *sheet = &reader->sheet;
    const tm_sheet before = *sheet;
    while (sheet->count == before.count && code->at < code->end) {
        if (take_part(reader, code).kind == OPEN && !read_array(reader, code, before.count)) {
            return false;
        }
        // A line of pairs in a longer file, such as `moves = [(0, 1), (1, 0)]`, is a note.
        const tm_row *row = tm_sheet_end(&before);
        if (sheet->count - before.count < TM_MIN_SIDE ||
            (row->source.at[-1] == '(' && row->line == tm_sheet_end(sheet)[-1].line &&
             tm_span_size(row->source) < sizeof "100, 100" && row->line > 1)) {
            *sheet = before;
        }
    }
    return true;
}

bool tm_find_array(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    tm_span code = reader->chosen;
    bool may_be = !reader->options.rows_only && tm_holds(code, "[{(");
    if (!may_be || !read_next_array(reader, &code) || sheet->count == 0) {
        return reader->status == TM_READ_OK;
    }
    // A bracket too many would close the array early, and leave its last rows outside.
    int32_t rows = sheet->count;
    int32_t last_line = tm_locate(reader, code.at).row;
    token next = take_part(reader, &(tm_span){code.at, code.end});
    if (code.at[-1] != '=' && next.kind >= ROW_STRING &&
        tm_span_size(next.text) == tm_span_size(sheet->rows[rows - 1].source)) {
        return tm_fail(reader, next.text.at, "This row comes after the array's last bracket.");
    }
    if (!read_next_array(reader, &code) || sheet->count == rows) {
        return reader->status == TM_READ_OK;
    }
    if (sheet->rows[rows].line > last_line) {
        tm_offer_lines(reader, tm_max(reader->options.first_line, 1), last_line);
        tm_offer_lines(reader, last_line + 1, tm_locate(reader, code.at).row);
    }
    return tm_fail(reader, sheet->rows[rows].source.at, "This is a second array." TM_CHOOSE_LINES);
}
