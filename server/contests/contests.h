// Contests: the same hidden mazes for every entrant, played as ordinary games. To see one, use
// standings.h; for its entrants, entrants.h and runs.h.
#ifndef CONTESTS_CONTESTS_H
#define CONTESTS_CONTESTS_H

#include "base/address.h"
#include "contests/entrants.h"

#include <uuid.h>

struct contest_request {
    const char *name;
    struct contest_terms terms;
    struct course course; // a new contest takes it over
    struct secret secret;
    int64_t closes_at; // or 0
};

// After PLAY_NAME_TAKEN, `enrolled` is the index of the entry at fault.
enum play_result contest_create(struct play *play, const struct address *client,
                                struct contest_request *request, const struct roster *roster,
                                struct key_text *host_key, size_t *enrolled,
                                struct contest **contest);
// Brings it into memory. PLAY_NO_CONTEST if there is none, or it has expired. With `may_wait`, a
// large one gives PLAY_WAIT rather than hold up the loop, and the work done so far is not lost.
enum play_result contest_find(struct play *play, const uuid_t id, bool may_wait,
                              struct contest **contest);
// Enough to delete it or replace its key, even if the rest of it cannot be read.
enum play_result contest_find_heading(const struct play *play, const uuid_t id,
                                      struct contest **contest);
// Stores that its closing time or last extension has passed, so that no clock can reopen it.
void contest_latch_deadlines(struct play *play, struct contest *contest);

// Starting or closing a second time changes nothing. Extensions outlast the close.
enum play_result contest_start(struct play *play, struct contest *contest, int64_t countdown_ms);
enum play_result contest_close(struct play *play, struct contest *contest);
// Either may be NULL to leave it as it is. A time of 0 leaves the close to the host.
enum play_result contest_amend(struct play *play, struct contest *contest, const struct name *name,
                               const int64_t *closes_at);
// It and its games are gone at once, and the sweep soon frees what they hold.
enum play_result contest_delete(struct play *play, struct contest *contest);
enum play_result contest_replace_host_key(struct play *play, struct contest *contest,
                                          struct key_text *host_key);

// The rematch that it has already; or PLAY_NO_CONTEST. It may give PLAY_WAIT.
enum play_result contest_find_rematch(struct play *play, const struct contest *contest,
                                      struct contest **next);
// Fills in the terms, course and secret of a rematch. The caller frees the course.
enum play_result contest_plan_rematch(const struct contest *contest,
                                      struct contest_request *request);
// Closes the contest, and makes the one that was planned, with the same entrants and keys.
enum play_result contest_rematch(struct play *play, struct contest *contest,
                                 const struct address *client, struct contest_request *request,
                                 struct contest **next);

#endif
