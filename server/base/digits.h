// Whole numbers in decimal, for the writers that printf would slow down several times over.
#ifndef BASE_DIGITS_H
#define BASE_DIGITS_H

#include <stdint.h>

// Returns their end.
static inline char *write_digits(char *at, uint64_t value) {
    char *end = at + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) {
        end++;
    }
    for (char *digit = end; digit > at; value /= 10) {
        *--digit = (char)('0' + value % 10);
    }
    return end;
}

// Writes any minus sign, and returns the magnitude.
static inline uint64_t write_sign(char **at, int64_t value) {
    if (value < 0) {
        *(*at)++ = '-';
    }
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

#endif
