// Rows of symbols, each of which can be traced back to its text.
#ifndef CORE_READ_SHEET_H
#define CORE_READ_SHEET_H

#include "cells.h"

#include <treasure_maze/grid.h>

typedef struct {
    tm_span source;
    tm_span line; // `source` with whatever was trimmed from its ends
    tm_split split;
    tm_symbol *cells;
    int32_t count;
    int32_t skipped; // cells dropped from the left, which still count in `source`
    int32_t filled;  // cells of `source` that are not blank
    int32_t unknown;
    bool quoted;    // blanks at its ends were put there on purpose
    bool after_gap; // an empty line comes before it
    bool prose;
    bool dropped;
} tm_row;

typedef struct {
    tm_row *rows;
    int32_t count;
    int32_t capacity;
    int32_t cols;   // once it is square; a shorter row goes on in blanks
    int32_t stride; // cells of the source for each of the sheet
    char separator; // if it is a table in which empty fields are floor
} tm_sheet;

// How often each symbol occurs.
typedef struct {
    int32_t of[TM_SYMBOL_COUNT];
} tm_census;

static inline tm_symbol tm_row_symbol(const tm_row *row, int32_t col) {
    return col < row->count ? row->cells[col] : TM_BLANK;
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

// The blanks that all its filled rows begin with.
int32_t tm_sheet_indent(const tm_sheet *sheet);
// Removes the rows that are marked as dropped.
void tm_sheet_sweep(tm_sheet *sheet);
// Frees the rows, and leaves the sheet empty and usable.
void tm_sheet_clear(tm_sheet *sheet);

// The text of a cell, or the empty span at the row's end if the row is too short.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell);
// The text of the symbol's `nth` occurrence, counted from 1.
tm_span tm_sheet_find(const tm_sheet *sheet, tm_symbol symbol, int32_t nth);

void tm_census_add(tm_census *census, const tm_row *row);
tm_census tm_sheet_census(const tm_sheet *sheet);
int32_t tm_census_total(const tm_census *census, const char *symbols);
// Whether the floor has a symbol of its own, rather than blanks.
bool tm_census_marks_floor(const tm_census *census);
// Whether most of what is not blank is digits.
bool tm_census_is_numeric(const tm_census *census);

#endif
