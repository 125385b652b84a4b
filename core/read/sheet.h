// Rows of symbols, each of which can be traced back to its text.
#ifndef CORE_READ_SHEET_H
#define CORE_READ_SHEET_H

#include "cells.h"

typedef enum { TM_CELLS, TM_PROSE, TM_COMMENT, TM_DROPPED } tm_row_kind;

typedef struct {
    tm_span source;
    tm_symbol *cells;
    int32_t count;
    int32_t skipped; // cells dropped from the left, which still count in `source`
    int32_t filled;  // cells of `source` that are not blank
    int32_t line;
    tm_row_kind kind;
    tm_split split;
    bool quoted; // blanks at its ends were put there on purpose
} tm_row;

typedef struct {
    tm_row *rows;
    int32_t count;
    int32_t cols;    // once it is square; a shorter row goes on in blanks
    int32_t spacing; // cells of the source that were closed up after each of the sheet
} tm_sheet;

// The rows and columns that hold anything, from `first` to `last` inclusive.
typedef struct {
    tm_cell first;
    tm_cell last;
} tm_box;

static inline tm_row *tm_sheet_end(const tm_sheet *sheet) {
    return sheet->rows + sheet->count;
}

static inline bool tm_is_row(const tm_row *row) {
    return row->kind == TM_CELLS && row->filled > 0;
}

static inline tm_symbol tm_row_symbol(const tm_row *row, int32_t col) {
    return col < row->count ? row->cells[col] : TM_BLANK;
}

static inline int32_t tm_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t tm_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// For finding the spacing of marks from their offsets.
static inline int32_t tm_common_divisor(int32_t a, int32_t b) {
    while (b > 0) {
        int32_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

// The blanks that a row begins with.
int32_t tm_row_indent(const tm_row *row);
// Its length without the blanks that it ends with.
int32_t tm_row_reach(const tm_row *row);
void tm_row_drop_left(tm_row *row, int32_t count);

tm_box tm_sheet_box(const tm_sheet *sheet);
// Keeps the box's columns. A row of blanks keeps its length, which tells whether it is meant.
void tm_sheet_crop(tm_sheet *sheet, tm_box box);
// Removes all but the rows of cells.
void tm_sheet_sweep(tm_sheet *sheet);
void tm_sheet_keep(tm_sheet *sheet, int32_t first, int32_t count);
// The text of a cell, or the empty span at the row's end if the row is too short.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell);
// The text of the symbol's first occurrence, or NULLs.
tm_span tm_sheet_find(const tm_sheet *sheet, tm_symbol symbol);
// Of the rows of cells from `first` up to `end`.
tm_census tm_sheet_census(const tm_sheet *sheet, int32_t first, int32_t end);

#endif
