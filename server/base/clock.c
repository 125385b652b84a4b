#include "base/clock.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The last instant that a four-digit year can name.
#define LATEST_MS INT64_C(253402300799999)

static int64_t read_us(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_unix_ms(void) {
    return read_us(CLOCK_REALTIME) / 1000;
}

int64_t clock_steady_us(void) {
    // Unlike CLOCK_MONOTONIC this counts a laptop's sleep, which would otherwise look like a jump.
    return read_us(CLOCK_BOOTTIME);
}

void clock_format(char text[TIMESTAMP_SIZE], int64_t unix_ms) {
    uint64_t ms = (uint64_t)(unix_ms < LATEST_MS ? unix_ms : LATEST_MS);
    time_t seconds = (time_t)(ms / 1000);
    struct tm parts = {0};
    size_t length = strftime(text, TIMESTAMP_SIZE, "%FT%T", gmtime_r(&seconds, &parts));
    (void)snprintf(text + length, TIMESTAMP_SIZE - length, ".%03uZ", (unsigned)(ms % 1000));
}

static const char *parse_fraction(const char *text, int64_t *ms) {
    if (*text == '.') {
        text++;
        for (int64_t unit = 100; isdigit((unsigned char)*text); unit /= 10) {
            *ms += (*text++ - '0') * unit;
        }
    }
    return text;
}

int64_t clock_parse(const char *text) {
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%d", &parts);
    if (!rest || !*rest || !strchr("Tt ", *rest) || !(rest = strptime(rest + 1, "%T", &parts))) {
        return -1;
    }
    int64_t ms = 0;
    rest = parse_fraction(rest, &ms);

    // In name=value pairs a plus sign that was not escaped arrives as a space.
    char zone[sizeof "+00:00 "];
    (void)snprintf(zone, sizeof zone, "%s", rest);
    zone[0] = (char)(zone[0] == ' ' ? '+' : toupper((unsigned char)zone[0]));
    struct tm offset = {0};
    rest = strptime(zone, "%z", &offset);

    int day = parts.tm_mday;
    int64_t seconds = (int64_t)timegm(&parts) - offset.tm_gmtoff;
    // timegm turns 30 February into a day in March.
    return rest && !*rest && parts.tm_mday == day ? seconds * 1000 + ms : -1;
}
