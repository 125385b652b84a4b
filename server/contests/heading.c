#include "contests/heading.h"

#include "base/clock.h"
#include "contests/save.h"
#include "contests/sheet.h"
#include "contests/twins.h"
#include "games/changes.h"
#include "games/room.h"

#include <stdlib.h>
#include <sys/param.h>

// With a name of the usual length.
size_t heading_footprint(void) {
    return sizeof(struct contest) + 64;
}

static void take_apart(struct contest_table *table, struct contest *contest) {
    if (HASH_WAS_ADDED(contest->by_id)) {
        HASH_DELETE(by_id, table->by_id, contest);
    }
    if (HASH_WAS_ADDED(contest->by_number)) {
        HASH_DELETE(by_number, table->by_number, contest);
    }
    free(contest->name);
    free(contest);
}

struct contest *contest_insert(struct play *play, const struct contest *model, const char *name) {
    struct contest_table *table = contest_table(play);
    struct contest *contest = malloc(sizeof *contest);
    if (!contest) {
        return NULL;
    }
    *contest = *model;
    contest->name = strdup(name);
    contest->version = 1;
    HASH_ADD(by_id, table->by_id, id, sizeof contest->id, contest);
    HASH_ADD(by_number, table->by_number, number, sizeof contest->number, contest);
    if (!contest->name || !HASH_WAS_ADDED(contest->by_id) || !HASH_WAS_ADDED(contest->by_number) ||
        !twins_link(table, contest)) {
        take_apart(table, contest);
        return NULL;
    }
    account_adjust_kept(contest->account, 0, heading_footprint());
    contest->account->contests++;
    return contest;
}

void contest_remove(struct play *play, struct contest *contest) {
    struct contest_table *table = contest_table(play);
    if (contest->sheet) {
        sheet_close(play, contest);
    }
    if (table->sweep_next == contest) {
        table->sweep_next = contest->by_id.next;
    }
    twins_unlink(table, contest);
    account_adjust_kept(contest->account, heading_footprint(), 0);
    contest->account->contests--;
    take_apart(table, contest);
}

int64_t contest_expires_at(const struct play *play, const struct contest *contest) {
    const struct schedule *schedule = &contest->schedule;
    int64_t last = MAX(schedule->touched_at, MAX(schedule->closes_at, schedule->last_extension));
    return schedule->deleted ? 0 : last + MAX(CONTEST_KEPT_DAYS * DAY_MS, play->game_ttl_ms);
}

void contest_touch(struct contest *contest, int64_t at) {
    contest->schedule.touched_at = MAX(contest->schedule.touched_at, at);
}

void contest_note_move(struct contest *contest, int64_t at) {
    contest->sheet->moved_at = MAX(contest->sheet->moved_at, at);
    contest_touch(contest, at);
}

// A roster makes thousands of changes to one heading, and one write does for them all.
static void save_changed(struct play *play, const struct change *change) {
    struct contest *contest = change->subject;
    if (contest->is_unsaved) {
        save_heading(play, contest);
        contest->is_unsaved = false;
    }
}

static void save_new(struct play *play, const struct change *change) {
    save_changed(play, change);
    save_course(play, change->subject);
}

static struct change *add_change(struct play *play, const struct change_type *type,
                                 struct contest *contest) {
    contest->is_unsaved = true;
    return change_add(play, type, contest);
}

static void save_discarded(struct play *play, const struct change *change) {
    erase_contest(play, change->subject);
}

static void remove_subject(struct play *play, const struct change *change) {
    contest_remove(play, change->subject);
}

static const struct change_type added = {.save = save_new, .undo = remove_subject};
static const struct change_type discarded = {.save = save_discarded, .keep = remove_subject};

void contest_note_added(struct play *play, struct contest *contest) {
    add_change(play, &added, contest);
}

void contest_discard(struct play *play, struct contest *contest) {
    change_add(play, &discarded, contest);
}

static void note_new_version(struct contest *contest) {
    contest->version++;
    if (contest->sheet) {
        contest->sheet->next_deadline = 0;
    }
}

static void undo_schedule(struct play *play, const struct change *change) {
    struct contest *contest = change->subject;
    int64_t reserved = contest->schedule.reserved;
    RECALL(change, contest->schedule);
    room_adjust(play, contest->account, contest->schedule.reserved - reserved, 0);
    note_new_version(contest);
}

static const struct change_type rescheduled = {.save = save_changed, .undo = undo_schedule};

bool contest_will_change(struct play *play, struct contest *contest) {
    if (!changes_reserve(play, 1)) {
        return false;
    }
    REMEMBER(add_change(play, &rescheduled, contest), contest->schedule);
    note_new_version(contest);
    return true;
}

static void keep_name(struct play *play, const struct change *change) {
    (void)play;
    char *old_name = NULL;
    RECALL(change, old_name);
    free(old_name);
}

static void undo_name(struct play *play, const struct change *change) {
    (void)play;
    struct contest *contest = change->subject;
    free(contest->name);
    RECALL(change, contest->name);
}

static const struct change_type renamed = {save_changed, keep_name, undo_name};

bool contest_rename(struct play *play, struct contest *contest, const char *name) {
    char *copy = changes_reserve(play, 1) ? strdup(name) : NULL;
    if (copy) {
        REMEMBER(add_change(play, &renamed, contest), contest->name);
        contest->name = copy;
    }
    return copy != NULL;
}

static void undo_host_key(struct play *play, const struct change *change) {
    (void)play;
    RECALL(change, ((struct contest *)change->subject)->host_key);
}

static const struct change_type rekeyed = {.save = save_changed, .undo = undo_host_key};

bool contest_change_host_key(struct play *play, struct contest *contest,
                             const struct key_hash *key) {
    if (!changes_reserve(play, 1)) {
        return false;
    }
    REMEMBER(add_change(play, &rekeyed, contest), contest->host_key);
    contest->host_key = *key;
    return true;
}
