#include "ops/game_replies.h"

static const struct field extra_fields = {.members =
                                              FIELDS(&observe_field, &distance_field, &view_field)};
const struct field snapshot_fields = {.members = FIELDS(&extra_fields, &format_field)};
const struct field look_fields = {.members = FIELDS(&extra_fields, &drawing_fields)};

bool refuse_window(struct call *call) {
    return call_fail(call, INVALID_FIELD, "view",
                     "view=window needs a game with fog, since sight gives the window's size. Make "
                     "the game with sight, or ask for view=grid.");
}

bool expect_view(struct call *call, const tm_grid *size, int32_t sight) {
    const union field_value *kind = field_value(&call->fields, &view_field);
    size_t cells = kind ? observation_cells((tm_view_kind)kind->number, size, sight) : 0;
    return !kind ||
           (cells > 0 ? call_reserve(call, cells * VIEW_BYTES_PER_CELL) : refuse_window(call));
}

bool reply_in_words(struct call *call, enum outcome outcome, const struct view *view,
                    const struct happening *happening) {
    enum format format = format_of(&call->fields);
    if (call->report) {
        put_game_text(call->report, view, FORMAT_REPORT, happening);
    }
    if (format != FORMAT_JSON) {
        put_game_text(call_reply_text(call, outcome), view, format, happening);
    }
    return format != FORMAT_JSON;
}

static enum occasion occasion_of(const struct call *call, enum outcome outcome,
                                 const struct view *view) {
    if (outcome == REPLY_CREATED) {
        return OCCASION_NEW_GAME;
    }
    if (call->entrant) {
        return OCCASION_RESUMED_GAME;
    }
    return view->id ? OCCASION_LOOK : OCCASION_WATCH;
}

struct buffer *begin_snapshot(struct call *call, enum outcome outcome, const struct view *view) {
    if (outcome == REPLY_CREATED) {
        call_note_created(call, "games", view->id);
    }
    if (reply_in_words(call, outcome, view,
                       &(struct happening){occasion_of(call, outcome, view), .site = call->site})) {
        return NULL;
    }
    struct buffer *out = call_reply_json(call, outcome);
    open_object(out, NULL);
    put_snapshot_members(out, view, extras_of(&call->fields));
    return out;
}

void reply_snapshot(struct call *call, enum outcome outcome, const struct view *view) {
    struct buffer *out = begin_snapshot(call, outcome, view);
    if (out) {
        close_document(out);
    }
}

bool expect_snapshot(struct call *call, const struct view *view) {
    enum format format = format_of(&call->fields);
    return expect_view(call, &view->size, view->rules.sight) &&
           call_reserve(call,
                        format == FORMAT_JSON ? snapshot_size(view) : game_text_size(view, format));
}

void show_view(struct call *call, const struct view *view) {
    enum format format = format_of(&call->fields);
    if (is_picture(format)) {
        prepare_game_picture(call, view);
    } else if (expect_drawing(call, 0, false) && expect_snapshot(call, view)) {
        reply_snapshot(call, REPLY_OK, view);
    }
}
