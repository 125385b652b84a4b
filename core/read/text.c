// Takes words, numbers and strings from a line.
#include "text.h"

enum { HUGE_NUMBER = 100000000 };

const char *tm_after(const char *at, const char *pattern) {
    for (; at && *pattern; pattern++) {
        bool same = (*at | (*pattern >= 'a' ? 0x20 : 0)) == *pattern;
        at = *pattern == '_' ? at + strspn(at, " \t,;\"") : (same ? at + 1 : NULL);
    }
    return at;
}

bool tm_take(const char **at, const char *pattern) {
    const char *after = tm_after(*at, pattern);
    *at = after ? after : *at;
    return after != NULL;
}

int tm_take_numbers(const char **at, const char *separators, int32_t *numbers, int most) {
    int count = 0;
    tm_skip(at, separators);
    for (const char *digits = *at; count < most && tm_skip(at, TM_DIGITS); digits = *at) {
        long number = strtol(digits, NULL, 10);
        numbers[count++] = number < HUGE_NUMBER ? (int32_t)number : HUGE_NUMBER;
        tm_skip(at, separators);
    }
    return count;
}

bool tm_take_string(const char **at, const char *end, tm_span *content) {
    const char *closing = *at < end && tm_is_one_of(**at, "\"'") ? strchr(*at + 1, **at) : NULL;
    if (!closing || closing >= end) {
        return false;
    }
    *content = (tm_span){*at + 1, closing};
    *at = closing + 1;
    return true;
}

tm_span tm_strip(tm_span span, const char *front, const char *back) {
    while (span.at < span.end && tm_is_one_of(*span.at, front)) {
        span.at++;
    }
    while (span.at < span.end && tm_is_one_of(span.end[-1], back)) {
        span.end--;
    }
    return span;
}

bool tm_holds(tm_span span, const char *set) {
    while (*set && !memchr(span.at, *set, tm_span_size(span))) {
        set++;
    }
    return *set != '\0';
}
