// The operations that list a contest's entrants, grades and runs.
#include "contests/csv_table.h"
#include "ops/contest_fields.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"
#include "ops/field_types.h"

enum { GRADE_BYTES_PER_MAZE = 32 };

static const struct field tokens_field = {"tokens", FLAG_FIELD};
static const struct field place_field = {"place", INTEGER_FIELD(0, MAX_ENTRANTS - 1)};

// Sets the call's `entrant` if it names one. False after refusing.
static bool find_chosen(struct call *call) {
    const struct name *name = field_as_name(&call->fields, &name_field);
    return !name || call_check(call, contest_find_entrant(call->contest, name, &call->entrant));
}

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
    if (!find_chosen(call) || !call_reserve(call, rows_size(view.entrant_count))) {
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

static void put_runs_of(struct buffer *out, const struct contest_view *view,
                        const struct entrant *entrant) {
    struct run_view run;
    for (int32_t slot = 0; run_view(&run, view, entrant, slot); slot++) {
        const struct run_result *result = &run.result;
        open_object(out, NULL);
        put_printable(out, "entrant", run.entrant);
        put_int(out, "attempt", slot / view->terms.mazes);
        put_int(out, "maze", slot % view->terms.mazes);
        put_uuid(out, "watchId", run.watch_id);
        put_word(out, "status", tm_status_names[tm_ending_status(result->ending)]);
        put_word(out, "reason", tm_ending_names[result->ending]);
        put_int(out, "turns", result->turns);
        put_reward(out, "reward", result->reward);
        put_int_if(out, "shortestRoute", result->shortest_route >= 0, result->shortest_route);
        put_score(out, "score", run_score(result), 1);
        close_object(out);
    }
}

static void put_all_runs(struct buffer *out, const struct contest_view *view) {
    const struct entrant *entrant = entrant_after(view, NULL);
    for (size_t place = 0; !entrant && place < view->entrant_count; place++) {
        put_runs_of(out, view, entrant_in_place(view, place));
    }
    for (; entrant; entrant = entrant_after(view, entrant)) {
        put_runs_of(out, view, entrant);
    }
}

// Gives NULL for all of them. False after refusing.
static bool choose_runs(struct call *call, const struct contest_view *view,
                        const struct entrant **chosen) {
    const struct fields *fields = &call->fields;
    bool by_name = field_given(fields, &name_field);
    if (field_given(fields, &place_field)) {
        size_t place = (size_t)field_number(fields, &place_field, 0);
        if (by_name || place >= view->entrant_count) {
            return call_fail(call, INVALID_FIELD, "place",
                             "place must be the index of a row of the standings, without name.");
        }
        *chosen = entrant_in_place(view, place);
        return true;
    }
    if (by_name && view->terms.anonymous && !view->caller.is_host) {
        return call_check(call, PLAY_NOT_HOST);
    }
    bool found = find_chosen(call);
    *chosen = call->entrant;
    return found;
}

static void list_runs(struct call *call) {
    struct contest_view view = contest_view_of(call);
    const struct entrant *chosen = NULL;
    struct secret secret;
    if (!call_check(call, contest_secret(&view, &secret)) || !choose_runs(call, &view, &chosen) ||
        !call_reserve(call, rows_size(chosen ? (size_t)slot_count(&view.terms) : view.run_count))) {
        return;
    }
    char text[SECRET_TEXT_SIZE];
    secret_format(text, &secret);
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_word(out, "secret", text);
    open_array(out, "seeds");
    for (int32_t slot = 0; slot < slot_count(&view.terms); slot++) {
        put_int(out, NULL, (int64_t)secret_maze_seed(&secret, slot));
    }
    close_array(out);
    open_array(out, "runs");
    if (chosen) {
        put_runs_of(out, &view, chosen);
    } else {
        put_all_runs(out, &view);
    }
    close_array(out);
    close_document(out);
}

const struct operation contest_result_operations[] = {
    {"listEntrants", READS, .fields = FIELDS(&name_field, &tokens_field), .find = find_as_host,
     .run = list_entrants},
    {"getGrades", READS, .fields = FIELDS(&table_format_field), .find = find_as_host,
     .run = list_grades},
    {"getRuns", READS, .fields = FIELDS(&name_field, &place_field), .find = find_contest,
     .run = list_runs},
    {0},
};
