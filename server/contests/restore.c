#include "contests/restore.h"

#include "contests/heading.h"
#include "contests/names.h"
#include "contests/ranking.h"
#include "contests/runs.h"
#include "contests/sheet.h"
#include "games/load.h"
#include "store/contest_tables.h"
#include "store/store.h"

#include <stdlib.h>
#include <treasure_maze/solve.h>

// A few milliseconds' worth.
enum { SLICE_RUNS = 8192 };

// What counts as a fine name may change with Unicode; a stored one need only be text.
static bool read_text(struct name *name, struct bytes bytes) {
    *name = (struct name){""};
    return bytes.length == 0 ||
           (bytes.length < sizeof name->text && read_fixed(name->text, bytes.length, bytes) &&
            name_is_text(name->text, bytes.length));
}

static bool read_terms(struct contest_terms *terms, const struct contest_record *record) {
    *terms = (struct contest_terms){
        .mazes = (int32_t)record->mazes,
        .attempts = (int32_t)record->attempts,
        .rank_by = (enum rank_by)record->rank_by,
        .open_entry = record->open_entry,
        .anonymous = record->anonymous,
        .reveal = record->reveal,
    };
    return within(record->mazes, 1, MAX_MAZES) && within(record->attempts, 1, MAX_ATTEMPTS) &&
           within(record->rank_by, RANK_BY_TURNS, RANK_BY_REWARD);
}

static bool read_schedule(struct schedule *schedule, const struct contest_record *record) {
    *schedule = (struct schedule){
        .touched_at = record->touched_at,
        .starts_at = record->starts_at,
        .closes_at = record->closes_at,
        .last_extension = record->last_extension,
        .reserved = record->reserved,
        .entrants = (int32_t)record->entrants,
        .closed = record->closed,
        .ended = record->ended,
        .deleted = record->deleted,
    };
    // Release 1.0 took a closing time as late as the year 9999.
    return is_stored_number(record->touched_at) && is_stored_number(record->starts_at) &&
           within(record->closes_at, 0, 4 * MAX_STORED) &&
           is_stored_number(record->last_extension) && is_stored_number(record->reserved) &&
           within(record->entrants, 0, MAX_ENTRANTS) &&
           read_fixed(schedule->next_id, sizeof schedule->next_id, record->next_id);
}

static bool take_contest(void *play, const void *row) {
    const struct contest_record *record = row;
    struct contest model = {
        .number = record->number,
        .created_at = record->created_at,
        .account = read_account(play, record->owner),
        .family = record->family,
    };
    struct name name;
    return model.account && note_number(play, record->number) &&
           is_stored_number(record->created_at) && read_text(&name, record->name) &&
           read_fixed(model.id, sizeof model.id, record->id) &&
           read_fixed(&model.host_key, sizeof model.host_key, record->host_key_hash) &&
           read_fixed(&model.secret, sizeof model.secret, record->secret) &&
           read_schedule(&model.schedule, record) && read_terms(&model.terms, record) &&
           contest_insert(play, &model, name.text);
}

bool contests_restore(struct play *play) {
    struct contest_table *table = contest_table(play);
    table->is_restored =
        table->is_restored ||
        store_read(play->store, &contests_table, QUERY("ORDER BY number", 0), take_contest, play);
    return table->is_restored;
}

struct loading {
    struct contest *contest;
    struct course course;
};

static bool take_spec(void *context, const void *row) {
    struct loading *loading = context;
    const struct course_record *record = row;
    struct course *course = &loading->course;
    if (record->maze != course->count || record->maze >= loading->contest->terms.mazes) {
        return false;
    }
    tm_spec *specs = reallocarray(course->specs, (size_t)course->count + 1, sizeof *specs);
    course->specs = specs ? specs : course->specs;
    tm_fault fault;
    bool sound = specs && tm_spec_decode(&specs[course->count], record->spec.data,
                                         record->spec.length, &fault);
    course->count += sound;
    return sound;
}

static bool take_entrant(void *context, const void *row) {
    struct contest *contest = ((struct loading *)context)->contest;
    const struct entrant_record *record = row;
    struct name name;
    struct name ref;
    struct entrant_details details = {
        .number = (int32_t)record->number,
        .name = name.text,
        .ref = ref.text,
        .nonce = record->token_nonce,
        .extension = record->extension,
    };
    return within(record->number, contest->sheet->next_number, INT32_MAX - 1) &&
           contest->sheet->ranked < (size_t)contest->schedule.entrants &&
           is_stored_number(record->extension) && read_text(&name, record->name) && *name.text &&
           read_text(&ref, record->ref) &&
           read_fixed(&details.token, sizeof details.token, record->token_hash) &&
           entrant_insert(contest, &details);
}

