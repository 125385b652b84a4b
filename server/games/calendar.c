#include "games/calendar.h"

#include "base/clock.h"
#include "base/log.h"

#include <stdlib.h>

// The clocks are read one after the other, and the system's is adjusted in small ways all the time.
#define SLACK_MS (2 * SECOND_MS)
// How long a jump must last: longer for one of more than a day, which is more likely a mistake.
#define SETTLE_MS MINUTE_MS
#define LEAP_SETTLE_MS (10 * MINUTE_MS)
#define DOUBT_MS HOUR_MS

static void take_system_time(struct calendar *calendar) {
    calendar->offset = 0;
    calendar->now = calendar->system;
    bool leapt = calendar->believed > 0 && calendar->system - calendar->believed > DAY_MS;
    calendar->doubt_until = leapt ? calendar->steady + DOUBT_MS : 0;
}

static void begin(struct calendar *calendar) {
    int64_t behind = calendar->believed - calendar->system;
    take_system_time(calendar);
    calendar->offset = behind > 0 && behind <= DAY_MS ? behind : 0;
    calendar->is_set = true;
}

static void note_jump(struct calendar *calendar, int64_t jump) {
    calendar->offset -= jump;
    calendar->jumped_at = calendar->steady;
    if (llabs(jump) > SLACK_MS) {
        log_line("the system clock jumped by %+lld s", (long long)(jump / SECOND_MS));
    }
    // A leap that was in doubt has been taken back.
    if (!calendar_is_trusted(calendar) && calendar->offset > DAY_MS &&
        calendar->system >= calendar->believed) {
        take_system_time(calendar);
    }
}

static void settle(struct calendar *calendar, int64_t elapsed) {
    int64_t offset = calendar->offset;
    bool is_leap = llabs(offset) > DAY_MS;
    bool has_lasted =
        calendar->steady - calendar->jumped_at >= (is_leap ? LEAP_SETTLE_MS : SETTLE_MS);
    if (offset < 0 && offset >= -SLACK_MS) {
        calendar->offset = 0;
    } else if (has_lasted && (offset < 0 || is_leap)) {
        take_system_time(calendar);
    } else if (offset > 0 && (has_lasted || offset <= SLACK_MS)) {
        // Runs a tenth slow until the system has caught up.
        int64_t lost = calendar->steady / 10 - (calendar->steady - elapsed) / 10;
        calendar->offset = offset > lost ? offset - lost : 0;
    }
}

int64_t calendar_advance(struct calendar *calendar, int64_t unix_ms, int64_t steady_ms) {
    int64_t elapsed = steady_ms - calendar->steady;
    int64_t step = unix_ms - calendar->system;
    calendar->system = unix_ms;
    calendar->steady = steady_ms;
    if (!calendar->is_set) {
        begin(calendar);
    } else if (step < 0 || step > elapsed + SLACK_MS) {
        note_jump(calendar, step - elapsed);
        settle(calendar, 0);
    } else if (calendar->offset != 0) {
        settle(calendar, elapsed);
    }
    if (unix_ms + calendar->offset > calendar->now) {
        calendar->now = unix_ms + calendar->offset;
    }
    if (calendar_is_trusted(calendar)) {
        calendar->believed = calendar->now;
    }
    return calendar->now;
}
