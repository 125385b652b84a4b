// Stretches of the input, and ways to take them apart.
#ifndef CORE_READ_TEXT_H
#define CORE_READ_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The input is not NUL-terminated, but tm_read has checked that it holds no NUL.
typedef struct {
    const char *at;
    const char *end;
} tm_span;

enum { TM_BAD_CHARACTER = 0xFFFD };
#define TM_LINE_BREAKS "\n\r"
#define TM_DIGITS "0123456789"

static inline size_t tm_span_size(tm_span span) {
    return (size_t)(span.end - span.at);
}

// The byte `ahead` of the span's start, or NUL past its end.
static inline char tm_peek(tm_span span, size_t ahead) {
    return (char)(ahead < tm_span_size(span) ? span.at[ahead] : 0);
}

static inline bool tm_is_one_of(int byte, const char *set) {
    while (*set && *set != byte) {
        set++;
    }
    return *set != 0;
}

static inline bool tm_is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static inline int tm_upper(int byte) {
    return byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
}

static inline bool tm_is_letter(int byte) {
    return tm_upper(byte) >= 'A' && tm_upper(byte) <= 'Z';
}

static inline bool tm_holds(tm_span span, char byte) {
    return memchr(span.at, byte, tm_span_size(span)) != NULL;
}

static inline bool tm_holds_any(tm_span span, const char *set) {
    while (*set && !tm_holds(span, *set)) {
        set++;
    }
    return *set != 0;
}

// Drops the bytes in `set` from the front, and says whether there were any.
static inline bool tm_skip(tm_span *span, const char *set) {
    const char *from = span->at;
    while (span->at < span->end && tm_is_one_of(*span->at, set)) {
        span->at++;
    }
    return span->at > from;
}

// Drops the bytes in `set` from the back.
static inline void tm_trim(tm_span *span, const char *set) {
    while (span->at < span->end && tm_is_one_of(span->end[-1], set)) {
        span->end--;
    }
}

static inline tm_span tm_stripped(tm_span span, const char *set) {
    tm_skip(&span, set);
    tm_trim(&span, set);
    return span;
}

static inline bool tm_is_made_of(tm_span span, const char *set) {
    tm_skip(&span, set);
    return span.at == span.end;
}

// Not counting blank lines at either end.
static inline bool tm_is_one_line(tm_span span) {
    return !tm_holds_any(tm_stripped(span, " " TM_LINE_BREAKS), TM_LINE_BREAKS);
}

// Each `take` removes something from the front of a span.

// Takes `prefix`, in any letter case, if it is there.
bool tm_take(tm_span *span, const char *prefix);
// The same, from the back.
bool tm_take_last(tm_span *span, const char *suffix);
// Takes a line and its LF, CRLF or CR, and returns the line alone.
tm_span tm_take_line(tm_span *text);
// Takes a whole number, if one is there. A huge one is cut down to one that is merely too big.
bool tm_take_number(tm_span *span, int32_t *number);
// Takes up to `most` whole numbers and the `separators` round them, and counts them.
int tm_take_numbers(tm_span *span, const char *separators, int32_t *numbers, int most);
// Takes a quoted string, if one opens here and closes on the same line.
bool tm_take_string(tm_span *span, tm_span *content);
// Takes a character in UTF-8 or as a \u escape. Bytes that are neither give TM_BAD_CHARACTER.
uint32_t tm_take_character(tm_span *span);

// Whether the span begins so, after any indentation.
static inline bool tm_begins_with(tm_span span, const char *prefix) {
    tm_skip(&span, " \t");
    return tm_take(&span, prefix);
}

// Whether the span is just this word, in any letter case.
static inline bool tm_is_word(tm_span span, const char *word) {
    return tm_take(&span, word) && span.at == span.end;
}

#endif
