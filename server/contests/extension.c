#include "contests/extension.h"

#include "contests/restore.h"
#include "contests/save.h"
#include "games/changes.h"

#include <stdlib.h>

enum { SWEEP_LOOKS = 512 };

static bool open_table(struct play *play) {
    play->extension_state = calloc(1, sizeof(struct contest_table));
    return play->extension_state != NULL;
}

static void close_table(struct play *play) {
    struct contest_table *table = contest_table(play);
    if (!table) {
        return;
    }
    while (table->contests) {
        contest_remove(play, table->contests);
    }
    buffer_free(&table->stored_contests.entries);
    buffer_free(&table->stored_entrants.entries);
    free(table);
}

// A contest goes after its games, so that the store never holds a game without its contest.
static void sweep_contests(struct play *play) {
    if (!changes_reserve(play, SWEEP_LOOKS)) {
        return;
    }
    struct contest *contest = contest_table(play)->sweep_next ? contest_table(play)->sweep_next
                                                              : contest_table(play)->contests;
    size_t entrants = 0;
    for (int looks = 0; contest && looks < SWEEP_LOOKS && entrants < MAX_ENTRANTS; looks++) {
        if (contest->game_count == 0 && play->now >= contest_expires_at(play, contest)) {
            contest_discard(play, contest);
            entrants += HASH_CNT(by_name, contest->entrants);
        }
        contest = contest->by_id.next;
    }
    contest_table(play)->sweep_next = contest;
}

static size_t count_contests(const struct play *play) {
    return HASH_CNT(by_id, contest_table(play)->contests);
}

const struct play_extension contests_extension = {
    .open = open_table,
    .close = close_table,
    .prepare_reader = contests_prepare_reader,
    .find_owner = contests_find_owner,
    .sweep = sweep_contests,
    .count = count_contests,
};
