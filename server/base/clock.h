// The two clocks: the calendar's for what is stored or shown, a steady one for deadlines.
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#define SECOND_MS INT64_C(1000)
#define MINUTE_MS (60 * SECOND_MS)
#define HOUR_MS (60 * MINUTE_MS)
#define DAY_MS (24 * HOUR_MS)

enum { TIMESTAMP_SIZE = sizeof "2000-01-01T00:00:00.000Z" };

int64_t clock_unix_ms(void);
int64_t clock_steady_us(void);

static inline int64_t clock_steady_ms(void) {
    return clock_steady_us() / 1000;
}

// RFC 3339, in UTC.
void clock_format(char text[TIMESTAMP_SIZE], int64_t unix_ms);
// RFC 3339 with any offset. Negative if the text is not such a time, or is before 1970.
int64_t clock_parse(const char *text);

#endif
