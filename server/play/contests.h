// Contests: the same hidden mazes for every entrant, played as ordinary games.
#ifndef PLAY_CONTESTS_H
#define PLAY_CONTESTS_H

#include "play/games.h"
#include "play/keys.h"
#include "play/names.h"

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

// What a contest is made with, and a rematch copies.
struct contest_terms {
    struct name name;
    int32_t mazes;
    enum rank_by rank_by;
    bool open_entry;
    struct blueprint blueprint; // its seed is unused
};

struct key_text {
    char text[SECRET_TEXT_SIZE];
};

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

// `key` may be NULL.
enum play_result contest_check_host(const struct contest *contest, const char *key);
enum play_result contest_check_entrant(const struct contest *contest, const char *key,
                                       struct entrant **entrant);

enum play_result contest_join(struct play *play, struct contest *contest,
                              const struct address *client, const struct name *name,
                              struct key_text *token);
// Corrects `name` to the entrant's own spelling.
enum play_result contest_replace_token(struct play *play, struct contest *contest,
                                       struct name *name, struct key_text *token);

// Starting or closing a second time changes nothing.
enum play_result contest_start(struct play *play, struct contest *contest, int64_t countdown_ms);
enum play_result contest_close(struct play *play, struct contest *contest);
// It and its games are gone at once, and the sweep soon frees their memory.
enum play_result contest_delete(struct play *play, struct contest *contest);
// Closes the contest and makes its successor, unless it has one.
enum play_result contest_rematch(struct play *play, struct contest *contest,
                                 const struct address *client, struct contest **next, bool *is_new);

const char *entrant_name(const struct entrant *entrant);
// The entrant's unfinished game; or NULL, and the number of the maze that is due.
enum play_result entrant_next(struct play *play, const struct entrant *entrant, struct game **game,
                              int32_t *maze);
// The blueprint of the maze that is due, if the client has the memory for it.
enum play_result entrant_blueprint(struct play *play, const struct entrant *entrant,
                                   const struct address *client, struct blueprint *blueprint);

#endif
