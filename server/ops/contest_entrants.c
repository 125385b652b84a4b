// The operations that change who is in a contest, and on what terms.
#include "ops/contest_fields.h"
#include "ops/contest_subjects.h"
#include "ops/contest_views.h"

static const struct field ref_field = {"ref", .type = &name_type};
static const struct field token_field = {"token", .type = &secret_type};

static void join(struct call *call) {
    const struct name *name = required_name(call);
    if (!name) {
        return;
    }
    const union field_value *chosen = field_value(&call->fields, &token_field);
    struct secret secret = chosen ? chosen->secret : (struct secret){0};
    if (!chosen && !draw_secret(&secret)) {
        call_check(call, PLAY_SERVER_FULL);
        return;
    }
    struct key_text token;
    secret_format(token.text, &secret);
    bool is_new = false;
    if (call_check(call, contest_join(call->ops->play, call->contest, name, &token, &call->entrant,
                                      &is_new))) {
        struct contest_view view;
        contest_view(&view, call->ops->play, call->contest,
                     (struct caller){.entrant = call->entrant});
        struct buffer *out = call_reply_json(call, is_new ? REPLY_CREATED : REPLY_OK);
        open_object(out, NULL);
        put_printable(out, "name", entrant_view(&view, call->entrant).name);
        put_word(out, "token", token.text);
        close_document(out);
    }
}

static void reply_ticket(struct call *call, enum play_result result) {
    if (call_check(call, result)) {
        struct contest_view view = contest_view_of(call);
        put_ticket(call_reply_json(call, REPLY_CREATED), &view, call->entrant, call->key);
        end_document(call->reply.body);
    }
}

static void add_entrant(struct call *call) {
    const struct name *name = required_name(call);
    const struct name *ref = field_as_name(&call->fields, &ref_field);
    if (name) {
        struct roster_entry entry = {*name, ref ? *ref : (struct name){""}};
        reply_ticket(call, contest_add_entrant(call->ops->play, call->contest, call->key, &entry,
                                               &call->entrant));
    }
}

static void replace_token(struct call *call) {
    reply_ticket(call, entrant_replace_token(call->ops->play, call->entrant, call->key));
}

static void extend(struct call *call) {
    int64_t closes_at = 0;
    if (!field_given(&call->fields, &closes_at_field)) {
        call_fail(call, INVALID_FIELD, "closesAt",
                  "closesAt is missing. Send their closing time, or none to take it away.");
    } else if (read_closing_time(call, &closes_at) &&
               call_check(call, entrant_extend(call->ops->play, call->entrant, closes_at))) {
        struct contest_view view = contest_view_of(call);
        struct buffer *out = call_reply_json(call, REPLY_OK);
        open_object(out, NULL);
        put_grade_members(out, &view, call->entrant);
        close_document(out);
    }
}

static void remove_entrant(struct call *call) {
    if (call_check(call, entrant_remove(call->ops->play, call->entrant))) {
        call_reply_empty(call);
    }
}

static void show_caller(struct call *call) {
    struct contest_view view = contest_view_of(call);
    struct entrant_view entrant = entrant_view(&view, call->entrant);
    struct standing standing = standing_of(&view, call->entrant);
    int32_t slot = entrant.slot - standing.finished;
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_printable(out, "name", entrant.name);
    put_time(out, "closesAt", entrant.closes_at);
    put_bool(out, "closed", entrant.closed);
    put_int(out, "attempt", slot / view.terms.mazes);
    put_int(out, "maze", slot % view.terms.mazes);
    put_bool(out, "finished", standing.finished);
    put_standing(out, "standing", &view, &standing);
    close_document(out);
}

const struct operation entrant_operations[] = {
    {"joinContest", CHANGES, .fields = FIELDS(&name_field, &token_field), .find = find_contest,
     .run = join},
    {"addEntrant", CHANGES, .fields = FIELDS(&name_field, &ref_field), .find = find_as_host,
     .run = add_entrant},
    {"replaceToken", CHANGES, .fields = FIELDS(&name_field), .find = find_named_entrant,
     .run = replace_token},
    {"extendEntrant", CHANGES, .fields = FIELDS(&name_field, &closes_at_field),
     .find = find_named_entrant, .run = extend},
    {"removeEntrant", CHANGES, .fields = FIELDS(&name_field), .find = find_named_entrant,
     .run = remove_entrant},
    {"getEntrant", READS, .find = find_as_entrant, .run = show_caller},
    {0},
};
