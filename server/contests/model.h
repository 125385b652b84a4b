// Contests and entrants in memory. Nothing here is a change to commit.
#ifndef CONTESTS_MODEL_H
#define CONTESTS_MODEL_H

#include "base/buffer.h"
#include "contests/keys.h"
#include "contests/terms.h"
#include "games/game.h"

struct entrant {
    struct game_owner as_owner;
    struct contest *contest;
    int32_t position;
    int32_t games_begun;
    struct key_hash token;
    char *name;
    char *folded_name;
    UT_hash_handle by_name;
    struct seat {
        struct game_listener listener; // its game is NULL until begun, and once deleted
        struct entrant *entrant;
    } games[];
};

// The part of a contest that changes.
struct schedule {
    int64_t touched_at;
    int64_t starts_at; // 0 until the host starts it
    int64_t closes_at; // 0 if there is no closing time
    bool closed;       // by the host, whatever the clock says later
    bool deleted;      // by the host, so it counts as expired
    uuid_t next_id;
};

struct contest {
    UT_hash_handle by_id;
    uuid_t id;
    int64_t number;
    int64_t created_at;
    struct account *account;
    struct contest_terms terms;
    struct key_hash host_key;
    struct secret secret;
    struct schedule schedule;
    struct entrant *entrants; // a hash table by folded name, in order of entry
    size_t game_count;
    uint64_t version; // counts committed changes to it and its games
};

// The extension's state.
struct contest_table {
    struct contest *contests;
    struct contest *sweep_next;
};

static inline struct contest_table *contest_table(const struct play *play) {
    return play->extension_state;
}

size_t contest_footprint(const struct contest_terms *terms);
// Puts a copy of `model` in the table.
struct contest *contest_insert(struct play *play, const struct contest *model);
void contest_remove(struct play *play, struct contest *contest);

enum contest_state contest_state(const struct play *play, const struct contest *contest);
int64_t contest_expires_at(const struct play *play, const struct contest *contest);
void contest_touch(struct contest *contest, int64_t at);
// Notes a committed change to it or one of its games.
void contest_note_play(struct contest *contest, int64_t at);

void entrant_hold_game(struct play *play, struct game *game);
size_t entrant_footprint(const struct contest *contest);
struct entrant *entrant_insert(struct contest *contest, const char *name,
                               const struct key_hash *token);
void entrant_remove(struct contest *contest, struct entrant *entrant);

#endif
