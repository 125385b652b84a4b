#include "store/contest_tables.h"

// clang-format off
static const struct column contest_columns[] = {
    COLUMN(contest_record, number), COLUMN(contest_record, id), COLUMN(contest_record, name),
    COLUMN(contest_record, owner), COLUMN(contest_record, host_key_hash),
    COLUMN(contest_record, secret), COLUMN(contest_record, next_id), COLUMN(contest_record, mazes),
    COLUMN(contest_record, rank_by), COLUMN(contest_record, open_entry),
    COLUMN(contest_record, created_at), COLUMN(contest_record, touched_at),
    COLUMN(contest_record, starts_at), COLUMN(contest_record, closes_at),
    COLUMN(contest_record, closed), COLUMN(contest_record, deleted), COLUMN(contest_record, spec),
};

static const struct column entrant_columns[] = {
    COLUMN(entrant_record, contest), COLUMN(entrant_record, position),
    COLUMN(entrant_record, name), COLUMN(entrant_record, token_hash),
};
// clang-format on

const struct table contests_table = TABLE("contests", 1, contest_columns);
const struct table entrants_table = TABLE("entrants", 2, entrant_columns);

const struct table *const contest_tables[] = {&contests_table, &entrants_table, NULL};
