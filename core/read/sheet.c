#include "sheet.h"

int32_t tm_common_divisor(int32_t a, int32_t b) {
    for (int32_t remainder = 0; b > 0; a = b, b = remainder) {
        remainder = a % b;
    }
    return a;
}

int32_t tm_row_indent(const tm_row *row) {
    tm_span cells = {(const char *)row->cells, (const char *)row->cells + row->count};
    return (int32_t)(tm_strip(cells, row->quoted ? "" : " ", "").at - cells.at);
}

int32_t tm_row_reach(const tm_row *row) {
    tm_span cells = {(const char *)row->cells, (const char *)row->cells + row->count};
    return (int32_t)tm_span_size(tm_strip(cells, "", row->quoted ? "" : " "));
}

void tm_row_drop_left(tm_row *row, int32_t count) {
    count = tm_min(count, row->count);
    row->count -= count;
    row->skipped += count;
    row->cells += count;
}

// By Boyer-Moore voting, in which a longer line has more say.
const tm_row *tm_usual_row(const tm_sheet *sheet) {
    const tm_row *usual = NULL;
    int32_t votes = 0;
    for (const tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        if (row->kind == TM_CELLS && (row->filled > 0 || row->quoted)) {
            bool agrees = usual && tm_row_reach(usual) == tm_row_reach(row);
            votes += agrees ? row->filled + 1 : -row->filled - 1;
            usual = votes < 0 || agrees ? row : usual;
            votes = abs(votes);
        }
    }
    return usual;
}

tm_box tm_sheet_box(const tm_sheet *sheet) {
    tm_box box = {{INT32_MAX, INT32_MAX}, {-1, -1}};
    for (int32_t i = 0; i < sheet->count; i++) {
        const tm_row *row = &sheet->rows[i];
        if (tm_row_reach(row) > 0) {
            box.first.row = tm_min(i, box.first.row);
            box.first.col = tm_min(tm_row_indent(row), box.first.col);
            box.last = (tm_cell){i, tm_max(tm_row_reach(row) - 1, box.last.col)};
        }
    }
    return box.last.row < 0 ? (tm_box){{0, 0}, {0, 0}} : box;
}

tm_cell tm_along_border(tm_box box, tm_cell at) {
    bool across = at.row == box.first.row || at.row == box.last.row || at.col == box.last.col;
    at.col = across ? at.col + 1 : box.last.col;
    return at.col <= box.last.col ? at : (tm_cell){at.row + 1, box.first.col};
}

void tm_sheet_crop(tm_sheet *sheet, tm_box box) {
    sheet->cols = box.last.col - box.first.col + 1;
    for (tm_row *row = sheet->rows; row < tm_sheet_end(sheet); row++) {
        tm_row_drop_left(row, box.first.col);
        // A row of blanks keeps its length, which tells whether it is meant.
        row->count = row->filled > 0 ? tm_row_reach(row) : row->count;
    }
}

void tm_sheet_sweep(tm_sheet *sheet) {
    int32_t kept = 0;
    for (int32_t i = 0; i < sheet->count; i++) {
        sheet->rows[kept] = sheet->rows[i];
        kept += sheet->rows[i].kind != TM_DROPPED;
    }
    sheet->count = kept;
}

void tm_count_symbols(int32_t counts[TM_SYMBOL_COUNT], const tm_row *rows, int32_t count) {
    memset(counts, 0, TM_SYMBOL_COUNT * sizeof *counts);
    for (const tm_row *row = rows; row < rows + count; row++) {
        for (int32_t col = 0, end = row->kind == TM_CELLS ? row->count : 0; col < end; col++) {
            counts[row->cells[col]]++;
        }
    }
}
