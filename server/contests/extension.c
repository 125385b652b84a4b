#include "contests/extension.h"

#include "contests/restore.h"
#include "contests/save.h"
#include "games/changes.h"
#include "games/games.h"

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
    free(table);
}

static void discard_games(struct play *play, const struct contest *contest) {
    for (const struct entrant *entrant = contest->entrants; entrant;
         entrant = entrant->by_name.next) {
        for (int32_t maze = 0; maze < entrant->games_begun; maze++) {
            game_discard(play, entrant->games[maze].listener.game);
        }
    }
}

static bool sweep_contests(struct play *play) {
    struct contest *contest = contest_table(play)->sweep_next ? contest_table(play)->sweep_next
                                                              : contest_table(play)->contests;
    size_t entrants = 0;
    for (int looks = 0; contest && looks < SWEEP_LOOKS && entrants < MAX_ENTRANTS; looks++) {
        if (calendar_is_trusted(&play->calendar) &&
            play->now >= contest_expires_at(play, contest) &&
            changes_reserve(play, contest->game_count + 1)) {
            discard_games(play, contest);
            contest_discard(play, contest);
            entrants += HASH_CNT(by_name, contest->entrants);
        }
        contest = contest->by_id.next;
    }
    contest_table(play)->sweep_next = contest;
    return false;
}

static size_t count_contests(const struct play *play) {
    return HASH_CNT(by_id, contest_table(play)->contests);
}

const struct play_extension contests_extension = {
    .open = open_table,
    .close = close_table,
    .restore = contests_restore,
    .find_owner = contests_find_owner,
    .sweep = sweep_contests,
    .count = count_contests,
};
