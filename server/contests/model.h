// Contests and entrants in memory. A contest's heading is always here. Its sheet, with the mazes,
// entrants and results, is read from the data file when it is needed and dropped when it is idle.
#ifndef CONTESTS_MODEL_H
#define CONTESTS_MODEL_H

#include "base/buffer.h"
#include "contests/terms.h"
#include "games/state.h"

#include <uuid.h>

// One game of one entrant. The game itself may be out of memory.
struct run {
    int64_t game; // its number; 0 if release 1.0 had deleted it
    uuid_t watch_id;
    struct run_result result;
};

struct token {
    UT_hash_handle by_hash;
    struct key_hash hash;
    int64_t nonce; // with the host key it gives the token again; 0 if the host did not issue it
    struct entrant *entrant;
};

struct entrant {
    struct contest *contest;
    int32_t number;    // rises with the order of entry
    uint64_t tiebreak; // orders those who tie
    struct tally best; // of their attempts
    struct run *runs;  // by slot
    int32_t run_count;
    int32_t run_capacity;
    tm_cell position;  // in the latest run
    int64_t extension; // their own closing time, or 0
    bool removed;      // but not yet committed
    struct token *token;
    char *name;
    char *ref; // NULL if there is none
    char *folded_name;
    UT_hash_handle by_name;
    UT_hash_handle by_number;
};

// The public standings as they were last written. They are asked for far more often than most of
// their rows change.
struct standings_cache {
    uint64_t version; // of the contest
    struct buffer text;
    struct buffer rows; // what each row of the text says, and where it ends
};

struct sheet {
    struct game_owner as_owner; // so it stays while any of its games is in memory
    struct course course;
    tm_reward forfeits[MAX_MAZES];
    tm_reward all_forfeits;
    struct entrant *by_name; // in order of entry
    struct entrant *by_number;
    struct token *tokens;
    struct entrant **ranking; // best first
    size_t ranked;
    size_t ranking_capacity;
    int32_t next_number;
    struct entrant *unread; // while it is being read: the first whose runs are still to come
    size_t run_count;
    int64_t turns;    // in all of them
    int64_t moved_at; // the last move in any of them
    size_t charged;
    int64_t used_at;       // by the steady clock
    int64_t next_deadline; // when the standings will change with nobody acting; 0 if not known
    struct standings_cache cache;
    struct play *play;
    struct contest *contest;
    struct sheet *prev; // least recently used first
    struct sheet *next;
};

// The part of a heading that changes. A change keeps the old one whole.
struct schedule {
    int64_t touched_at;
    int64_t starts_at;      // 0 until the host starts it
    int64_t closes_at;      // 0 if there is no closing time
    int64_t last_extension; // 0 if there is none
    int64_t reserved;       // bytes of the data file, held against the host's address
    uuid_t next_id;
    int32_t entrants;
    bool closed;  // whatever the clock says later
    bool ended;   // the same, for the extensions too
    bool deleted; // or expired; the sweep is removing what is left
};

struct contest {
    UT_hash_handle by_id;
    UT_hash_handle by_number;
    uuid_t id;
    int64_t number;
    int64_t created_at;
    char *name;
    struct account *account;
    struct contest_terms terms;
    struct key_hash host_key;
    struct secret secret;
    struct schedule schedule;
    uint64_t version;    // rises whenever the standings may have changed
    struct sheet *sheet; // NULL while it is out of memory
    bool is_unsaved;
    int64_t retry_at; // by the steady clock; until then the sweep takes it to be unreadable

    // For twins.c.
    int64_t family; // the number of the first of the twins
    struct contest *next_twin;
    UT_hash_handle by_secret;
};

// The extension's state.
struct contest_table {
    struct contest *by_id; // oldest first
    struct contest *by_number;
    struct contest *by_secret;
    struct sheet *sheets;
    struct contest *sweep_next;
    bool is_restored;
};

static inline struct contest_table *contest_table(const struct play *play) {
    return play->extension_state;
}

static inline bool contest_is_loaded(const struct contest *contest) {
    return contest->sheet && !contest->sheet->unread;
}

static inline enum contest_state contest_state(const struct play *play,
                                               const struct contest *contest) {
    const struct schedule *schedule = &contest->schedule;
    if (schedule->closed || (schedule->closes_at != 0 && play->now >= schedule->closes_at)) {
        return CONTEST_CLOSED;
    }
    return schedule->starts_at != 0 ? CONTEST_RUNNING : CONTEST_WAITING;
}

// Whether it is closed to one who has this extension.
static inline bool is_closed_despite(const struct play *play, const struct contest *contest,
                                     int64_t extension) {
    return contest_state(play, contest) == CONTEST_CLOSED &&
           (contest->schedule.ended || play->now >= extension);
}

static inline bool contest_has_ended(const struct play *play, const struct contest *contest) {
    return is_closed_despite(play, contest, contest->schedule.last_extension);
}

static inline bool entrant_is_closed(const struct play *play, const struct entrant *entrant) {
    return is_closed_despite(play, entrant->contest, entrant->extension);
}

// NULL if they have not begun.
static inline struct run *latest_run(const struct entrant *entrant) {
    return entrant->run_count > 0 ? &entrant->runs[entrant->run_count - 1] : NULL;
}

#endif
