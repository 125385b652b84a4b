#include "contests/restore.h"

#include "contests/model.h"
#include "games/load.h"
#include "games/restore.h"
#include "store/contest_tables.h"

// What counts as a fine name may change with Unicode; a stored one need only be text.
static bool read_name(struct name *name, struct bytes bytes) {
    *name = (struct name){""};
    return within((int64_t)bytes.length, 1, sizeof name->text - 1) &&
           read_fixed(name->text, bytes.length, bytes) && name_is_text(name->text, bytes.length);
}

static bool read_terms(struct contest_terms *terms, const struct contest_record *record) {
    terms->mazes = (int32_t)record->mazes;
    terms->rank_by = (enum rank_by)record->rank_by;
    terms->open_entry = record->open_entry;
    return read_name(&terms->name, record->name) && within(record->mazes, 1, MAX_MAZES) &&
           within(record->rank_by, RANK_BY_TURNS, RANK_BY_TIME) &&
           tm_spec_decode(&terms->blueprint, record->spec.data, record->spec.length,
                          &(tm_fault){0});
}

static bool read_schedule(struct schedule *schedule, const struct contest_record *record) {
    schedule->touched_at = record->touched_at;
    schedule->starts_at = record->starts_at;
    schedule->closes_at = record->closes_at;
    schedule->closed = record->closed;
    schedule->deleted = record->deleted;
    // The host may choose a closing time as late as the year 9999.
    return is_stored_number(record->touched_at) && is_stored_number(record->starts_at) &&
           within(record->closes_at, 0, 4 * MAX_STORED) &&
           read_fixed(schedule->next_id, sizeof schedule->next_id, record->next_id);
}

static bool take_contest(void *context, const void *stored) {
    const struct contest_record *record = stored;
    struct play *play = context;
    struct contest model = {
        .number = record->number,
        .created_at = record->created_at,
        .account = read_account(play, record->owner),
    };
    bool sound = model.account && note_number(play, record->number) &&
                 is_stored_number(record->created_at) &&
                 read_fixed(model.id, sizeof model.id, record->id) &&
                 read_fixed(&model.host_key, sizeof model.host_key, record->host_key_hash) &&
                 read_fixed(&model.secret, sizeof model.secret, record->secret) &&
                 read_schedule(&model.schedule, record) && read_terms(&model.terms, record) &&
                 contest_insert(play, &model);
    tm_spec_free(&model.terms.blueprint);
    return sound;
}

static struct contest *contest_numbered(const struct play *play, int64_t number) {
    struct contest *contest = contest_table(play)->contests;
    while (contest && contest->number != number) {
        contest = contest->by_id.next;
    }
    return contest;
}

static bool take_entrant(void *play, const void *stored) {
    const struct entrant_record *record = stored;
    struct contest *contest = contest_numbered(play, record->contest);
    struct name name;
    struct key_hash token;
    return contest && record->position == HASH_CNT(by_name, contest->entrants) &&
           read_name(&name, record->name) && read_fixed(&token, sizeof token, record->token_hash) &&
           entrant_insert(contest, name.text, &token);
}

static bool read_contests(struct play *play) {
    return contest_table(play)->contests ||
           (store_read(play->store, &contests_table, EVERY_ROW, take_contest, play) &&
            store_read(play->store, &entrants_table, EVERY_ROW, take_entrant, play));
}

static bool hold_game(struct play *play, const struct game *game) {
    if (game->place.slot < CONTAINER_OF(game->owner, struct entrant, as_owner)->games_begun) {
        return false;
    }
    entrant_hold_game(play, (struct game *)game);
    game->owner->type->changed(play, game);
    return true;
}

bool contests_restore(struct play *play, bool migrated, bool check_all) {
    (void)migrated, (void)check_all;
    return read_contests(play) &&
           (!contest_table(play)->contests || restore_visit_owned(play, hold_game));
}

struct game_owner *contests_find_owner(struct play *play, struct game_place place) {
    struct contest *contest = read_contests(play) ? contest_numbered(play, place.group) : NULL;
    struct entrant *entrant = contest ? contest->entrants : NULL;
    while (entrant && entrant->position != place.member) {
        entrant = entrant->by_name.next;
    }
    return entrant && place.slot < contest->terms.mazes ? &entrant->as_owner : NULL;
}
