// Splits the text of one row into cells.
#ifndef CORE_READ_CELLS_H
#define CORE_READ_CELLS_H

#include "symbols.h"

// How a row's cells are told apart: one of these, or else the byte that separates its fields.
typedef char tm_split;
enum {
    TM_BY_CHARACTER = '\0',
    TM_BY_MARK = '\n', // the characters that are not blank
    TM_BY_ITEM = ' ',  // as in source code: numbers and strings, among spaces, commas and comments
};

// The split that suits a line, or a string that holds a whole row.
tm_split tm_choose_split(tm_span row);

// Skips the white space, commas and comments between the items of source code.
void tm_skip_to_item(tm_span *code);

// Takes the next cell from a row, and gives its text. False at the end of the row.
bool tm_take_cell(tm_span *row, tm_split split, tm_span *cell);

// Writes the symbols of a row's cells, as many as there is room for, and counts those written.
size_t tm_split_row(tm_alphabet *alphabet, tm_span row, tm_split split, tm_symbol *symbols,
                    size_t room);

#endif
