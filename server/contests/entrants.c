#include "contests/entrants.h"

#include "contests/heading.h"
#include "contests/ranking.h"
#include "contests/reservation.h"
#include "contests/runs.h"
#include "contests/save.h"
#include "contests/sheet.h"
#include "contests/twins.h"
#include "games/changes.h"
#include "games/find.h"

#include <stdlib.h>

struct caller contest_identify(const struct contest *contest, const char *key) {
    if (!key) {
        return (struct caller){0};
    }
    struct key_hash hash = key_hash_of(key);
    const struct token *token = sheet_find_token(contest->sheet, &hash);
    bool counts = token && token->entrant->token == token && !token->entrant->removed;
    return (struct caller){key_hash_equal(&hash, &contest->host_key),
                           counts ? token->entrant : NULL};
}

// Finds one whose removal is not yet committed, too.
static enum play_result find_named(const struct contest *contest, const char *name,
                                   struct entrant **entrant) {
    char *folded = name_fold(name);
    if (!folded) {
        return PLAY_SERVER_FULL;
    }
    *entrant = sheet_find_named(contest->sheet, folded);
    free(folded);
    return *entrant ? PLAY_OK : PLAY_NAME_UNKNOWN;
}

enum play_result contest_find_entrant(const struct contest *contest, const struct name *name,
                                      struct entrant **entrant) {
    enum play_result result = find_named(contest, name->text, entrant);
    return result == PLAY_OK && (*entrant)->removed ? PLAY_NAME_UNKNOWN : result;
}

int32_t entrant_entry(const struct entrant *entrant) {
    return entrant->number;
}

struct entrant *contest_entrant(const struct contest *contest, int32_t entry) {
    struct entrant *entrant = sheet_find_numbered(contest->sheet, entry);
    return entrant && !entrant->removed ? entrant : NULL;
}

static void save_whole(struct play *play, const struct change *change) {
    save_entrant(play, change->subject);
}

static void free_subject(struct play *play, const struct change *change) {
    (void)play;
    entrant_free(change->subject);
}

static const struct change_type added = {.save = save_whole, .undo = free_subject};

static enum play_result insert(struct play *play, struct contest *contest,
                               struct entrant_details *details, struct entrant **entrant) {
    details->number = contest->sheet->next_number;
    if (!changes_reserve(play, 1) || !(*entrant = entrant_insert(contest, details))) {
        return PLAY_SERVER_FULL;
    }
    change_add(play, &added, *entrant);
    contest->schedule.entrants++;
    contest_touch(contest, play->now);
    reservation_settle(play, contest);
    return PLAY_OK;
}

static enum play_result add_one(struct play *play, struct contest *contest,
                                struct entrant_details *details, struct entrant **entrant) {
    enum play_result result = find_named(contest, details->name, entrant);
    if (result != PLAY_NAME_UNKNOWN) {
        return result == PLAY_OK ? PLAY_NAME_TAKEN : result;
    }
    if (contest->schedule.entrants >= MAX_ENTRANTS) {
        return PLAY_CONTEST_FULL;
    }
    result = reservation_check_entrant(play, contest);
    if (result != PLAY_OK) {
        return result;
    }
    size_t changes_before = play->change_count;
    result = contest_will_change(play, contest) ? insert(play, contest, details, entrant)
                                                : PLAY_SERVER_FULL;
    return changes_undo_unless_ok(play, changes_before, result);
}

enum play_result contest_add_entrant(struct play *play, struct contest *contest,
                                     const char *host_key, const struct roster_entry *entry,
                                     struct entrant **entrant) {
    if (contest_is_revealed(play, contest)) {
        return PLAY_CONTEST_REVEALED;
    }
    struct entrant_details details = {.name = entry->name.text, .ref = entry->ref.text};
    return issue_token(host_key, &details.nonce, &details.token)
               ? add_one(play, contest, &details, entrant)
               : PLAY_SERVER_FULL;
}

enum play_result contest_copy_entrants(struct play *play, struct contest *next,
                                       const struct contest *contest) {
    enum play_result result = PLAY_OK;
    for (const struct entrant *entrant = contest->sheet->by_name; entrant && result == PLAY_OK;
         entrant = entrant->by_name.next) {
        struct entrant_details details = {
            .name = entrant->name,
            .ref = entrant->ref,
            .token = entrant->token->hash,
            .nonce = entrant->token->nonce,
        };
        struct entrant *copy = NULL;
        result = entrant->removed ? PLAY_OK : add_one(play, next, &details, &copy);
    }
    return result;
}

