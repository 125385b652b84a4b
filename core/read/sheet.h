// Rows of symbols, each of which can be traced back to its text.
#ifndef CORE_READ_SHEET_H
#define CORE_READ_SHEET_H

#include "text.h"

// How cells are told apart: one of these, or else the byte that separates them.
typedef int tm_split;
enum { TM_BY_CHARACTER = '\0', TM_BY_ITEM = '[' }; // items are as in source code
#define TM_SEPARATORS ",;\t|"                      // of a table, whose cells may be empty

typedef struct {
    tm_span source;
    tm_symbol *cells;
    int32_t count;
    int32_t skipped; // cells dropped from the left, which still count in `source`
    int32_t filled;  // cells that are not blank
    int32_t line;
    enum { TM_CELLS, TM_PROSE, TM_RULE, TM_DROPPED } kind;
    bool quoted; // blanks at its ends were put there on purpose
} tm_row;

typedef struct {
    tm_row *rows;
    int32_t count;
    tm_split split;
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

static inline tm_symbol tm_row_symbol(const tm_row *row, int32_t col) {
    return col < row->count ? row->cells[col] : TM_BLANK;
}

static inline int32_t tm_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t tm_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// sheet.c
int32_t tm_common_divisor(int32_t a, int32_t b); // which finds a spacing from offsets
int32_t tm_row_indent(const tm_row *row);        // the blanks that it begins with
int32_t tm_row_reach(const tm_row *row);         // its length without the blanks that it ends with
void tm_row_drop_left(tm_row *row, int32_t count);
// A row of the commonest reach, or NULL if no row of cells holds anything.
const tm_row *tm_usual_row(const tm_sheet *sheet);
tm_box tm_sheet_box(const tm_sheet *sheet);
tm_cell tm_along_border(tm_box box, tm_cell at); // the next cell, or at last one below the box
void tm_sheet_crop(tm_sheet *sheet, tm_box box); // keeps the box's columns
void tm_sheet_sweep(tm_sheet *sheet);            // removes the rows that are dropped
void tm_count_symbols(int32_t counts[TM_SYMBOL_COUNT], const tm_row *rows, int32_t count);

// cells.c
tm_split tm_split_of(tm_span row);
tm_split tm_choose_split(const tm_sheet *sheet);
void tm_split_rows(tm_sheet *sheet, tm_alphabet *alphabet, tm_split split);
const char *tm_next_item(tm_span code); // past white space, commas and comments
bool tm_take_cell(tm_span *row, tm_split split, tm_span *cell);
// The text of a cell, or the empty span at the row's end if the row is too short.
tm_span tm_sheet_source(const tm_sheet *sheet, tm_cell cell);
// The text of the symbol's first occurrence, or NULLs.
tm_span tm_sheet_find(const tm_sheet *sheet, tm_symbol symbol);

#endif
