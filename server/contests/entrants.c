#include "contests/entrants.h"

#include "contests/save.h"
#include "games/changes.h"
#include "games/find.h"
#include "games/room.h"

#include <stdlib.h>

static enum play_result find_by_name(const struct contest *contest, const struct name *name,
                                     struct entrant **entrant) {
    char *folded = name_fold(name->text);
    if (!folded) {
        return PLAY_SERVER_FULL;
    }
    HASH_FIND(by_name, contest->entrants, folded, strlen(folded), *entrant);
    free(folded);
    return *entrant ? PLAY_OK : PLAY_NAME_UNKNOWN;
}

static void save_whole(struct play *play, const struct change *change) {
    save_entrant(play, change->subject);
}

static void undo_added(struct play *play, const struct change *change) {
    (void)play;
    struct entrant *entrant = change->subject;
    entrant_remove(entrant->contest, entrant);
}

static void undo_new_token(struct play *play, const struct change *change) {
    (void)play;
    memcpy(&((struct entrant *)change->subject)->token, change->before.memo,
           sizeof(struct key_hash));
}

static const struct change_type entrant_added = {.save = save_whole, .undo = undo_added};
static const struct change_type token_replaced = {.save = save_whole, .undo = undo_new_token};

enum play_result entrant_add(struct play *play, struct contest *contest, const char *name,
                             const struct key_hash *token) {
    if (HASH_CNT(by_name, contest->entrants) >= MAX_ENTRANTS) {
        return PLAY_CONTEST_FULL;
    }
    enum play_result result =
        check_memory(contest->account, BUDGET_CREATE, entrant_footprint(contest));
    if (result != PLAY_OK) {
        return result;
    }
    struct entrant *entrant =
        changes_reserve(play, 1) ? entrant_insert(contest, name, token) : NULL;
    if (!entrant) {
        return PLAY_SERVER_FULL;
    }
    change_add(play, &entrant_added, entrant);
    return PLAY_OK;
}

enum play_result entrant_enrol(struct play *play, struct contest *contest, const struct name *name,
                               struct key_text *token) {
    struct entrant *namesake = NULL;
    enum play_result result = find_by_name(contest, name, &namesake);
    if (result != PLAY_NAME_UNKNOWN) {
        return result == PLAY_OK ? PLAY_NAME_TAKEN : result;
    }
    struct key_hash hash;
    return draw_key(token->text, &hash) ? entrant_add(play, contest, name->text, &hash)
                                        : PLAY_SERVER_FULL;
}

enum play_result contest_join(struct play *play, struct contest *contest,
                              const struct address *client, const struct name *name,
                              struct key_text *token) {
    if (!contest->terms.open_entry) {
        return PLAY_ROSTER_ONLY;
    }
    if (contest_state(play, contest) == CONTEST_CLOSED) {
        return PLAY_CONTEST_CLOSED;
    }
    size_t changes_before = play->change_count;
    enum play_result result = admit(play, budget_account(play->budget, client), 0);
    result = result ? result : entrant_enrol(play, contest, name, token);
    if (result == PLAY_OK && !contest_will_change(play, contest)) {
        result = PLAY_SERVER_FULL;
    }
    return changes_undo_unless_ok(play, changes_before, result);
}

enum play_result contest_replace_token(struct play *play, struct contest *contest,
                                       struct name *name, struct key_text *token) {
    struct entrant *entrant = NULL;
    struct key_hash hash;
    enum play_result result = find_by_name(contest, name, &entrant);
    if (result != PLAY_OK || !draw_key(token->text, &hash) || !changes_reserve(play, 1)) {
        return result ? result : PLAY_SERVER_FULL;
    }
    memcpy(change_add(play, &token_replaced, entrant)->before.memo, &entrant->token,
           sizeof entrant->token);
    entrant->token = hash;
    memcpy(name->text, entrant->name, strlen(entrant->name) + 1);
    return PLAY_OK;
}

// Every token is compared, so that the time taken says nothing. NULL for the host.
static enum play_result identify(const struct contest *contest, const char *key,
                                 struct entrant **holder) {
    struct key_hash hash = key_hash_of(key ? key : "");
    *holder = NULL;
    for (struct entrant *entrant = contest->entrants; entrant; entrant = entrant->by_name.next) {
        *holder = key_hash_equal(&hash, &entrant->token) ? entrant : *holder;
    }
    return *holder || key_hash_equal(&hash, &contest->host_key) ? PLAY_OK : PLAY_UNKNOWN_KEY;
}

enum play_result contest_check_host(const struct contest *contest, const char *key) {
    struct entrant *entrant = NULL;
    enum play_result result = identify(contest, key, &entrant);
    return entrant ? PLAY_NOT_HOST : result;
}

enum play_result contest_check_entrant(const struct contest *contest, const char *key,
                                       struct entrant **entrant) {
    enum play_result result = identify(contest, key, entrant);
    return result == PLAY_OK && !*entrant ? PLAY_NOT_ENTRANT : result;
}

const char *entrant_name(const struct entrant *entrant) {
    return entrant->name;
}

enum play_result entrant_next(struct play *play, const struct entrant *entrant, struct game **game,
                              int32_t *maze) {
    const struct contest *contest = entrant->contest;
    enum contest_state state = contest_state(play, contest);
    if (state == CONTEST_CLOSED) {
        return PLAY_CONTEST_CLOSED;
    }
    if (state == CONTEST_WAITING || play->now < contest->schedule.starts_at) {
        return PLAY_CONTEST_NOT_STARTED;
    }
    *maze = entrant->games_begun;
    struct game *latest = *maze > 0 ? entrant->games[*maze - 1].listener.game : NULL;
    latest = latest ? game_find_numbered(play, latest->number) : NULL;
    *game = latest && latest->core.progress.ending == TM_END_NONE ? latest : NULL;
    return *game || *maze < contest->terms.mazes ? PLAY_OK : PLAY_NO_GAMES_LEFT;
}

// No creation is spent: a class's bots can be quick, and the contest's terms bound them already.
enum play_result entrant_blueprint(struct play *play, const struct entrant *entrant,
                                   const struct address *client, tm_spec *blueprint) {
    const struct contest *contest = entrant->contest;
    size_t bytes = game_footprint(tm_grid_size(&contest->terms.blueprint.maze.grid), true);
    enum play_result result = play_check_memory(play, client, BUDGET_CREATE, bytes);
    if (result != PLAY_OK || !tm_spec_copy(blueprint, &contest->terms.blueprint)) {
        return result ? result : PLAY_SERVER_FULL;
    }
    blueprint->rules.seed = secret_maze_seed(&contest->secret, entrant->games_begun);
    return PLAY_OK;
}

enum play_result entrant_create_game(struct play *play, const struct address *client,
                                     TreasureMaze *built, struct entrant *entrant,
                                     struct game **game) {
    struct game_place place = {entrant->contest->number, entrant->position, entrant->games_begun};
    enum play_result result =
        game_create(play, client, built, &(struct ownership){&entrant->as_owner, place}, game);
    if (result == PLAY_OK) {
        entrant_hold_game(play, *game);
    }
    return result;
}
