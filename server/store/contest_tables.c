#include "store/contest_tables.h"

// clang-format off
static const struct column contest_columns[] = {
    COLUMN(contest_record, number), COLUMN(contest_record, id), COLUMN(contest_record, name),
    COLUMN(contest_record, owner), COLUMN(contest_record, host_key_hash),
    COLUMN(contest_record, secret), COLUMN(contest_record, family),
    COLUMN(contest_record, next_id), COLUMN(contest_record, mazes),
    COLUMN(contest_record, attempts), COLUMN(contest_record, rank_by),
    COLUMN(contest_record, open_entry), COLUMN(contest_record, anonymous),
    COLUMN(contest_record, reveal), COLUMN(contest_record, entrants),
    COLUMN(contest_record, reserved), COLUMN(contest_record, created_at),
    COLUMN(contest_record, touched_at), COLUMN(contest_record, starts_at),
    COLUMN(contest_record, closes_at), COLUMN(contest_record, last_extension),
    COLUMN(contest_record, closed), COLUMN(contest_record, ended), COLUMN(contest_record, deleted),
};

static const struct column course_columns[] = {
    COLUMN(course_record, contest), COLUMN(course_record, maze), COLUMN(course_record, spec),
};

static const struct column entrant_columns[] = {
    COLUMN(entrant_record, contest), COLUMN(entrant_record, number), COLUMN(entrant_record, name),
    COLUMN(entrant_record, ref), COLUMN(entrant_record, token_hash),
    COLUMN(entrant_record, token_nonce), COLUMN(entrant_record, extension),
};

static const struct column run_columns[] = {
    COLUMN(run_record, contest), COLUMN(run_record, entrant), COLUMN(run_record, slot),
    COLUMN(run_record, game), COLUMN(run_record, watch_id), COLUMN(run_record, turns),
    COLUMN(run_record, ending), COLUMN(run_record, reward), COLUMN(run_record, shortest_route),
    COLUMN(run_record, moved_at), COLUMN(run_record, player_row), COLUMN(run_record, player_col),
};
// clang-format on

const struct table contests_table = TABLE("contests", 1, contest_columns);
const struct table courses_table = TABLE("courses", 2, course_columns);
const struct table entrants_table = TABLE("entrants", 2, entrant_columns);
const struct table runs_table = TABLE("runs", 3, run_columns);

const struct table *const contest_tables[] = {
    &contests_table, &courses_table, &entrants_table, &runs_table, NULL,
};
