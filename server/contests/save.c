#include "contests/save.h"

#include "games/changes.h"
#include "games/save.h"
#include "store/contest_tables.h"

#include <stdlib.h>

static struct bytes bytes_of_text(const char *text) {
    return (struct bytes){text, strlen(text)};
}

static void save_contest(struct play *play, const struct contest *contest) {
    const struct contest_terms *terms = &contest->terms;
    struct buffer spec = {0};
    struct contest_record record = {
        .number = contest->number,
        .id = BYTES_OF(contest->id),
        .name = bytes_of_text(terms->name.text),
        .owner = BYTES_OF(contest->account->client),
        .host_key_hash = BYTES_OF(contest->host_key),
        .secret = BYTES_OF(contest->secret),
        .next_id = BYTES_OF(contest->schedule.next_id),
        .mazes = terms->mazes,
        .rank_by = terms->rank_by,
        .open_entry = terms->open_entry,
        .created_at = contest->created_at,
        .touched_at = contest->schedule.touched_at,
        .starts_at = contest->schedule.starts_at,
        .closes_at = contest->schedule.closes_at,
        .closed = contest->schedule.closed,
        .deleted = contest->schedule.deleted,
        .spec = encode_spec(play->store, &spec, &terms->blueprint),
    };
    store_put(play->store, &contests_table, &record);
    buffer_free(&spec);
}

void save_entrant(struct play *play, const struct entrant *entrant) {
    struct entrant_record record = {
        .contest = entrant->contest->number,
        .position = entrant->position,
        .name = bytes_of_text(entrant->name),
        .token_hash = BYTES_OF(entrant->token),
    };
    store_put(play->store, &entrants_table, &record);
}

static void save_whole(struct play *play, const struct change *change) {
    save_contest(play, change->subject);
}

static void save_discarded(struct play *play, const struct change *change) {
    int64_t number = ((const struct contest *)change->subject)->number;
    store_erase(play->store, &contests_table, QUERY("WHERE number = ?1", number));
    store_erase(play->store, &entrants_table, QUERY("WHERE contest = ?1", number));
}

static void remove_subject(struct play *play, const struct change *change) {
    contest_remove(play, change->subject);
}

static void keep_changed(struct play *play, const struct change *change) {
    contest_note_play(change->subject, play->now);
}

static void undo_changed(struct play *play, const struct change *change) {
    (void)play;
    memcpy(&((struct contest *)change->subject)->schedule, change->before.memo,
           sizeof(struct schedule));
}

static const struct change_type contest_added = {.save = save_whole, .undo = remove_subject};
static const struct change_type contest_changed = {save_whole, keep_changed, undo_changed};
static const struct change_type contest_discarded = {.save = save_discarded,
                                                     .keep = remove_subject};

bool contest_will_change(struct play *play, struct contest *contest) {
    if (!changes_reserve(play, 1)) {
        return false;
    }
    _Static_assert(sizeof contest->schedule <= CHANGE_MEMO_SIZE, "a change must hold it");
    memcpy(change_add(play, &contest_changed, contest)->before.memo, &contest->schedule,
           sizeof contest->schedule);
    contest_touch(contest, play->now);
    return true;
}

void contest_discard(struct play *play, struct contest *contest) {
    change_add(play, &contest_discarded, contest);
}

void contest_note_added(struct play *play, struct contest *contest) {
    change_add(play, &contest_added, contest);
}
