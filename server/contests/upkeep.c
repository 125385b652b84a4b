#include "contests/upkeep.h"

#include "base/clock.h"
#include "contests/contests.h"
#include "contests/heading.h"
#include "contests/reservation.h"
#include "contests/restore.h"
#include "contests/sheet.h"
#include "games/changes.h"
#include "games/evict.h"

#define RETRY_MS (10 * MINUTE_MS)
#define IDLE_MS MINUTE_MS
#define IDLE_WHEN_SHORT_MS SECOND_MS

// A slice stops after so many headings, or so many entrants and games.
enum { SLICE_LOOKS = 512, SLICE_ITEMS = 512 };

static void evict_games(struct play *play, const struct sheet *sheet) {
    for (const struct entrant *entrant = sheet->by_name; entrant && sheet->as_owner.resident > 0;
         entrant = entrant->by_name.next) {
        for (int32_t slot = 0; slot < entrant->run_count; slot++) {
            evict_game(play, entrant->runs[slot].game);
        }
    }
}

// No change to a contest may be pending.
static void drop_idle(struct play *play, int64_t idle_ms) {
    struct contest_table *table = contest_table(play);
    for (size_t items = 0; play->store && table->sheets && items < 16 * SLICE_ITEMS;) {
        struct sheet *sheet = table->sheets;
        if (play->steady_now - sheet->used_at < idle_ms) {
            return;
        }
        items += 1 + sheet->ranked + sheet->run_count;
        evict_games(play, sheet);
        if (sheet->as_owner.resident == 0) {
            sheet_close(play, sheet->contest);
        } else {
            sheet_note_use(play, sheet);
        }
    }
}

void contests_shed(struct play *play) {
    drop_idle(play, IDLE_WHEN_SHORT_MS);
}

static enum play_result load(struct play *play, struct contest *contest, size_t *items) {
    if (contest_is_loaded(contest)) {
        return PLAY_OK;
    }
    if (play->steady_now < contest->retry_at) {
        return PLAY_UNREADABLE;
    }
    enum play_result result = contest_load(play, contest, true);
    if (result == PLAY_UNREADABLE) {
        contest->retry_at = play->steady_now + RETRY_MS;
    } else {
        *items += result == PLAY_WAIT
                      ? SLICE_ITEMS
                      : 1 + (contest->sheet->ranked + contest->sheet->run_count) / 16;
    }
    return result;
}

// A contest goes after its entrants and their games, so that no game is stored without its owner.
// False if there is more of it for another slice.
static bool take_apart(struct play *play, struct contest *contest, size_t *items) {
    const struct sheet *sheet = contest->sheet;
    while (sheet->ranked > 0) {
        struct entrant *entrant = sheet->ranking[sheet->ranked - 1];
        if (*items >= SLICE_ITEMS || entrant_remove(play, entrant) != PLAY_OK) {
            return false;
        }
        *items += 1 + (size_t)entrant->run_count;
    }
    if (changes_reserve(play, 1)) {
        contest_discard(play, contest);
    }
    return true;
}

static bool has_expired(const struct play *play, const struct contest *contest) {
    return play->now >= contest_expires_at(play, contest) && calendar_is_trusted(&play->calendar);
}

// False if there is more to do to it.
static bool tend(struct play *play, struct contest *contest, size_t *items) {
    const struct schedule *schedule = &contest->schedule;
    bool is_ending = !schedule->ended && contest_has_ended(play, contest);
    bool needs_sheet = schedule->deleted || is_ending || has_expired(play, contest);
    enum play_result result = needs_sheet ? load(play, contest, items) : PLAY_OK;
    if (result != PLAY_OK) {
        return result != PLAY_WAIT;
    }
    // Loading has told the time of its last move, which may put off expiry.
    if (!schedule->deleted && has_expired(play, contest)) {
        contest_delete(play, contest);
    }
    if (schedule->deleted) {
        return take_apart(play, contest, items);
    }
    contest_latch_deadlines(play, contest);
    // Games can run far longer than was foreseen.
    if (contest_is_loaded(contest) &&
        reservation_due(play, contest) > schedule->reserved + schedule->reserved / 8 &&
        contest_will_change(play, contest)) {
        reservation_settle(play, contest);
    }
    return true;
}

bool contests_sweep(struct play *play) {
    struct contest_table *table = contest_table(play);
    drop_idle(play, IDLE_MS);
    struct contest *contest = table->sweep_next ? table->sweep_next : table->by_id;
    size_t items = 0;
    for (int looks = 0; contest && looks < SLICE_LOOKS && items < SLICE_ITEMS; looks++) {
        if (!tend(play, contest, &items)) {
            break;
        }
        contest = contest->by_id.next;
    }
    table->sweep_next = contest;
    return items >= SLICE_ITEMS;
}
