// A contest's life: made, started, closed, played again and deleted.
#include "contests/contests.h"

#include "contests/heading.h"
#include "contests/reservation.h"
#include "contests/restore.h"
#include "contests/runs.h"
#include "contests/sheet.h"
#include "contests/twins.h"
#include "games/changes.h"
#include "games/room.h"

static enum play_result admit_contest(struct play *play, struct account *account,
                                      const struct contest_request *request, size_t entrants) {
    enum play_result result =
        reservation_check_contest(play, account, &request->terms, &request->course, entrants);
    if (result != PLAY_OK) {
        return result;
    }
    if (HASH_CNT(by_id, contest_table(play)->by_id) >= MAX_CONTESTS) {
        return PLAY_TOO_MANY_CONTESTS;
    }
    if (play->budget->create_rate > 0 && account->contests >= MAX_OWN_CONTESTS) {
        return PLAY_TOO_MANY_OWN_CONTESTS;
    }
    return room_admit(play, account, heading_footprint(), 1, NULL);
}

// Makes it with no entrants, if there is room for so many.
static enum play_result add(struct play *play, const struct address *client,
                            struct contest_request *request, const struct key_hash *host_key,
                            size_t entrants, struct contest **contest) {
    struct contest model = {
        .number = ++play->last_number,
        .created_at = play->now,
        .account = budget_account(play->budget, client),
        .terms = request->terms,
        .host_key = *host_key,
        .secret = request->secret,
        .schedule = {.touched_at = play->now, .closes_at = request->closes_at},
    };
    if (!twins_choose_family(play, &model)) {
        return PLAY_SECRET_OVERUSED;
    }
    enum play_result result =
        model.account ? admit_contest(play, model.account, request, entrants) : PLAY_SERVER_FULL;
    if (result != PLAY_OK) {
        return result;
    }
    if (!random_uuid(&play->ids, model.id) || !changes_reserve(play, 1) ||
        !(*contest = contest_insert(play, &model, request->name))) {
        return PLAY_SERVER_FULL;
    }
    contest_note_added(play, *contest);
    if (!sheet_open(play, *contest, &request->course, &sheet_as_owner) ||
        !contest_will_change(play, *contest)) {
        return PLAY_SERVER_FULL;
    }
    reservation_settle(play, *contest);
    return PLAY_OK;
}

enum play_result contest_create(struct play *play, const struct address *client,
                                struct contest_request *request, const struct roster *roster,
                                struct key_text *host_key, size_t *enrolled,
                                struct contest **contest) {
    struct key_hash hash;
    if (!draw_key(host_key, &hash)) {
        return PLAY_SERVER_FULL;
    }
    size_t changes_before = play->change_count;
    enum play_result result = add(play, client, request, &hash, roster->count, contest);
    for (*enrolled = 0; result == PLAY_OK && *enrolled < roster->count;) {
        struct entrant *entrant = NULL;
        result = contest_add_entrant(play, *contest, host_key->text, &roster->entries[*enrolled],
                                     &entrant);
        *enrolled += result == PLAY_OK;
    }
    return changes_undo_unless_ok(play, changes_before, result);
}

void contest_latch_deadlines(struct play *play, struct contest *contest) {
    struct schedule *schedule = &contest->schedule;
    bool closed = contest_state(play, contest) == CONTEST_CLOSED;
    bool ended = contest_has_ended(play, contest);
    if ((closed != schedule->closed || ended != schedule->ended) &&
        contest_will_change(play, contest)) {
        schedule->closed = closed;
        schedule->ended = ended;
        reservation_settle(play, contest);
    }
}

enum play_result contest_find_heading(const struct play *play, const uuid_t id,
                                      struct contest **contest) {
    HASH_FIND(by_id, contest_table(play)->by_id, id, sizeof(uuid_t), *contest);
    return *contest && !(*contest)->schedule.deleted ? PLAY_OK : PLAY_NO_CONTEST;
}

enum play_result contest_find(struct play *play, const uuid_t id, bool may_wait,
                              struct contest **contest) {
    if (contest_find_heading(play, id, contest) != PLAY_OK) {
        return PLAY_NO_CONTEST;
    }
    // Only the sheet knows the time of the last move, which puts off expiry.
    enum play_result result = contest_load(play, *contest, may_wait);
    if (result == PLAY_OK) {
        contest_latch_deadlines(play, *contest);
    }
    bool expired = result == PLAY_OK && play->now >= contest_expires_at(play, *contest);
    return expired ? PLAY_NO_CONTEST : result;
}

