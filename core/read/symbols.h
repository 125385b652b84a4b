// Gives each different cell of a file a number of one byte.
#ifndef CORE_READ_SYMBOLS_H
#define CORE_READ_SYMBOLS_H

#include "text.h"

#include <treasure_maze/read.h>

// A printable ASCII character is its own symbol. Those from 128 are given out as they are met.
typedef uint8_t tm_symbol;
enum { TM_SYMBOL_COUNT = 256, TM_BLANK = ' ', TM_UNREADABLE = 255 };

typedef struct {
    char names[TM_SYMBOL_COUNT][TM_SYMBOL_SIZE]; // as a legend has them
    // The upper-case ASCII character that conventions take it for, such as # for █, or else 0.
    char kinds[TM_SYMBOL_COUNT];
    int count;
} tm_alphabet;

// How often each symbol occurs.
typedef struct {
    int32_t of[TM_SYMBOL_COUNT];
} tm_census;

void tm_alphabet_init(tm_alphabet *alphabet);
// The symbol for a cell's text: a character, a number, a truth value or a short word.
tm_symbol tm_symbol_of(tm_alphabet *alphabet, tm_span cell);
// The whole number that it is, or -1.
int32_t tm_symbol_value(const tm_alphabet *alphabet, tm_symbol symbol);

void tm_census_add(tm_census *census, const tm_symbol *symbols, size_t count);
// How many symbols in the census are of these kinds.
int32_t tm_count_kinds(const tm_alphabet *alphabet, const tm_census *census, const char *kinds);
// Whether most of what is not blank is numbers.
bool tm_is_numeric(const tm_alphabet *alphabet, const tm_census *census);

#endif
