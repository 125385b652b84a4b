// What a contest is made with.
#ifndef CONTESTS_TERMS_H
#define CONTESTS_TERMS_H

#include "contests/names.h"
#include <treasure_maze/spec.h>

enum {
    MAX_ENTRANTS = 5000,
    MAX_MAZES = 100,
    MAX_CONTESTS = 100000,
    MAX_OWN_CONTESTS = 10000,
    CONTEST_KEPT_DAYS = 90,
};

enum rank_by { RANK_BY_TURNS, RANK_BY_TIME };
enum contest_state { CONTEST_WAITING, CONTEST_RUNNING, CONTEST_CLOSED };

// "turns" and "time", then NULL.
extern const char *const rank_by_names[];

struct contest;
struct entrant;

// What a contest is made with, and a rematch copies.
struct contest_terms {
    struct name name;
    int32_t mazes;
    enum rank_by rank_by;
    bool open_entry;
    tm_spec blueprint; // its seed is unused
};

#endif
