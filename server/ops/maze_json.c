#include "ops/maze_json.h"

#include "ops/json_member.h"
#include "ops/maze_words.h"

struct rows {
    struct buffer *text;
    const char *field; // NULL for a file, whose cells may be any number or word
    struct problem *problem;
    bool in_fields; // cells have commas between them
};

static bool fail_at(const struct rows *rows, size_t row, size_t col, const char *cause) {
    problem_set(rows->problem, INVALID_MAZE, rows->field, "Row %zu of the maze %s", row + 1, cause);
    rows->problem->line = (int)row + 1;
    rows->problem->column = (int)col + 1;
    return false;
}

static bool append_symbols(struct buffer *text, const json_t *string) {
    const char *symbols = json_string_value(string);
    size_t length = json_string_length(string);
    buffer_append(text, symbols, length);
    return length > 0 && strcspn(symbols, "\r\n") == length;
}

static bool append_character(const struct rows *rows, const json_t *cell) {
    int64_t digit = json_is_true(cell);
    if (json_whole_number(cell, 0, rows->field ? 1 : 9, &digit) ||
        (json_is_boolean(cell) && !rows->field)) {
        buffer_append(rows->text, &(char){(char)('0' + digit)}, 1);
        return true;
    }
    if (is_one_character(cell)) {
        return append_symbols(rows->text, cell);
    }
    char symbol = cell_symbol(cell);
    buffer_append(rows->text, &symbol, 1);
    return symbol && !rows->field;
}

static bool append_field(const struct rows *rows, const json_t *cell, size_t col) {
    buffer_put(rows->text, col > 0 ? "," : "");
    char symbol = cell_symbol(cell);
    if (symbol) {
        buffer_append(rows->text, &symbol, 1);
        return true;
    }
    if (json_is_string(cell)) {
        return json_string_length(cell) == 0 ||
               (append_symbols(rows->text, cell) && !strpbrk(json_string_value(cell), ",;\t"));
    }
    buffer_printf(rows->text, "%g", json_number_value(cell));
    return json_is_number(cell);
}

static bool append_row(const struct rows *rows, const json_t *row, size_t index) {
    if (json_is_string(row) ? !append_symbols(rows->text, row) : json_array_size(row) == 0) {
        return fail_at(rows, index, 0, "must be one line of text, or a list of cells.");
    }
    for (size_t col = 0, count = json_array_size(row); col < count; col++) {
        const json_t *cell = json_array_get(row, col);
        if (json_is_object(cell) && !rows->field && !cell_symbol(cell)) {
            cell = first_member(cell, NAMES("type", "kind", "value", "symbol", "char"));
        }
        if (!(rows->in_fields ? append_field(rows, cell, col) : append_character(rows, cell))) {
            return fail_at(rows, index, col,
                           rows->field
                               ? "has a cell that is neither 1 (open), 0 (wall) nor one character."
                               : "has a cell that is not a number, a symbol, or an object with a "
                                 "type or a flag for a wall.");
        }
    }
    buffer_put(rows->text, "\n");
    return true;
}

static bool append_rows(const struct rows *rows, const json_t *json) {
    size_t count = json_array_size(json);
    if (json_is_string(json)) {
        append_symbols(rows->text, json);
    } else if (count < TM_MIN_SIDE || count > TM_MAX_SIDE) {
        return problem_fail(rows->problem, INVALID_MAZE, rows->field,
                            "A maze must be a list of %d to %d rows; this has %zu.", TM_MIN_SIDE,
                            TM_MAX_SIDE, count);
    }
    for (size_t row = 0; row < count; row++) {
        if (!append_row(rows, json_array_get(json, row), row)) {
            return false;
        }
    }
    return true;
}

bool maze_text_from_json(struct maze_text *maze, const json_t *json, const char *field,
                         struct problem *problem) {
    struct buffer text = {0};
    bool sound = append_rows(&(struct rows){&text, field, problem, false}, json);
    if (text.failed) {
        problem_of(problem, PLAY_SERVER_FULL);
    }
    if (!sound || text.failed) {
        buffer_free(&text);
        return false;
    }
    *maze = (struct maze_text){text.data, (uint32_t)text.length, !json_is_string(json), 0};
    return true;
}

// Cells of one character stay side by side, which is the quicker to read.
bool maze_rows_from_json(struct buffer *text, const json_t *grid, struct problem *problem) {
    struct rows rows = {text, NULL, problem, false};
    if (append_rows(&rows, grid)) {
        return true;
    }
    text->length = 0;
    rows.in_fields = true;
    return append_rows(&rows, grid);
}
