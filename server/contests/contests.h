// Contests: the same hidden mazes for every entrant, played as ordinary games.
#ifndef CONTESTS_CONTESTS_H
#define CONTESTS_CONTESTS_H

#include "contests/entrants.h"

struct contest_request {
    struct contest_terms terms;
    int64_t closes_at;           // or 0
    const struct secret *secret; // NULL draws one
    const struct name *roster;
    size_t roster_count;
};

struct contest_keys {
    struct key_text host;
    struct key_text *tokens; // the caller's, with room for the roster
    size_t enrolled;         // after PLAY_NAME_TAKEN, the index of the name at fault
};

enum play_result contest_create(struct play *play, const struct address *client,
                                const struct contest_request *request, struct contest_keys *keys,
                                struct contest **contest);
// NULL if there is none, or it has expired.
struct contest *contest_find(struct play *play, const uuid_t id);

// Starting or closing a second time changes nothing.
enum play_result contest_start(struct play *play, struct contest *contest, int64_t countdown_ms);
enum play_result contest_close(struct play *play, struct contest *contest);
// It and its games are gone at once, and the sweep soon frees their memory.
enum play_result contest_delete(struct play *play, struct contest *contest);
// Closes the contest and makes its successor, unless it has one.
enum play_result contest_rematch(struct play *play, struct contest *contest,
                                 const struct address *client, struct contest **next, bool *is_new);

#endif
