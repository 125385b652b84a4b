#include "contests/reservation.h"

#include "contests/sheet.h"
#include "games/game.h"
#include "games/games.h"
#include "games/room.h"
#include "store/contest_tables.h"
#include "store/game_tables.h"

#include <sys/param.h>

// With the pause before it.
enum { BYTES_PER_TURN = 2 };

struct estimate {
    size_t contest;
    size_t entrant; // who plays every slot, with a fair share of moves
    size_t run;     // on average, without its moves
    size_t largest_game;
};

static struct estimate estimate_of(const struct play *play, const struct contest_terms *terms,
                                   const struct course *course) {
    struct estimate estimate = {CONTEST_ROW_BYTES, ENTRANT_ROW_BYTES, 0, 0};
    for (int32_t maze = 0; maze < terms->mazes; maze++) {
        const tm_spec *spec = course_spec(course, maze);
        size_t cells = tm_grid_size(&spec->maze.grid);
        // Tiles are stored in half a byte each, and walls in a bit.
        size_t extra = RUN_ROW_BYTES + (spec->origin.tiled ? cells / 2 : 0);
        size_t bare = game_room(play, cells, false) + PART_ROW_BYTES + extra;
        estimate.contest += maze < course->count && spec->maze.grid.cells ? bare : 0;
        estimate.entrant += (size_t)terms->attempts * (game_room(play, cells, true) + extra);
        estimate.run += bare;
        estimate.largest_game = MAX(estimate.largest_game, game_footprint(cells, true));
    }
    estimate.run /= (size_t)MAX(terms->mazes, 1);
    return estimate;
}

static bool fits_memory(const struct play *play, const struct contest_terms *terms,
                        const struct course *course, size_t entrants, struct estimate estimate) {
    return sheet_footprint(terms, course, entrants) + estimate.largest_game <=
           budget_share(play->budget, play->budget->limit);
}

enum play_result reservation_check_contest(const struct play *play, const struct account *account,
                                           const struct contest_terms *terms,
                                           const struct course *course, size_t entrants) {
    struct estimate estimate = estimate_of(play, terms, course);
    entrants = MAX(entrants, 1);
    size_t bytes = estimate.contest + entrants * estimate.entrant;
    if (bytes > room_share(play) || !fits_memory(play, terms, course, entrants, estimate)) {
        return PLAY_CONTEST_TOO_LARGE;
    }
    return room_check(play, account, bytes);
}

enum play_result reservation_check_entrant(const struct play *play, const struct contest *contest) {
    const struct course *course = &contest->sheet->course;
    struct estimate estimate = estimate_of(play, &contest->terms, course);
    size_t entrants = (size_t)contest->schedule.entrants + 1;
    size_t bytes = estimate.contest + entrants * estimate.entrant;
    size_t held = (size_t)contest->schedule.reserved;
    if (!fits_memory(play, &contest->terms, course, entrants, estimate)) {
        return PLAY_CONTEST_FULL;
    }
    if (bytes <= held) {
        return PLAY_OK;
    }
    // A bot that has filled the share of the host's address must not shut the class out, so
    // entrants may take half as much again.
    size_t more = MIN(bytes - held, estimate.entrant);
    size_t share = room_share(play);
    if (bytes > share || (size_t)contest->account->data.bytes + more > share + share / 2) {
        return PLAY_CONTEST_FULL;
    }
    return room_check(play, &play->unbilled, more);
}

int64_t reservation_due(const struct play *play, const struct contest *contest) {
    if (contest->schedule.deleted) {
        return 0;
    }
    const struct sheet *sheet = contest->sheet;
    struct estimate estimate = estimate_of(play, &contest->terms, &sheet->course);
    size_t entrants = (size_t)contest->schedule.entrants;
    size_t used = entrants * ENTRANT_ROW_BYTES + sheet->run_count * estimate.run +
                  (size_t)sheet->turns * BYTES_PER_TURN;
    size_t seats = contest->terms.open_entry ? MAX(entrants, 1) : entrants;
    size_t planned = contest->schedule.ended ? 0 : seats * estimate.entrant;
    return (int64_t)(estimate.contest + MAX(used, planned));
}

void reservation_settle(struct play *play, struct contest *contest) {
    if (contest_is_loaded(contest) || contest->schedule.deleted) {
        int64_t due = reservation_due(play, contest);
        room_adjust(play, contest->account, due - contest->schedule.reserved, 0);
        contest->schedule.reserved = due;
    }
}