enum play_result contest_join(struct play *play, struct contest *contest, const struct name *name,
                              const struct key_text *token, struct entrant **entrant,
                              bool *is_new) {
    struct caller holder = contest_identify(contest, token->text);
    *is_new = !holder.entrant || contest_find_entrant(contest, name, entrant) != PLAY_OK ||
              *entrant != holder.entrant;
    if (!*is_new) {
        return PLAY_OK;
    }
    if (!contest->terms.open_entry) {
        return PLAY_ROSTER_ONLY;
    }
    if (contest_state(play, contest) == CONTEST_CLOSED) {
        return PLAY_CONTEST_CLOSED;
    }
    struct entrant_details details = {.name = name->text, .token = key_hash_of(token->text)};
    if (holder.is_host || sheet_find_token(contest->sheet, &details.token)) {
        return PLAY_TOKEN_TAKEN;
    }
    return add_one(play, contest, &details, entrant);
}

bool entrant_token(const struct entrant *entrant, const char *host_key, struct key_text *token) {
    return recall_token(host_key, entrant->token->nonce, &entrant->token->hash, token);
}

static void keep_token(struct play *play, const struct change *change) {
    (void)play;
    struct token *old = NULL;
    RECALL(change, old);
    token_free(old);
}

static void undo_token(struct play *play, const struct change *change) {
    (void)play;
    struct entrant *entrant = change->subject;
    token_free(entrant->token);
    RECALL(change, entrant->token);
}

static const struct change_type token_replaced = {save_whole, keep_token, undo_token};

static enum play_result rekey_latest_game(struct play *play, const struct entrant *entrant) {
    const struct run *run = latest_run(entrant);
    if (!run || run->result.ending != TM_END_NONE) {
        return PLAY_OK;
    }
    struct game *game = NULL;
    enum play_result result = game_find_numbered(play, run->game, &game);
    return result ? result : game_rekey(play, game);
}

enum play_result entrant_replace_token(struct play *play, struct entrant *entrant,
                                       const char *host_key) {
    size_t changes_before = play->change_count;
    enum play_result result = rekey_latest_game(play, entrant);
    if (result != PLAY_OK) {
        return result;
    }
    struct key_hash hash;
    int64_t nonce = 0;
    struct token *token = issue_token(host_key, &nonce, &hash) && changes_reserve(play, 1)
                              ? token_insert(entrant, &hash, nonce)
                              : NULL;
    if (!token) {
        return changes_undo_unless_ok(play, changes_before, PLAY_SERVER_FULL);
    }
    REMEMBER(change_add(play, &token_replaced, entrant), entrant->token);
    entrant->token = token;
    return PLAY_OK;
}

static void find_last_extension(struct contest *contest) {
    contest->schedule.last_extension = 0;
    for (const struct entrant *entrant = contest->sheet->by_name; entrant;
         entrant = entrant->by_name.next) {
        if (!entrant->removed && entrant->extension > contest->schedule.last_extension) {
            contest->schedule.last_extension = entrant->extension;
        }
    }
}

static void undo_extension(struct play *play, const struct change *change) {
    (void)play;
    RECALL(change, ((struct entrant *)change->subject)->extension);
}

static const struct change_type extended = {.save = save_whole, .undo = undo_extension};

enum play_result entrant_extend(struct play *play, struct entrant *entrant, int64_t closes_at) {
    struct contest *contest = entrant->contest;
    if (contest_is_revealed(play, contest)) {
        return PLAY_CONTEST_REVEALED;
    }
    if (closes_at != 0 && closes_at <= contest->schedule.closes_at) {
        return PLAY_EXTENSION_TOO_EARLY;
    }
    if (!changes_reserve(play, 2) || !contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    REMEMBER(change_add(play, &extended, entrant), entrant->extension);
    entrant->extension = closes_at;
    contest->schedule.ended = false;
    find_last_extension(contest);
    contest_touch(contest, play->now);
    reservation_settle(play, contest);
    return PLAY_OK;
}

static void save_removed(struct play *play, const struct change *change) {
    erase_entrant(play, change->subject);
}

static void undo_removed(struct play *play, const struct change *change) {
    (void)play;
    ((struct entrant *)change->subject)->removed = false;
    ranking_add(change->subject);
}

static const struct change_type removed = {save_removed, free_subject, undo_removed};

enum play_result entrant_remove(struct play *play, struct entrant *entrant) {
    struct contest *contest = entrant->contest;
    if (!changes_reserve(play, (size_t)entrant->run_count + 2) ||
        !contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    for (int32_t slot = 0; slot < entrant->run_count; slot++) {
        if (entrant->runs[slot].game != 0) {
            game_discard_numbered(play, entrant->runs[slot].game);
        }
    }
    change_add(play, &removed, entrant);
    ranking_remove(entrant);
    entrant->removed = true;
    contest->schedule.entrants--;
    if (entrant->extension != 0) {
        find_last_extension(contest);
    }
    reservation_settle(play, contest);
    return PLAY_OK;
}
