#include "contests/restore.h"

#include "contests/model.h"
#include "store/store.h"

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
    terms->blueprint.recipe = (tm_recipe){.generator = (tm_generator)record->generator,
                                          .density = (int32_t)record->density,
                                          .loops = (int32_t)record->loops};
    return read_name(&terms->name, record->name) && within(record->mazes, 1, MAX_MAZES) &&
           within(record->rank_by, RANK_BY_TURNS, RANK_BY_TIME) &&
           within(record->generator, TM_CLASSIC, TM_GENERATOR_COUNT - 1) &&
           within(record->density, 0, TM_WHOLE_SHARE) && within(record->loops, 0, TM_WHOLE_SHARE) &&
           read_setup(&terms->blueprint, &record->setup);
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

static bool take_contest(void *context, const struct contest_record *record) {
    struct play *play = context;
    struct contest model = {
        .number = record->number,
        .created_at = record->created_at,
        .account = read_owner(play, record->owner),
    };
    bool sound = model.account && note_number(play, record->number) &&
                 is_stored_number(record->created_at) &&
                 read_fixed(model.id, sizeof model.id, record->id) &&
                 read_fixed(&model.host_key, sizeof model.host_key, record->host_key_hash) &&
                 read_fixed(&model.secret, sizeof model.secret, record->secret) &&
                 read_schedule(&model.schedule, record) && read_terms(&model.terms, record) &&
                 directory_add(&contest_table(play)->stored_contests, record->number,
                               contest_insert(play, &model));
    blueprint_free(&model.terms.blueprint);
    return sound;
}

// Negative, and so in no directory, if either part is out of range.
static int64_t entrant_key(int64_t contest, int64_t position) {
    bool sound = is_stored_number(contest) && within(position, 0, MAX_ENTRANTS - 1);
    return sound ? contest * MAX_ENTRANTS + position : -1;
}

static bool take_entrant(void *context, const struct entrant_record *record) {
    struct play *play = context;
    int64_t key = entrant_key(record->contest, record->position);
    struct contest *contest =
        key < 0 ? NULL : directory_find(&contest_table(play)->stored_contests, record->contest);
    struct name name;
    struct key_hash token;
    return contest && record->position == HASH_CNT(by_name, contest->entrants) &&
           read_name(&name, record->name) && read_fixed(&token, sizeof token, record->token_hash) &&
           directory_add(&contest_table(play)->stored_entrants, key,
                         entrant_insert(contest, name.text, &token));
}

void contests_prepare_reader(struct play *play, struct store_reader *reader) {
    reader->contest_context = play;
    reader->contest = take_contest;
    reader->entrant = take_entrant;
}

struct game_owner *contests_find_owner(struct play *play, struct game_place place) {
    struct entrant *entrant = directory_find(&contest_table(play)->stored_entrants,
                                             entrant_key(place.group, place.member));
    bool sound =
        entrant && within(place.slot, entrant->games_begun, entrant->contest->terms.mazes - 1);
    return sound ? &entrant->as_owner : NULL;
}
