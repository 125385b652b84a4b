#include "sheet.h"

#include <stdlib.h>

int32_t tm_row_indent(const tm_row *row) {
    int32_t indent = 0;
    while (indent < row->count && row->cells[indent] == TM_BLANK) {
        indent++;
    }
    return indent;
}

int32_t tm_row_reach(const tm_row *row) {
    int32_t reach = row->count;
    while (reach > 0 && row->cells[reach - 1] == TM_BLANK) {
        reach--;
    }
    return reach;
}

void tm_row_drop_left(tm_row *row, int32_t count) {
    count = count < row->count ? count : row->count;
    row->count -= count;
    row->skipped += count;
    memmove(row->cells, row->cells + count, (size_t)row->count);
}

int32_t tm_sheet_indent(const tm_sheet *sheet) {
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < sheet->count; i++) {
        int32_t indent = tm_row_indent(&sheet->rows[i]);
        least = sheet->rows[i].filled > 0 && indent < least ? indent : least;
    }
    return least;
}

void tm_sheet_sweep(tm_sheet *sheet) {
    int32_t kept = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        if (sheet->rows[i].dropped) {
            free(sheet->rows[i].cells);
        } else {
            sheet->rows[kept++] = sheet->rows[i];
        }
    }
    sheet->count = kept;
}

void tm_sheet_clear(tm_sheet *sheet) {
    for (int32_t i = 0; i < sheet->count; i++) {
        free(sheet->rows[i].cells);
    }
    free(sheet->rows);
    *sheet = (tm_sheet){.stride = 1};
}

// Splitting the row again costs little on the way to an error, and saves a position for each cell.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell) {
    const tm_row *row = &sheet->rows[cell.row];
    tm_span rest = row->source;
    tm_span text = {rest.end, rest.end};
    for (int32_t left = row->skipped + cell.col * sheet->stride; left >= 0; left--) {
        if (!tm_take_cell(&rest, row->split, &text)) {
            return (tm_span){rest.end, rest.end};
        }
    }
    return text;
}

tm_span tm_sheet_find(const tm_sheet *sheet, tm_symbol symbol, int32_t nth) {
    for (int32_t row = 0; row < sheet->count; row++) {
        for (int32_t col = 0; col < sheet->rows[row].count; col++) {
            if (sheet->rows[row].cells[col] == symbol && --nth == 0) {
                return tm_sheet_source(sheet, (tm_cell){row, col});
            }
        }
    }
    return (tm_span){NULL, NULL};
}

void tm_census_add(tm_census *census, const tm_row *row) {
    for (int32_t col = 0, count = row->count; col < count; col++) {
        census->of[row->cells[col]]++;
    }
}

tm_census tm_sheet_census(const tm_sheet *sheet) {
    tm_census census = {{0}};
    for (int32_t i = 0; i < sheet->count; i++) {
        tm_census_add(&census, &sheet->rows[i]);
    }
    return census;
}

int32_t tm_census_total(const tm_census *census, const char *symbols) {
    int32_t total = 0;
    for (; *symbols; symbols++) {
        total += census->of[(tm_symbol)*symbols];
    }
    return total;
}

bool tm_census_marks_floor(const tm_census *census) {
    int32_t finish = tm_census_total(census, "GEB") == 0; // with no other goal, one F may be it
    return census->of['.'] > 0 || census->of['F'] > finish;
}

bool tm_census_is_numeric(const tm_census *census) {
    int32_t lead = 0;
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        if (symbol != TM_BLANK) {
            lead += tm_is_digit(symbol) ? census->of[symbol] : -census->of[symbol];
        }
    }
    return lead > 0;
}
