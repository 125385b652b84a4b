// The file as the reader sees it: one byte for each character, and a NUL at the end of each line.
// So a column is an offset, and the C library's string functions work on a line.
#ifndef CORE_READ_TEXT_H
#define CORE_READ_TEXT_H

#include <ctype.h>
#include <string.h>
#include <treasure_maze/read.h>

// An ASCII character is its own symbol. Those from 128 are given out to other characters, and to
// cells such as -1, as they are met.
typedef uint8_t tm_symbol;
enum { TM_SYMBOL_COUNT = 256, TM_BLANK = ' ', TM_UNREADABLE = 255, TM_FOREIGN_LETTER = 'a' };
#define TM_DIGITS "0123456789"
#define TM_WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-._"

typedef struct {
    char names[TM_SYMBOL_COUNT][TM_SYMBOL_SIZE]; // as in a legend; empty for what is no cell
    // The upper-case ASCII character that each passes for, as # for █; or TM_FOREIGN_LETTER; or 0.
    char kinds[TM_SYMBOL_COUNT];
    int count;
} tm_alphabet;

typedef struct {
    const char *at;
    const char *end;
} tm_span;

void tm_alphabet_init(tm_alphabet *alphabet);
// Writes at most one byte more than it reads.
tm_span tm_decode(tm_alphabet *alphabet, char *out, const char *bytes, size_t length);
// The symbol for a cell's text: a character, a number, a truth value or a short word.
tm_symbol tm_symbol_of(tm_alphabet *alphabet, tm_span cell);

// The whole number that it is, or -1.
int32_t tm_symbol_value(const tm_alphabet *alphabet, tm_symbol symbol);

// What follows the pattern, or NULL. Its letters match either case, and _ any blanks or separators.
const char *tm_after(const char *at, const char *pattern);
// Each `take` moves `*at` past something in a line, if it is there.
bool tm_take(const char **at, const char *pattern);
// Takes up to `most` whole numbers and the `separators` round them, and counts the numbers.
int tm_take_numbers(const char **at, const char *separators, int32_t *numbers, int most);
bool tm_take_string(const char **at, const char *end, tm_span *content);
// Without the bytes in `front` at its front, or those in `back` at its back.
tm_span tm_strip(tm_span span, const char *front, const char *back);
bool tm_holds(tm_span span, const char *set); // any byte of the set

static inline bool tm_skip(const char **at, const char *set) {
    size_t length = strspn(*at, set);
    *at += length;
    return length > 0;
}

static inline size_t tm_span_size(tm_span span) {
    return (size_t)(span.end - span.at);
}

static inline bool tm_is_one_of(int byte, const char *set) {
    return byte != 0 && strchr(set, byte) != NULL;
}

static inline bool tm_is_made_of(tm_span span, const char *set) {
    return tm_strip(span, set, "").at == span.end;
}

static inline bool tm_is_letter(const tm_alphabet *alphabet, char character) {
    char kind = alphabet->kinds[(tm_symbol)character];
    return (kind >= 'A' && kind <= 'Z') || kind == TM_FOREIGN_LETTER;
}

#endif
