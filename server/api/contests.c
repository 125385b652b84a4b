// The routes of a contest, apart from its live board.
#include "api/contest_views.h"
#include "api/game_options.h"
#include "api/game_views.h"
#include "api/handlers.h"
#include "base/clock.h"

#include <stdlib.h>

static struct contest_view view_of(const struct call *call) {
    struct contest_view view;
    contest_view(&view, call->api->play, call->contest);
    return view;
}

static bool reserve_contest(struct call *call) {
    return call_reserve(call, contest_size(view_of(call).entrant_count));
}

// Leaves the object open.
static struct buffer *begin_contest_reply(struct call *call, unsigned status) {
    struct contest_view view = view_of(call);
    if (status == 201) {
        call_set_location(call, "contests", view.id);
    }
    struct buffer *out = call_reply_json(call, status);
    open_object(out, NULL);
    put_contest_members(out, &view, play_now(call->api->play));
    put_standings(out, &view);
    return out;
}

static void reply_contest(struct call *call, unsigned status) {
    close_document(begin_contest_reply(call, status));
}

static void put_ticket(struct buffer *out, const struct name *name, const struct key_text *token) {
    open_object(out, NULL);
    put_text(out, "name", name->text);
    put_word(out, "token", token->text);
    close_object(out);
}

static struct contest_request request_of(const struct call *call) {
    const struct fields *fields = &call->fields;
    const struct name *name = field_list(fields, FIELD_NAME).items;
    return (struct contest_request){
        .terms.name = name ? *name : (struct name){"Treasure Maze contest"},
        .terms.mazes = (int32_t)field_number(fields, FIELD_MAZES, 1),
        .terms.rank_by = (enum rank_by)field_number(fields, FIELD_RANK_BY, RANK_BY_TURNS),
        .terms.open_entry = !field_given(fields, FIELD_ENTRANTS),
        .terms.blueprint = call->work->blueprint,
        .closes_at = field_number(fields, FIELD_CLOSES_AT, 0),
        .secret = field_given(fields, FIELD_SECRET) ? &fields->values[FIELD_SECRET].secret : NULL,
        .roster = field_list(fields, FIELD_ENTRANTS).items,
        .roster_count = field_list(fields, FIELD_ENTRANTS).count,
    };
}

static void reply_new_contest(struct call *call, const struct contest_request *request,
                              const struct contest_keys *keys) {
    struct buffer *out = begin_contest_reply(call, 201);
    put_word(out, "hostKey", keys->host.text);
    open_array(out, "entrants");
    for (size_t i = 0; i < request->roster_count; i++) {
        put_ticket(out, &request->roster[i], &keys->tokens[i]);
    }
    close_array(out);
    close_document(out);
}

static void add_contest(struct call *call) {
    struct contest_request request = request_of(call);
    struct contest_keys keys = {.tokens = calloc(request.roster_count + 1, sizeof *keys.tokens)};
    enum play_result result = keys.tokens ? contest_create(call->api->play, &call->request->address,
                                                           &request, &keys, &call->contest)
                                          : PLAY_SERVER_FULL;
    if (result == PLAY_NAME_TAKEN) {
        call_fail(call, INVALID_FIELD, "entrants",
                  "entrants has the name \"%s\" twice, counting names that differ only in letter "
                  "case or spacing as one. Make each name unique.",
                  request.roster[keys.enrolled].text);
    } else if (call_check(call, result)) {
        reply_new_contest(call, &request, &keys);
    }
    free(keys.tokens);
}

static void read_game_options(struct call *call) {
    read_blueprint(call);
}

void handle_new_contest(struct call *call) {
    const struct fields *fields = &call->fields;
    size_t bytes = maze_bytes_sent(call);
    if (field_given(fields, FIELD_SEED)) {
        call_fail(call, INVALID_FIELD, "game.seed",
                  "game.seed would let entrants make the mazes themselves. Leave it out; to repeat "
                  "an earlier contest's mazes, send its secret.");
    } else if (field_number(fields, FIELD_CLOSES_AT, INT64_MAX) <= play_now(call->api->play)) {
        call_fail(call, INVALID_FIELD, "closesAt",
                  "closesAt has passed already. Check its date and its offset from UTC.");
    } else if (call_reserve(call, 2 * contest_size(field_list(fields, FIELD_ENTRANTS).count)) &&
               call_begin_maze_work(call, bytes)) {
        call_work(call, is_slow(bytes, 0), read_game_options, add_contest);
    }
}

