// The operations that make a contest: a new one, or a rematch.
#include "ops/contest_course.h"
#include "ops/contest_fields.h"
#include "ops/contest_roster.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"
#include "ops/field_types.h"

enum { ENTRY_OPEN, ENTRY_ROSTER };

static const char *const entries[] = {[ENTRY_OPEN] = "open", [ENTRY_ROSTER] = "roster", NULL};
static const char *const showings[] = {"named", "anonymous", NULL};

static const struct field entry_field = {"entry", CHOICE_FIELD(entries)};
static const struct field attempts_field = {"attempts", INTEGER_FIELD(1, MAX_ATTEMPTS)};
static const struct field rank_by_field = {"rankBy", CHOICE_FIELD(rank_by_names)};
static const struct field standings_field = {"standings", CHOICE_FIELD(showings)};
static const struct field reveal_field = {"reveal", FLAG_FIELD};
static const struct field secret_field = {"secret", .type = &secret_type};

struct making {
    struct contest_request request;
    struct roster roster;
};

static void free_making(void *work) {
    struct making *making = work;
    course_free(&making->request.course);
    roster_free(&making->roster);
}

static void plan_contest(struct call *call) {
    const struct fields *fields = &call->fields;
    struct making *making = call_new_work(call, sizeof *making, free_making);
    if (!making) {
        return;
    }
    struct contest_request *request = &making->request;
    const struct name *name = field_as_name(fields, &name_field);
    const union field_value *secret = field_value(fields, &secret_field);
    int32_t attempts = (int32_t)field_number(fields, &attempts_field, 1);
    request->name = name ? name->text : "Treasure Maze contest";
    request->terms = (struct contest_terms){
        .attempts = attempts,
        .rank_by = (enum rank_by)field_number(fields, &rank_by_field,
                                              attempts > 1 ? RANK_BY_SCORE : RANK_BY_TURNS),
        .anonymous = field_number(fields, &standings_field, false),
        .reveal = field_number(fields, &reveal_field, true),
    };
    if (secret) {
        request->secret = secret->secret;
    }
    if (call_check_memory(call, secret || draw_secret(&request->secret)) &&
        read_closing_time(call, &request->closes_at)) {
        call_expect_cells(call, course_work_size(fields) + roster_bytes_given(fields));
    }
}

// For an empty file, curl leaves out the field's name too, and at most an empty pair shows it.
static bool check_entry(struct call *call, bool has_roster) {
    const struct fields *fields = &call->fields;
    bool wants_roster = field_number(fields, &entry_field, has_roster || fields->has_empty_pair);
    if (has_roster == wants_roster) {
        return true;
    }
    return has_roster ? call_fail(call, INVALID_FIELD, "entry",
                                  "entry=open cannot go with a roster. Leave one out.")
                      : call_fail(call, INVALID_FIELD, "roster",
                                  "No roster came. Is its file empty? To let anyone join, send "
                                  "entry=open.");
}

static void read_contest(struct call *call) {
    struct making *making = call->work;
    if (read_call_roster(call, &making->roster) && check_entry(call, making->roster.count > 0) &&
        read_call_course(call, &making->request)) {
        making->request.terms.open_entry = making->roster.count == 0;
        try_course(call, &making->request);
    }
}

static void reply_new_contest(struct call *call, const struct roster *roster,
                              const struct key_text *host_key) {
    struct contest_view view;
    contest_view(&view, call->ops->play, call->contest, (struct caller){.is_host = true});
    struct buffer *out = begin_contest_reply(call, REPLY_CREATED, &view, MAX_ENTRANTS);
    put_word(out, "hostKey", host_key->text);
    open_array(out, "entrants");
    for (const struct entrant *entrant = NULL; (entrant = entrant_after(&view, entrant));) {
        put_ticket(out, &view, entrant, host_key->text);
    }
    close_array(out);
    open_object(out, "read");
    put_roster_members(out, roster);
    close_object(out);
    close_document(out);
}

static void add_contest(struct call *call) {
    struct making *making = call->work;
    if (!call_reserve(call, 2 * rows_size(making->roster.count))) {
        return;
    }
    struct key_text host_key;
    size_t enrolled = 0;
    enum play_result result = contest_create(call->ops->play, call->client, &making->request,
                                             &making->roster, &host_key, &enrolled, &call->contest);
    if (result == PLAY_NAME_TAKEN) {
        call_fail(call, INVALID_FIELD, "entrants",
                  "entrants has the name \"%s\" twice, counting names that differ only in letter "
                  "case or spacing as one. Make each name unique.",
                  making->roster.entries[enrolled].name.text);
    } else if (call_check(call, result)) {
        reply_new_contest(call, &making->roster, &host_key);
    }
}

static void reply_rematch(struct call *call, struct contest *next, enum outcome outcome) {
    call->contest = next;
    struct contest_view view = contest_view_of(call);
    close_document(begin_contest_reply(call, outcome, &view, MAX_ENTRANTS));
}

// False after replying with the rematch that there is already, or refusing.
static bool needs_rematch(struct call *call) {
    struct contest *next = NULL;
    enum play_result result = contest_find_rematch(call->ops->play, call->contest, &next);
    if (result != PLAY_NO_CONTEST && call_check(call, result) && reserve_standings(call)) {
        reply_rematch(call, next, REPLY_OK);
    }
    return result == PLAY_NO_CONTEST;
}

static void plan_rematch(struct call *call) {
    if (!needs_rematch(call) || !reserve_standings(call)) {
        return;
    }
    struct making *making = call_new_work(call, sizeof *making, free_making);
    if (making && call_check(call, contest_plan_rematch(call->contest, &making->request))) {
        call->work_is_slow =
            course_trial_cells(&making->request.course, &making->request.terms) > 0;
    }
}

static void try_rematch(struct call *call) {
    try_course(call, &((const struct making *)call->work)->request);
}

static void add_rematch(struct call *call) {
    struct making *making = call->work;
    struct contest *next = NULL;
    if (needs_rematch(call) &&
        call_check(call, contest_rematch(call->ops->play, call->contest, call->client,
                                         &making->request, &next))) {
        reply_rematch(call, next, REPLY_CREATED);
    }
}

const struct operation contest_making_operations[] = {
    {"createContest", CHANGES, INPUT_LARGE_FIELDS,
     FIELDS(&name_field, &entry_field, &roster_fields, &attempts_field, &rank_by_field,
            &standings_field, &reveal_field, &closes_at_field, &secret_field, &course_fields),
     .prepare = plan_contest, .work = read_contest, .finish = add_contest},
    {"rematch", CHANGES, .find = find_as_host, .prepare = plan_rematch, .work = try_rematch,
     .finish = add_rematch},
    {0},
};
