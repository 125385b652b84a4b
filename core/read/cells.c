// Splits the text of the rows into cells.
#include "sheet.h"

tm_split tm_split_of(tm_span row) {
    tm_span inner = tm_strip(row, " \t,;", " \t,;");
    const char *after = inner.at;
    bool quoted = tm_take_string(&after, inner.end, &(tm_span){0});
    // Beside another separator, a comma is a decimal comma. Round a lone cell, a tab is padding.
    bool lone = after + !quoted >= inner.end;
    for (const char *separator = lone ? ";,\t" : ";\t,"; *separator; separator++) {
        if (tm_holds(lone ? row : inner, (char[]){*separator, '\0'})) {
            return *separator;
        }
    }
    bool numbers = tm_holds(inner, TM_DIGITS) && !tm_holds(inner, "#%@");
    bool spaced = quoted || (numbers && tm_holds(inner, " "));
    return numbers && tm_holds(inner, "|") ? '|' : (spaced ? ' ' : TM_BY_CHARACTER);
}

// The lines vote by their length, but a short one may be only a size or a place. Digits with spaces
// between look like numbers, but are a drawing if a longest line begins with a run of them.
tm_split tm_choose_split(const tm_sheet *sheet) {
    int32_t votes['|' + 1] = {0};
    int32_t longest[2] = {0, 0}; // of the other lines, and of unbroken ones
    tm_split best = TM_BY_CHARACTER;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        tm_span text = tm_strip(row->source, " ", " ");
        tm_split split = tm_split_of(text);
        int32_t size = row->kind == TM_CELLS ? (int32_t)tm_span_size(text) : 0;
        votes[split] += split && size <= 5 && isdigit((tm_symbol)*text.at) ? size / 3 : size;
        best = votes[split] > votes[best] ? split : best;
        bool run = tm_is_made_of(text, "01 ") && strspn(text.at, "01") > 2;
        bool unbroken = run || (!split && tm_holds(text, TM_DIGITS) && !tm_holds(text, " "));
        longest[unbroken] = tm_max(size, longest[unbroken]);
    }
    return best == ' ' && longest[true] >= longest[false] ? TM_BY_CHARACTER : best;
}

const char *tm_next_item(tm_span code) {
    for (bool in_comment = false; code.at < code.end; code.at++) {
        if (in_comment || tm_take(&code.at, "/*")) {
            in_comment = !tm_after(code.at, "*/");
            code.at += !in_comment;
        } else if (*code.at == '#' || tm_after(code.at, "//")) {
            code.at += strlen(code.at) - 1;
        } else if (!strchr(" ,\t", *code.at)) {
            break;
        }
    }
    return code.at;
}

// In a table, a separator at the end of the row has an empty cell after it.
bool tm_take_cell(tm_span *row, tm_split split, tm_span *cell) {
    if (split == TM_BY_CHARACTER) {
        *cell = (tm_span){row->at, row->at + 1};
        return row->at++ < row->end;
    }
    const char *from = row->at =
        (split == TM_BY_ITEM ? tm_next_item(*row) : tm_strip(*row, " ", "").at);
    const char *closed = tm_take_string(&row->at, row->end, cell) ? row->at : NULL;
    const char *stops = split == TM_BY_ITEM ? " ,\t#/" : (const char[]){(char)split, '\0'};
    while (row->at < row->end && !strchr(stops, *row->at)) {
        row->at++;
    }
    tm_span field = tm_strip((tm_span){from, row->at}, "", " ");
    *cell = field.end == closed ? *cell : field;
    row->at += split != TM_BY_ITEM || row->at == from || !tm_is_one_of(*row->at, "#/");
    return from < row->end + tm_is_one_of(split, TM_SEPARATORS);
}

// Nearly every cell of a large maze is a lone character, with or without a separator after it.
static int32_t take_plain_cells(tm_span *row, tm_split split, tm_symbol *cells) {
    tm_split separator = split == TM_BY_ITEM ? ',' : split;
    tm_symbol least = split == TM_BY_ITEM ? '0' : '#'; // which leaves out comments and strings
    const tm_symbol *at = (const tm_symbol *)tm_strip(*row, split ? " " : "", "").at;
    const tm_symbol *end = (const tm_symbol *)row->end;
    int32_t count = 0;
    while (split == TM_BY_CHARACTER && at < end && *at >= ' ') {
        cells[count++] = *at++;
    }
    while (end - at > 2 && at[1] == separator && *at != separator && *at >= least) {
        cells[count++] = *at;
        at += 2 + (at[2] == ' ');
    }
    row->at = (const char *)at;
    return count;
}

void tm_split_rows(tm_sheet *sheet, tm_alphabet *alphabet, tm_split split) {
    // Separators of other kinds at the end of a line are no cells.
    char padding[] = "\t,; ";
    *(tm_is_one_of(split, padding) ? strchr(padding, split) : padding + 3) = ' ';
    sheet->split = split;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        bool whole = row->quoted || tm_is_made_of(row->source, " ");
        tm_span rest = row->source = tm_strip(row->source, "", whole ? "" : padding);
        row->cells -= row->skipped;
        row->count = row->skipped = row->filled = 0;
        for (tm_span cell; tm_take_cell(&rest, split, &cell);) {
            row->cells[row->count++] = tm_symbol_of(alphabet, cell);
            row->count += take_plain_cells(&rest, split, row->cells + row->count);
        }
        for (int32_t col = 0; col < row->count; col++) {
            row->filled += row->cells[col] != TM_BLANK;
        }
        row->quoted &= row->filled == 0 || !tm_is_one_of(split, TM_SEPARATORS);
    }
}

// Splitting the row again costs little on the way to an error, and saves a position for each cell.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell) {
    const tm_row *row = &sheet->rows[cell.row];
    tm_span rest = row->source;
    tm_span text = rest;
    for (int32_t left = row->skipped + cell.col * (sheet->spacing + 1); left >= 0; left--) {
        if (!tm_take_cell(&rest, sheet->split, &text)) {
            return (tm_span){row->source.end, row->source.end};
        }
    }
    return text;
}

tm_span tm_sheet_find(const tm_sheet *sheet, tm_symbol symbol) {
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        const tm_symbol *found = memchr(row->cells, symbol, (size_t)row->count);
        if (found) {
            return tm_sheet_source(sheet, (tm_cell){i, (int32_t)(found - row->cells)});
        }
    }
    return (tm_span){NULL, NULL};
}
