// The time that games and contests go by. It is the system's, except that a jump is believed only
// once it has lasted, and that it does not run backwards.
#ifndef GAMES_CALENDAR_H
#define GAMES_CALENDAR_H

#include <stdbool.h>
#include <stdint.h>

struct calendar {
    bool is_set;
    int64_t now;
    int64_t believed; // the last time that there was no reason to doubt; at first, the data file's
    int64_t system;   // these two are the last readings
    int64_t steady;
    int64_t offset;      // from the system's time to `now`
    int64_t jumped_at;   // steady
    int64_t doubt_until; // steady
};

// Takes a reading of both clocks, and returns the time.
int64_t calendar_advance(struct calendar *calendar, int64_t unix_ms, int64_t steady_ms);

// False for a while after the time has leapt ahead, when nothing should be deleted for its age.
static inline bool calendar_is_trusted(const struct calendar *calendar) {
    return calendar->steady >= calendar->doubt_until;
}

#endif