// Notes a change that the host makes, which keeps the contest alive.
static bool will_be_touched(struct play *play, struct contest *contest) {
    bool noted = contest_will_change(play, contest);
    if (noted) {
        contest_touch(contest, play->now);
    }
    return noted;
}

enum play_result contest_start(struct play *play, struct contest *contest, int64_t countdown_ms) {
    if (contest_state(play, contest) == CONTEST_CLOSED &&
        (contest->schedule.starts_at != 0 || contest_has_ended(play, contest))) {
        return PLAY_CONTEST_CLOSED;
    }
    if (contest->schedule.starts_at != 0) {
        return PLAY_OK;
    }
    if (!will_be_touched(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    contest->schedule.starts_at = play->now + countdown_ms;
    return PLAY_OK;
}

enum play_result contest_close(struct play *play, struct contest *contest) {
    if (contest_state(play, contest) == CONTEST_CLOSED) {
        return PLAY_OK;
    }
    size_t changes_before = play->change_count;
    if (!contest_count_pending_moves(play, contest) || !will_be_touched(play, contest)) {
        return changes_undo_unless_ok(play, changes_before, PLAY_SERVER_FULL);
    }
    contest->schedule.closed = true;
    contest->schedule.closes_at = play->now;
    contest->schedule.ended = contest_has_ended(play, contest);
    reservation_settle(play, contest);
    return PLAY_OK;
}

enum play_result contest_amend(struct play *play, struct contest *contest, const struct name *name,
                               const int64_t *closes_at) {
    if (contest_state(play, contest) == CONTEST_CLOSED) {
        return PLAY_CONTEST_CLOSED;
    }
    size_t changes_before = play->change_count;
    if (!will_be_touched(play, contest) || (name && !contest_rename(play, contest, name->text))) {
        return changes_undo_unless_ok(play, changes_before, PLAY_SERVER_FULL);
    }
    if (closes_at) {
        contest->schedule.closes_at = *closes_at;
    }
    return PLAY_OK;
}

enum play_result contest_delete(struct play *play, struct contest *contest) {
    if (!contest_will_change(play, contest)) {
        return PLAY_SERVER_FULL;
    }
    contest->schedule.deleted = true;
    reservation_settle(play, contest);
    contest_table(play)->sweep_next = contest;
    return PLAY_OK;
}

enum play_result contest_replace_host_key(struct play *play, struct contest *contest,
                                          struct key_text *host_key) {
    struct key_hash hash;
    bool replaced = draw_key(host_key, &hash) && contest_change_host_key(play, contest, &hash);
    return replaced ? PLAY_OK : PLAY_SERVER_FULL;
}

enum play_result contest_find_rematch(struct play *play, const struct contest *contest,
                                      struct contest **next) {
    return contest_find(play, contest->schedule.next_id, true, next);
}

enum play_result contest_plan_rematch(const struct contest *contest,
                                      struct contest_request *request) {
    request->terms = contest->terms;
    bool planned = course_for_rematch(&request->course, &contest->sheet->course) &&
                   draw_secret(&request->secret);
    return planned ? PLAY_OK : PLAY_SERVER_FULL;
}

enum play_result contest_rematch(struct play *play, struct contest *contest,
                                 const struct address *client, struct contest_request *request,
                                 struct contest **next) {
    bool is_open = contest_state(play, contest) != CONTEST_CLOSED;
    request->name = contest->name;
    request->closes_at = is_open ? contest->schedule.closes_at : 0;
    size_t changes_before = play->change_count;
    // The close comes first, as it frees the room for games that will now not be played.
    enum play_result result = contest_close(play, contest);
    result = result ? result
                    : add(play, client, request, &contest->host_key,
                          (size_t)contest->schedule.entrants, next);
    result = result ? result : contest_copy_entrants(play, *next, contest);
    if (result == PLAY_OK && !will_be_touched(play, contest)) {
        result = PLAY_SERVER_FULL;
    }
    if (result == PLAY_OK) {
        uuid_copy(contest->schedule.next_id, (*next)->id);
    }
    return changes_undo_unless_ok(play, changes_before, result);
}
