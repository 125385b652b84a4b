#include "sheet.h"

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
    count = tm_min(count, row->count);
    row->count -= count;
    row->skipped += count;
    row->cells += count;
}

tm_box tm_sheet_box(const tm_sheet *sheet) {
    tm_box box = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        int32_t first = row->quoted ? 0 : tm_row_indent(row);
        int32_t last = (row->quoted ? row->count : tm_row_reach(row)) - 1;
        if (last >= 0) {
            box.first = (tm_cell){tm_min(i, box.first.row), tm_min(first, box.first.col)};
            box.last = (tm_cell){i, tm_max(last, box.last.col)};
        }
    }
    return box.last.row < 0 ? (tm_box){{0, 0}, {0, 0}} : box;
}

void tm_sheet_crop(tm_sheet *sheet, tm_box box) {
    sheet->cols = box.last.col - box.first.col + 1;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        tm_row_drop_left(row, box.first.col);
        row->count = row->filled > 0 ? tm_min(row->count, sheet->cols) : row->count;
    }
}

void tm_sheet_sweep(tm_sheet *sheet) {
    int32_t kept = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->rows[kept] = sheet->rows[i];
        kept += sheet->rows[i].kind == TM_CELLS;
    }
    sheet->count = kept;
}

void tm_sheet_keep(tm_sheet *sheet, int32_t first, int32_t count) {
    sheet->rows += first;
    sheet->count = count;
}

// Splitting the row again costs little on the way to an error, and saves a position for each cell.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell) {
    const tm_row *row = &sheet->rows[cell.row];
    tm_span rest = row->source;
    tm_span text = {rest.end, rest.end};
    for (int32_t left = row->skipped + cell.col * (sheet->spacing + 1); left >= 0; left--) {
        if (!tm_take_cell(&rest, row->split, &text)) {
            return (tm_span){rest.end, rest.end};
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

tm_census tm_sheet_census(const tm_sheet *sheet, int32_t first, int32_t end) {
    tm_census census = {{0}};
    for (const tm_row *row = sheet->rows + first; row < sheet->rows + end; row++) {
        tm_census_add(&census, row->cells, row->kind == TM_CELLS ? (size_t)row->count : 0);
    }
    return census;
}
