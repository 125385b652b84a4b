#include "cells.h"

tm_split tm_choose_split(tm_span row) {
    tm_span inner = tm_stripped(row, " \t,;");
    tm_span rest = inner;
    if (rest.at < rest.end && !tm_take_string(&rest, &(tm_span){0})) {
        tm_take_character(&rest);
    }
    // Beside another separator, a comma is a decimal comma. Round a lone cell, a tab is padding.
    bool lone = rest.at == rest.end;
    for (const char *separator = lone ? ";,\t" : ";\t,"; *separator; separator++) {
        if (tm_holds(lone ? row : inner, *separator)) {
            return *separator;
        }
    }
    if (tm_is_one_of(tm_peek(inner, 0), "\"'")) {
        return TM_BY_ITEM;
    }
    if (!tm_holds_any(inner, TM_DIGITS) || tm_holds_any(inner, "#%@\\")) {
        return TM_BY_CHARACTER;
    }
    if (tm_holds(inner, '|')) {
        return '|';
    }
    return tm_holds_any(inner, " \xA0") ? TM_BY_ITEM : TM_BY_CHARACTER;
}

static bool skip_comment(tm_span *code) {
    if (tm_take(code, "#") || tm_take(code, "//")) {
        tm_take_line(code);
        return true;
    }
    if (!tm_take(code, "/*")) {
        return false;
    }
    while (code->at < code->end && !tm_take(code, "*/")) {
        code->at++;
    }
    return true;
}

// Web pages indent and separate with no-break spaces.
#define NO_BREAK_SPACE "\xC2\xA0"
#define BETWEEN_ITEMS " ,\n\r\t" NO_BREAK_SPACE

void tm_skip_to_item(tm_span *code) {
    do {
        tm_skip(code, BETWEEN_ITEMS);
    } while (tm_is_one_of(tm_peek(*code, 0), "#/") && skip_comment(code));
}

static bool take_item(tm_span *row, tm_span *cell) {
    tm_skip_to_item(row);
    if (row->at == row->end) {
        return false;
    }
    if (!tm_take_string(row, cell)) {
        cell->at = row->at++;
        while (row->at < row->end && !tm_is_one_of(*row->at, BETWEEN_ITEMS "#/")) {
            row->at++;
        }
        cell->end = row->at;
    }
    return true;
}

static tm_span without_spaces(tm_span field) {
    field = tm_stripped(field, " ");
    if (tm_span_size(field) > 1) {
        tm_take(&field, NO_BREAK_SPACE);
        tm_take_last(&field, NO_BREAK_SPACE);
    }
    return field;
}

static void take_field(tm_span *row, char separator, tm_span *cell) {
    tm_span field = {row->at, row->at};
    while (field.end < row->end && *field.end != separator) {
        field.end++;
    }
    row->at = field.end + (field.end < row->end);
    field = without_spaces(field);
    tm_span rest = field;
    if (!tm_take_string(&rest, cell) || rest.at < rest.end) {
        *cell = field;
    }
}

bool tm_take_cell(tm_span *row, tm_split split, tm_span *cell) {
    if (split == TM_BY_ITEM) {
        return take_item(row, cell);
    }
    tm_skip(row, split == TM_BY_MARK ? " \t" : "");
    if (row->at == row->end) {
        return false;
    }
    if (split == TM_BY_CHARACTER || split == TM_BY_MARK) {
        cell->at = row->at;
        tm_take_character(row);
        cell->end = row->at;
    } else {
        take_field(row, split, cell);
    }
    return true;
}

// Nearly every cell of a large maze is a plain character, or a digit and a separator.
static size_t take_plain_cells(tm_span *row, tm_split split, tm_symbol *symbols, size_t room) {
    char separator = (char)(split == TM_BY_ITEM ? ',' : split);
    const char *at = row->at;
    const char *end = row->end;
    size_t count = 0;
    if (split == TM_BY_CHARACTER) {
        while (count < room && at < end && *at >= ' ' && *at <= '~' && *at != '\\') {
            symbols[count++] = (tm_symbol)*at++;
        }
    } else {
        while (count < room && end - at > 2 && tm_is_digit(at[0]) &&
               (at[1] == split || at[1] == separator)) {
            symbols[count++] = (tm_symbol)at[0];
            at += 2 + (at[2] == ' ' && end - at > 3);
        }
    }
    row->at = at;
    return count;
}

size_t tm_split_row(tm_alphabet *alphabet, tm_span row, tm_split split, tm_symbol *symbols,
                    size_t room) {
    bool ends_empty = tm_is_one_of(split, ",;\t") && row.at < row.end && row.end[-1] == split;
    size_t count = take_plain_cells(&row, split, symbols, room);
    tm_span cell;
    while (count < room && tm_take_cell(&row, split, &cell)) {
        symbols[count++] = tm_symbol_of(alphabet, cell);
        count += take_plain_cells(&row, split, symbols + count, room - count);
    }
    if (ends_empty && count < room) {
        symbols[count++] = TM_BLANK;
    }
    return count;
}
