// What the files of this layer share. No other layer sees inside a game or a contest.
#ifndef PLAY_INTERNAL_H
#define PLAY_INTERNAL_H

#include "play/contests.h"
#include "play/history.h"
#include "play/view.h"
#include "store/store.h"

#define MALLOC_OVERHEAD ((size_t)16)

// A maze of up to this many cells is measured in about a microsecond, and its distances would be a
// quarter of the game's memory, so they are not kept.
enum { SMALL_MAZE = 128 };
enum { ROUTE_UNMEASURED = -2 };

struct game {
    UT_hash_handle by_id;
    uuid_t id;
    struct history *history;
    struct entrant *entrant;  // NULL outside a contest
    struct follower *waiting; // to be told of the next change
    int64_t number;
    int64_t touched_at;
    uint32_t charged;       // bytes, apart from the history
    uint32_t folded_length; // of the history, in the store's own row and not just its log
    int32_t shortest_route; // from this episode's start
    uint8_t contest_maze;
    bool has_change; // one that is not committed yet
    bool needs_fold;
    bool deleted;
    TreasureMaze core;
    UT_hash_handle by_watch_id;
    uuid_t watch_id;
};

struct game_birth {
    int64_t number;
    int64_t at;
    uuid_t id;
    uuid_t watch_id;
    struct account *account;
    struct entrant *entrant;
    int32_t contest_maze;
};

struct entrant {
    struct contest *contest;
    int32_t position;
    int32_t games_begun;
    struct key_hash token;
    char *name;
    char *folded_name;
    UT_hash_handle by_name;
    struct game *games[]; // one for each maze; NULL until begun, and once expired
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

// A change that is made in memory and not yet committed.
struct change {
    const struct change_type *type;
    void *subject;
    union {
        struct {
            struct history *history; // holds a reference
            uint32_t length;
        } game;
        struct schedule schedule;
        struct key_hash token;
    } before;
};

// Only `save` is required. Changes are saved and kept in order, and undone in reverse.
struct change_type {
    void (*save)(struct play *play, const struct change *change);
    void (*keep)(struct play *play, const struct change *change);
    void (*undo)(struct play *play, const struct change *change);
};

struct fold {
    enum { FOLD_IDLE, FOLD_WRITING, FOLD_TRIMMING } phase;
    struct game *next;
    int64_t last_number; // later games were made after the log was marked
    int64_t paused_until;
};

struct play {
    struct budget *budget;
    struct store *store; // NULL if games are kept in memory only
    int64_t game_ttl_ms;
    int64_t now;
    int64_t steady_now;

    struct game *games; // by id, in order of number
    struct game *watched_games;
    struct contest *contests;
    int64_t last_number; // games and contests are numbered together

    struct change *changes;
    size_t change_count;
    size_t change_capacity;
    int64_t changed_at;

    struct game *sweep_game;
    struct contest *sweep_contest;
    int64_t sweep_due_at;
    struct fold fold;
};

// play.c
enum play_result check_memory(const struct account *account, enum budget_purpose purpose,
                              size_t bytes);
// Spends one of the account's creations, if it has one and room for `bytes`.
enum play_result admit(struct play *play, struct account *account, size_t bytes);

// changes.c
// Makes sure that the next `count` calls of change_add have room.
bool changes_reserve(struct play *play, size_t count);
struct change *change_add(struct play *play, const struct change_type *type, void *subject);
// Undoes all but the first `count` changes.
void changes_undo(struct play *play, size_t count);
// For a call that makes several changes, and must make all or none. Returns `result`.
enum play_result changes_undo_unless_ok(struct play *play, size_t count, enum play_result result);

// games.c
size_t game_footprint(size_t cells, bool in_contest);
// Puts a game in the tables, with no change to commit. Takes over `built` on success.
struct game *game_insert(struct play *play, const struct game_birth *birth, TreasureMaze *built);
void game_remove(struct play *play, struct game *game);
// Deletes it whatever the rules. Needs a change reserved.
void game_discard(struct play *play, struct game *game);
// After the core may have allocated or freed: sheds what is not worth keeping, and counts the rest.
void game_recharge(struct game *game);

// moves.c
// Call before any change to a game's episode. False if memory runs out.
bool game_will_change(struct play *play, struct game *game);
// Sets the core to the end of the history. False if the history is impossible.
bool game_replay(struct game *game);

// view.c
// Whether fog still hides the map at this point of an episode.
bool is_fogged(const struct play *play, const struct game *game, const tm_progress *progress);
// Takes out of `progress` what the player cannot see.
void censor_progress(tm_progress *progress, bool fogged);
struct sighting sighting_of(const tm_grid *grid, tm_area area);

// follow.c: tells the followers that wait on a game of a change.
void followers_notify(struct game *game);

// contests.c
// Puts a copy of `model` in the table, with no change to commit.
struct contest *contest_insert(struct play *play, const struct contest *model);
void contest_remove(struct play *play, struct contest *contest);
// Call before any change to a contest's schedule or entrants. False if memory runs out.
bool contest_will_change(struct play *play, struct contest *contest);
// Deletes a contest whose games are all gone. Needs a change reserved.
void contest_discard(struct play *play, struct contest *contest);
enum contest_state contest_state(const struct play *play, const struct contest *contest);
// Notes a committed change to it or one of its games.
void contest_note_play(struct contest *contest, int64_t at);

// entrants.c
struct entrant *entrant_insert(struct contest *contest, const char *name,
                               const struct key_hash *token);
void entrant_remove(struct contest *contest, struct entrant *entrant);
enum play_result entrant_add(struct play *play, struct contest *contest, const char *name,
                             const struct key_hash *token);
// Adds an entrant with a new token, unless the name is taken.
enum play_result entrant_enrol(struct play *play, struct contest *contest, const struct name *name,
                               struct key_text *token);

// expiry.c
bool game_has_expired(const struct play *play, const struct game *game);
void game_touch(struct play *play, struct game *game);
int64_t contest_expires_at(const struct play *play, const struct contest *contest);
void expiry_sweep(struct play *play);

// save.c: games and contests as the store's records.
void save_game(struct play *play, const struct game *game);
struct stretch_record stretch_of(const struct game *game, uint32_t from, uint32_t to);
void save_contest(struct play *play, const struct contest *contest);
void save_entrant(struct play *play, const struct entrant *entrant);

// restore.c: opens the store, and fills the tables from it.
bool restore(struct play *play, const char *path, int wakeup);

// fold.c
bool fold_is_due(const struct play *play);
void fold_slice(struct play *play);

#endif
