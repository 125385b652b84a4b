// The operations that show a contest, and take it from its start to its deletion.
#include "ops/contests.h"

#include "base/clock.h"
#include "contests/contests.h"
#include "ops/contest_fields.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"
#include "ops/field_types.h"
#include "ops/standings_stream.h"

#include <sys/param.h>

enum { MAX_COUNTDOWN_SECONDS = 3600 };

static const struct field limit_field = {"limit", INTEGER_FIELD(0, MAX_ENTRANTS)};
static const struct field countdown_field = {"countdown", INTEGER_FIELD(0, MAX_COUNTDOWN_SECONDS)};

static void show_contest(struct call *call) {
    struct contest_view view = contest_view_of(call);
    size_t limit = (size_t)field_number(&call->fields, &limit_field, MAX_ENTRANTS);
    if (!call_reserve(call, rows_size(MIN(limit, view.entrant_count)))) {
        return;
    }
    if (wants_csv(call)) {
        put_standings_csv(begin_csv_reply(call, "standings.csv"), &view, limit);
    } else {
        close_document(begin_contest_reply(call, REPLY_OK, &view, limit));
    }
}

static void reply_if_done(struct call *call, enum play_result result) {
    if (call_check(call, result)) {
        struct contest_view view = contest_view_of(call);
        close_document(begin_contest_reply(call, REPLY_OK, &view, MAX_ENTRANTS));
    }
}

static void start(struct call *call) {
    int64_t countdown_ms = field_number(&call->fields, &countdown_field, 0) * SECOND_MS;
    if (reserve_standings(call)) {
        reply_if_done(call, contest_start(call->ops->play, call->contest, countdown_ms));
    }
}

static void amend(struct call *call) {
    const struct name *name = field_as_name(&call->fields, &name_field);
    bool moves_close = field_given(&call->fields, &closes_at_field);
    int64_t closes_at = 0;
    if (!name && !moves_close) {
        call_fail(call, INVALID_FIELD, "closesAt",
                  "Send name, closesAt or both. closesAt=none takes the closing time away.");
    } else if (read_closing_time(call, &closes_at) && reserve_standings(call)) {
        reply_if_done(call, contest_amend(call->ops->play, call->contest, name,
                                          moves_close ? &closes_at : NULL));
    }
}

static void close_contest(struct call *call) {
    if (reserve_standings(call)) {
        reply_if_done(call, contest_close(call->ops->play, call->contest));
    }
}

void delete_contest(struct call *call) {
    if (call_check(call, contest_delete(call->ops->play, call->contest))) {
        call_reply_empty(call);
    }
}

const struct operation contest_operations[] = {
    {"getContest", READS, .fields = FIELDS(&table_format_field, &limit_field), .find = find_contest,
     .run = show_contest},
    {"followContest", READS, .find = find_contest, .run = follow_standings},
    {"checkHostKey", READS, .find = find_as_host, .run = call_reply_empty},
    {"startContest", CHANGES, .fields = FIELDS(&countdown_field), .find = find_as_host,
     .run = start},
    {"changeContest", CHANGES, .fields = FIELDS(&name_field, &closes_at_field),
     .find = find_as_host, .run = amend},
    {"closeContest", CHANGES, .find = find_as_host, .run = close_contest},
    {"deleteContest", CHANGES, .find = find_as_host, .run = delete_contest},
    {0},
};