static bool read_run(struct run *run, const struct run_record *record) {
    run->game = record->game;
    run->result = (struct run_result){
        .reward = record->reward,
        .moved_at = record->moved_at,
        .turns = (int32_t)record->turns,
        .shortest_route = (int32_t)record->shortest_route,
        .ending = (tm_ending)record->ending,
    };
    return within(record->game, 0, MAX_STORED) && within(record->turns, 0, INT32_MAX) &&
           within(record->ending, TM_END_NONE, TM_END_RESIGNED) &&
           within(record->reward, -16 * MAX_STORED, 16 * MAX_STORED) &&
           within(record->shortest_route, TM_NO_ROUTE, 2 * TM_MAX_SIDE * TM_MAX_SIDE) &&
           is_stored_number(record->moved_at) && within(record->player_row, 0, TM_MAX_SIDE) &&
           within(record->player_col, 0, TM_MAX_SIDE) &&
           read_fixed(run->watch_id, sizeof run->watch_id, record->watch_id);
}

static bool take_run(void *context, const void *row) {
    struct entrant *entrant = context;
    struct contest *contest = entrant->contest;
    const struct run_record *record = row;
    if (record->entrant != entrant->number || record->slot != entrant->run_count ||
        record->slot >= slot_count(&contest->terms) || !entrant_add_run(entrant)) {
        return false;
    }
    entrant->position = (tm_cell){(int32_t)record->player_row, (int32_t)record->player_col};
    if (!read_run(latest_run(entrant), record)) {
        return false;
    }
    contest->sheet->turns += record->turns;
    contest_note_move(contest, record->moved_at);
    return true;
}

// All but the runs.
static bool read_sheet(struct play *play, struct loading *loading) {
    struct store *store = play->store;
    struct contest *contest = loading->contest;
    int64_t number = contest->number;
    if (!store_read(store, &courses_table, QUERY("WHERE contest = ?1 ORDER BY maze", number),
                    take_spec, loading)) {
        return false;
    }
    int32_t specs = loading->course.count;
    bool is_whole = specs == 1 || specs == contest->terms.mazes;
    if (is_whole &&
        !(sheet_open(play, contest, &loading->course, &sheet_as_owner) &&
          store_read(store, &entrants_table, QUERY("WHERE contest = ?1 ORDER BY number", number),
                     take_entrant, loading))) {
        return false;
    }
    if (!is_whole || contest->sheet->ranked != (size_t)contest->schedule.entrants) {
        store_note_damage(store);
        return false;
    }
    contest->sheet->unread = contest->sheet->by_name;
    return true;
}

// The range takes in any numbers next to theirs that are nobody's, where a run would be damage.
static bool read_runs(struct play *play, struct entrant *entrant) {
    const struct entrant *next = entrant->by_name.next;
    struct query query =
        QUERY("WHERE contest = ?1 AND entrant >= ?2 AND entrant < ?3 ORDER BY entrant, slot",
              entrant->contest->number, entrant->by_name.prev ? entrant->number : INT64_MIN,
              next ? next->number : INT64_MAX);
    return store_read(play->store, &runs_table, query, take_run, entrant);
}

static enum play_result read_unread(struct play *play, struct sheet *sheet, bool may_wait) {
    size_t slice_end = may_wait ? sheet->run_count + SLICE_RUNS : SIZE_MAX;
    for (; sheet->unread && sheet->run_count < slice_end;
         sheet->unread = sheet->unread->by_name.next) {
        if (!read_runs(play, sheet->unread)) {
            return PLAY_UNREADABLE;
        }
        ranking_update(sheet->unread);
    }
    return sheet->unread ? PLAY_WAIT : PLAY_OK;
}

enum play_result contest_load(struct play *play, struct contest *contest, bool may_wait) {
    bool sound = true;
    if (contest->sheet) {
        sheet_note_use(play, contest->sheet);
    } else {
        struct loading loading = {.contest = contest};
        sound = read_sheet(play, &loading);
        course_free(&loading.course);
    }
    enum play_result result = sound ? read_unread(play, contest->sheet, may_wait) : PLAY_UNREADABLE;
    if (result == PLAY_UNREADABLE && contest->sheet) {
        sheet_close(play, contest);
    }
    return result;
}
