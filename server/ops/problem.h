// Errors, as RFC 9457 problems.
#ifndef OPS_PROBLEM_H
#define OPS_PROBLEM_H

#include "base/buffer.h"
#include "games/play.h"

enum problem_code {
    MALFORMED_BODY,
    INVALID_FIELD,
    UNKNOWN_FIELD,
    UNAUTHORIZED,
    HIDDEN,
    FORBIDDEN,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    GAME_OVER,
    TURN_CONFLICT,
    CONTEST_IS_CLOSED,
    CONTEST_NOT_STARTED,
    NO_GAMES_LEFT,
    TOO_LARGE,
    INVALID_MAZE,
    AMBIGUOUS_MAZE,
    AMBIGUOUS_ROSTER,
    RATE_LIMITED,
    SERVER_FULL,
    STORAGE_FAILED,
};

struct problem {
    enum problem_code code;
    char field[80];
    char detail[1024];
    int line; // 0 if the fault has no place
    int column;
    int64_t retry_after; // seconds; 0 where waiting will not help
    int64_t turn;        // these two only with TURN_CONFLICT
    int64_t episode;
    char more[4096]; // further members of its document, as JSON. It is last, and seldom used
};

// Each of these fills in `problem` and returns it. `field` may be NULL. The text need not be UTF-8.
struct problem *problem_set(struct problem *problem, enum problem_code code, const char *field,
                            const char *format, ...) __attribute__((format(printf, 4, 5)));
struct problem *problem_of(struct problem *problem, enum play_result result);
// As problem_of, but a conflict tells where the game is.
struct problem *problem_of_move(struct problem *problem, enum play_result result, int64_t turn,
                                int64_t episode);
struct problem *problem_of_missing_game(struct problem *problem);

void problem_set_wait(struct problem *problem, int64_t wait_ms);
// Takes over `members` as its `more`. False, with nothing added, if they failed or do not fit.
bool problem_add_members(struct problem *problem, struct buffer *members);

// Sets a problem, and is false, for `return problem_fail(...)`.
#define problem_fail(...) (problem_set(__VA_ARGS__), false)

void put_problem(struct buffer *out, const char *key, const struct problem *problem);
// The `status` in its document.
unsigned problem_status(const struct problem *problem);

#endif
