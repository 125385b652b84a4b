// The operations that list a contest's entrants and their grades.
#include "contests/csv_table.h"
#include "ops/contest_fields.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"
#include "ops/field_types.h"

enum { GRADE_BYTES_PER_MAZE = 32 };

static const struct field tokens_field = {"tokens", FLAG_FIELD};

static void put_listed_entrant(struct call *call, const struct contest_view *view,
                               const struct entrant *entrant) {
    struct buffer *out = call->reply.body;
    open_object(out, NULL);
    put_grade_members(out, view, entrant);
    if (field_number(&call->fields, &tokens_field, false)) {
        put_token(out, entrant, call->key);
    }
    close_object(out);
}

static void list_entrants(struct call *call) {
    struct contest_view view = contest_view_of(call);
    if (!find_entrant_if_named(call) || !call_reserve(call, rows_size(view.entrant_count))) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    open_array(out, "entrants");
    for (const struct entrant *entrant = NULL; (entrant = entrant_after(&view, entrant));) {
        if (!call->entrant || entrant == call->entrant) {
            put_listed_entrant(call, &view, entrant);
        }
    }
    close_array(out);
    close_document(out);
}

static void put_grade_headings(struct buffer *out, int32_t mazes) {
    buffer_put(out, "name,ref,status,attempts,solved,score,");
    for (int maze = 1; maze <= mazes; maze++) {
        buffer_printf(out, "maze%d_score,maze%d_turns,maze%d_reason,", maze, maze, maze);
    }
    csv_end_row(out);
}

static void put_grade_row(struct buffer *out, const struct contest_view *view,
                          const struct entrant *entrant) {
    struct entrant_view shown = entrant_view(view, entrant);
    struct standing standing = standing_of(view, entrant);
    int32_t mazes = view->terms.mazes;
    csv_put_text(out, shown.name);
    csv_put_text(out, shown.ref ? shown.ref : "");
    csv_put_text(out, attendance_names[shown.attendance]);
    put_int(out, NULL, standing.attempts);
    put_int(out, NULL, standing.best.solved);
    put_score(out, NULL, standing.best.score, mazes);
    for (int32_t maze = 0; maze < mazes; maze++) {
        struct run_view run;
        if (!run_view(&run, view, entrant, standing.best.attempt * mazes + maze)) {
            buffer_put(out, ",,,");
            continue;
        }
        put_score(out, NULL, run_score(&run.result), 1);
        put_int(out, NULL, run.result.turns);
        buffer_put(out, run.result.ending ? tm_ending_names[run.result.ending] : "unfinished");
        buffer_put(out, ",");
    }
    csv_end_row(out);
}

static void put_grade(struct buffer *out, const struct contest_view *view,
                      const struct entrant *entrant) {
    int32_t first = standing_of(view, entrant).best.attempt * view->terms.mazes;
    open_object(out, NULL);
    put_grade_members(out, view, entrant);
    open_array(out, "scores");
    for (int32_t maze = 0; maze < view->terms.mazes; maze++) {
        struct run_view run;
        if (run_view(&run, view, entrant, first + maze)) {
            put_score(out, NULL, run_score(&run.result), 1);
        } else {
            put_null(out, NULL);
        }
    }
    close_array(out);
    close_object(out);
}

static void list_grades(struct call *call) {
    struct contest_view view = contest_view_of(call);
    size_t cells = view.entrant_count * (size_t)view.terms.mazes;
    if (!call_reserve(call, rows_size(view.entrant_count) + cells * GRADE_BYTES_PER_MAZE)) {
        return;
    }
    bool as_csv = wants_csv(call);
    struct buffer *out =
        as_csv ? begin_csv_reply(call, "grades.csv") : call_reply_json(call, REPLY_OK);
    if (as_csv) {
        put_grade_headings(out, view.terms.mazes);
    } else {
        open_object(out, NULL);
        open_array(out, "grades");
    }
    for (const struct entrant *entrant = NULL; (entrant = entrant_after(&view, entrant));) {
        (as_csv ? put_grade_row : put_grade)(out, &view, entrant);
    }
    if (!as_csv) {
        close_array(out);
        close_document(out);
    }
}

const struct operation contest_grade_operations[] = {
    {"listEntrants", READS, .fields = FIELDS(&name_field, &tokens_field), .find = find_as_host,
     .run = list_entrants},
    {"getGrades", READS, .fields = FIELDS(&table_format_field), .find = find_as_host,
     .run = list_grades},
    {0},
};
