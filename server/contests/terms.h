// What a contest is made with, and a rematch copies. Any thread may use these.
#ifndef CONTESTS_TERMS_H
#define CONTESTS_TERMS_H

#include "contests/keys.h"
#include "contests/scoring.h"

enum {
    MAX_ENTRANTS = 5000,
    MAX_MAZES = 100,
    MAX_ATTEMPTS = 20,
    MAX_CONTESTS = 100000,
    MAX_OWN_CONTESTS = 10000,
    MAX_SHARING_A_SECRET = 64,
    MAX_DAYS_TO_CLOSE = 366,
    CONTEST_KEPT_DAYS = 90,
};

enum contest_state { CONTEST_WAITING, CONTEST_RUNNING, CONTEST_CLOSED };

struct contest_terms {
    int32_t mazes;
    int32_t attempts;
    enum rank_by rank_by;
    bool open_entry;
    bool anonymous;
    bool reveal;
};

// An entrant plays slot 0, then slot 1, and so on: attempt after attempt, maze after maze.
static inline int32_t slot_count(const struct contest_terms *terms) {
    return terms->mazes * terms->attempts;
}

// One spec for all the mazes, or one for each. Their seeds are unused.
struct course {
    tm_spec *specs;
    int32_t count;
};

void course_free(struct course *course);

static inline const tm_spec *course_spec(const struct course *course, int32_t maze) {
    return &course->specs[course->count > 1 ? maze : 0];
}

// Whether a maze that the host gave is hidden by fog, so that playing it gives something away.
static inline bool is_given_and_fogged(const tm_spec *spec) {
    return !spec->origin.generated && spec->rules.sight != TM_NO_FOG;
}

// A copy of the spec that tells nothing of the contest's own maze: one that the host gave is
// replaced by a generated one of the same size and rules. False if memory runs out.
bool spec_for_other_maze(tm_spec *other, const tm_spec *spec);
// The same for each maze that a rematch could not hide again. False if memory runs out.
bool course_for_rematch(struct course *next, const struct course *course);

// The cells that course_try may have to carve.
uint64_t course_trial_cells(const struct course *course, const struct contest_terms *terms);
// A recipe with a door or a least route fails for some seeds, and the time to learn that is before
// the contest. Sets `maze` to the one at fault.
bool course_try(const struct course *course, const struct contest_terms *terms,
                const struct secret *secret, int32_t *maze, tm_fault *fault);

#endif