void handle_contest(struct call *call) {
    if (!reserve_contest(call)) {
        return;
    }
    if (field_number(&call->fields, FIELD_TABLE_FORMAT, false)) {
        struct contest_view view = view_of(call);
        put_standings_csv(call_reply(call, 200, "text/csv; charset=utf-8"), &view);
        http_reply_header(call->reply, "Content-Disposition",
                          "attachment; filename=\"standings.csv\"");
    } else {
        reply_contest(call, 200);
    }
}

void handle_delete_contest(struct call *call) {
    if (call_check(call, contest_delete(call->api->play, call->contest))) {
        call_reply(call, 204, NULL);
    }
}

static struct name *required_name(struct call *call) {
    struct name *name = field_list(&call->fields, FIELD_NAME).items;
    if (!name) {
        call_fail(call, INVALID_FIELD, "name", "name is missing. Send the entrant's name.");
    }
    return name;
}

static void reply_ticket(struct call *call, const struct name *name, const struct key_text *token) {
    struct buffer *out = call_reply_json(call, 201);
    put_ticket(out, name, token);
    end_document(out);
}

void handle_join(struct call *call) {
    const struct name *name = required_name(call);
    struct key_text token;
    if (name && call_check(call, contest_join(call->api->play, call->contest,
                                              &call->request->address, name, &token))) {
        reply_ticket(call, name, &token);
    }
}

void handle_new_token(struct call *call) {
    struct name *name = required_name(call);
    struct key_text token;
    if (name &&
        call_check(call, contest_replace_token(call->api->play, call->contest, name, &token))) {
        reply_ticket(call, name, &token);
    }
}

void handle_entrant(struct call *call) {
    struct buffer *out = call_reply_json(call, 200);
    open_object(out, NULL);
    put_text(out, "name", entrant_name(call->entrant));
    close_document(out);
}

void handle_start(struct call *call) {
    int64_t countdown_ms = field_number(&call->fields, FIELD_COUNTDOWN, 0) * SECOND_MS;
    if (reserve_contest(call) &&
        call_check(call, contest_start(call->api->play, call->contest, countdown_ms))) {
        reply_contest(call, 200);
    }
}

void handle_close(struct call *call) {
    if (reserve_contest(call) && call_check(call, contest_close(call->api->play, call->contest))) {
        reply_contest(call, 200);
    }
}

void handle_rematch(struct call *call) {
    struct contest *next = NULL;
    bool is_new = false;
    if (reserve_contest(call) &&
        call_check(call, contest_rematch(call->api->play, call->contest, &call->request->address,
                                         &next, &is_new))) {
        call->contest = next;
        reply_contest(call, is_new ? 201 : 200);
    }
}

void handle_runs(struct call *call) {
    struct contest_view view = view_of(call);
    if (call_reserve(call, runs_size(&view)) &&
        call_check(call, put_runs(call_reply_json(call, 200), &view))) {
        end_document(&call->reply->body);
    }
}

static void build_contest_game(struct call *call) {
    if (!blueprint_build(&call->work->blueprint, &call->work->built)) {
        call_check(call, PLAY_SERVER_FULL);
    }
}

static void begin_contest_game(struct call *call, int32_t maze) {
    struct contest_view view = view_of(call);
    size_t cells = tm_grid_size(&view.size);
    if (call_begin_maze_work(call, cells) &&
        call_check(call, entrant_blueprint(call->api->play, call->entrant, &call->request->address,
                                           &call->work->blueprint))) {
        call->work->contest_maze = maze;
        call_work(call, is_slow(cells, 0), build_contest_game, call_enter);
    }
}

// Entered again once the maze is built, since the same entrant may have moved on meanwhile.
void handle_contest_game(struct call *call) {
    struct play *play = call->api->play;
    struct game *game = NULL;
    int32_t maze = 0;
    if (!call_check(call, entrant_next(play, call->entrant, &game, &maze))) {
        return;
    }
    struct view view;
    if (game) {
        view_as_player(&view, play, game);
        if (call_reserve(call, snapshot_size(&view))) {
            reply_snapshot(call, 200, &view);
        }
    } else if (!call->work || call->work->contest_maze != maze) {
        begin_contest_game(call, maze);
    } else if (call_check(call, entrant_create_game(play, &call->request->address,
                                                    &call->work->built, call->entrant, &game))) {
        view_as_player(&view, play, game);
        reply_snapshot(call, 201, &view);
    }
}
