#include "contests/extension.h"

#include "contests/heading.h"
#include "contests/reservation.h"
#include "contests/restore.h"
#include "contests/runs.h"
#include "contests/save.h"
#include "contests/sheet.h"
#include "contests/upkeep.h"
#include "games/restore.h"

#include <stdlib.h>

static bool open_table(struct play *play) {
    play->extension_state = calloc(1, sizeof(struct contest_table));
    return play->extension_state != NULL;
}

static void close_table(struct play *play) {
    struct contest_table *table = contest_table(play);
    while (table && table->by_id) {
        contest_remove(play, table->by_id);
    }
    free(table);
}

// The start of a server reads the games in the log before it comes to the contests.
static enum play_result find_owner(struct play *play, struct game_place place, bool may_wait,
                                   struct game_owner **owner) {
    struct contest *contest = NULL;
    if (contests_restore(play)) {
        HASH_FIND(by_number, contest_table(play)->by_number, &place.group, sizeof place.group,
                  contest);
    }
    enum play_result result = contest ? contest_load(play, contest, may_wait) : PLAY_UNREADABLE;
    if (result != PLAY_OK) {
        return result;
    }
    *owner = &contest->sheet->as_owner;
    bool has_place = sheet_find_numbered(contest->sheet, place.member) &&
                     place.slot < slot_count(&contest->terms);
    return has_place ? PLAY_OK : PLAY_UNREADABLE;
}

static bool restore_contests(struct play *play, bool migrated, bool check_all) {
    if (!contests_restore(play) || (migrated && !restore_visit_owned(play, run_recover))) {
        return false;
    }
    for (struct contest *contest = contest_table(play)->by_id; contest && (migrated || check_all);
         contest = contest->by_id.next) {
        if (contest_load(play, contest, false) != PLAY_OK) {
            return false;
        }
        if (migrated) {
            reservation_settle(play, contest);
            save_heading(play, contest);
        } else if (contest->sheet->as_owner.resident == 0) {
            sheet_close(play, contest);
        }
    }
    return true;
}

static size_t count_contests(const struct play *play) {
    return HASH_CNT(by_id, contest_table(play)->by_id);
}

const struct play_extension contests_extension = {
    .open = open_table,
    .close = close_table,
    .restore = restore_contests,
    .find_owner = find_owner,
    .sweep = contests_sweep,
    .shed = contests_shed,
    .count = count_contests,
};
