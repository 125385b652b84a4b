#include "cells.h"

#include <limits.h>

tm_split tm_choose_split(tm_span row) {
    tm_skip(&row, " \t");
    tm_trim(&row, " \t");
    // The comma is last because, beside another separator, it is a decimal comma.
    for (const char *separator = ";\t,"; *separator; separator++) {
        if (tm_holds(row, *separator)) {
            return *separator;
        }
    }
    if (tm_is_one_of(tm_peek(row, 0), "\"'")) {
        return TM_BY_ITEM;
    }
    if (!tm_holds_any(row, TM_DIGITS) || tm_holds_any(row, "#%@\\")) {
        return TM_BY_CHARACTER;
    }
    if (tm_holds(row, '|')) {
        return '|';
    }
    return tm_holds_any(row, " \xA0") ? TM_BY_ITEM : TM_BY_CHARACTER;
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
    tm_skip(&field, " ");
    tm_trim(&field, " ");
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
    if (row->at == row->end) {
        return false;
    }
    if (split == TM_BY_CHARACTER) {
        cell->at = row->at;
        tm_take_character(row);
        cell->end = row->at;
    } else {
        take_field(row, split, cell);
    }
    return true;
}

// Whole numbers only, however they are dressed: 1, 1., 1,0, 1.0f and 1.000e+00.
static tm_symbol number_symbol(tm_span cell) {
    const char *from = cell.at;
    int32_t value = 0;
    tm_take_number(&cell, &value);
    bool one_digit = cell.at == from + 1;
    if (tm_take(&cell, ".") || tm_take(&cell, ",")) {
        tm_skip(&cell, "0");
    }
    if (tm_take(&cell, "e+0")) {
        tm_skip(&cell, "0");
    }
    tm_take(&cell, "f");
    if (cell.at < cell.end) {
        return TM_UNKNOWN;
    }
    return one_digit ? (tm_symbol)*from : '9';
}

tm_symbol tm_cell_symbol(tm_span cell) {
    if (cell.at == cell.end) {
        return TM_BLANK;
    }
    if (tm_is_digit(*cell.at)) {
        return cell.at + 1 == cell.end ? (tm_symbol)*cell.at : number_symbol(cell);
    }
    tm_span rest = cell;
    uint32_t character = tm_take_character(&rest);
    if (rest.at == rest.end) {
        return tm_symbol_of(character);
    }
    if (tm_is_word(cell, "true")) {
        return '1';
    }
    return tm_is_word(cell, "false") ? '0' : TM_UNKNOWN;
}

static size_t split_characters(tm_span row, tm_symbol *symbols, size_t room) {
    tm_symbol seen[UCHAR_MAX + 1] = {0}; // for each byte that has been a whole character
    size_t count = 0;
    for (; count < room && row.at < row.end; count++) {
        unsigned char byte = (unsigned char)*row.at;
        if (seen[byte]) {
            symbols[count] = seen[byte];
            row.at++;
        } else {
            tm_span rest = row; // a copy, so that `row` can stay in registers
            symbols[count] = tm_symbol_of(tm_take_character(&rest));
            seen[byte] = byte < 0x80 && byte != '\\' ? symbols[count] : 0;
            row.at = rest.at;
        }
    }
    return count;
}

// Nearly every cell of a large matrix is a digit and a separator, which need no parsing.
static size_t take_digits(tm_span *row, tm_split split, tm_symbol *symbols, size_t room) {
    char separator = (char)(split == TM_BY_ITEM ? ',' : split);
    const char *at = row->at;
    const char *end = row->end;
    size_t count = 0;
    while (count < room && end - at > 2 && tm_is_digit(at[0]) &&
           (at[1] == split || at[1] == separator)) {
        symbols[count++] = (tm_symbol)at[0];
        at += 2 + (at[2] == ' ' && end - at > 3);
    }
    row->at = at;
    return count;
}

size_t tm_split_row(tm_span row, tm_split split, tm_symbol *symbols, size_t room) {
    if (split == TM_BY_CHARACTER) {
        return split_characters(row, symbols, room);
    }
    size_t count = take_digits(&row, split, symbols, room);
    tm_span cell;
    while (count < room && tm_take_cell(&row, split, &cell)) {
        symbols[count++] = tm_cell_symbol(cell);
    }
    return count;
}
