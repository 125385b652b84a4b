// The routes that make, show, play and delete one game.
#include "api/game_options.h"
#include "api/game_views.h"
#include "api/handlers.h"

static struct view view_of(const struct call *call) {
    struct view view;
    view_as_player(&view, call->api->play, call->game);
    return view;
}

static void build_game(struct call *call) {
    if (read_blueprint(call) && !blueprint_build(&call->work->blueprint, &call->work->built)) {
        call_check(call, PLAY_SERVER_FULL);
    }
}

static void add_game(struct call *call) {
    if (call_check(call, game_create(call->api->play, &call->request->address, &call->work->built,
                                     NULL, &call->game))) {
        struct view view = view_of(call);
        reply_snapshot(call, 201, &view);
    }
}

void handle_new_game(struct call *call) {
    size_t cells = cells_to_generate(call);
    size_t bytes = maze_bytes_sent(call);
    if (call_check(call, game_admit(call->api->play, &call->request->address, cells)) &&
        call_begin_maze_work(call, cells + bytes)) {
        call_work(call, is_slow(cells + bytes, 0), build_game, add_game);
    }
}

void handle_snapshot(struct call *call) {
    struct view view = view_of(call);
    if (call_reserve(call, snapshot_size(&view))) {
        reply_snapshot(call, 200, &view);
    }
}

static struct expectation expectation_of(const struct fields *fields) {
    return (struct expectation){field_number(fields, FIELD_TURN, ANYWHERE),
                                field_number(fields, FIELD_EPISODE, ANYWHERE)};
}

static bool check_move(struct call *call, enum play_result result, int64_t turn, int64_t episode) {
    return result == PLAY_OK ||
           call_refuse(call, problem_of_move(&(struct problem){0}, result, turn, episode));
}

static bool check_one_kind_of_action(struct call *call) {
    bool has_one = field_given(&call->fields, FIELD_ACTION);
    if (has_one != field_given(&call->fields, FIELD_ACTIONS)) {
        return true;
    }
    return call_fail(call, INVALID_FIELD, has_one ? "actions" : "action",
                     "Send either action, such as action=down, or actions, such as actions=DDRR.");
}

void handle_act(struct call *call) {
    const struct fields *fields = &call->fields;
    struct extras extras = extras_of(fields);
    struct view view = view_of(call);
    if (!check_one_kind_of_action(call) || !call_reserve(call, result_size(&view, extras))) {
        return;
    }
    uint8_t action = (uint8_t)field_number(fields, FIELD_ACTION, 0);
    bool has_list = field_given(fields, FIELD_ACTIONS);
    struct field_list actions =
        has_list ? field_list(fields, FIELD_ACTIONS) : (struct field_list){&action, 1};
    struct played played;
    enum play_result result = game_act(call->api->play, call->game, expectation_of(fields),
                                       actions.items, actions.count, &played);
    if (!check_move(call, result, view.progress.turn, view.episode)) {
        return;
    }
    view = view_of(call);
    struct buffer *out = call_reply_json(call, 200);
    open_object(out, NULL);
    if (has_list) {
        put_int(out, "applied", (int64_t)played.applied);
    }
    put_result_members(out, &view, played.reward, extras);
    close_document(out);
}

void handle_agent_move(struct call *call) {
    bool gave_up = false;
    enum play_result result =
        game_move_agent(call->api->play, call->game, expectation_of(&call->fields), &gave_up);
    struct view view = view_of(call);
    if (!check_move(call, result, view.progress.agent.turn, view.episode)) {
        return;
    }
    struct buffer *out = call_reply_json(call, 200);
    open_object(out, NULL);
    open_object(out, "agent");
    put_agent_members(out, &view.progress.agent, view.rules.difficulty, gave_up);
    close_object(out);
    put_status_members(out, &view.progress);
    put_int(out, "episode", view.episode);
    if (extras_of(&call->fields).distance) {
        put_distance(out, &view);
    }
    close_document(out);
}

void handle_reset(struct call *call) {
    const struct fields *fields = &call->fields;
    struct view view = view_of(call);
    struct start_choice start = field_given(fields, FIELD_RESTART)
                                    ? fields->values[FIELD_RESTART].place
                                    : (struct start_choice){.kind = START_OWN};
    if (call_reserve(call, snapshot_size(&view)) &&
        check_move(call, game_reset(call->api->play, call->game, expectation_of(fields), start),
                   view.progress.turn, view.episode)) {
        view = view_of(call);
        reply_snapshot(call, 200, &view);
    }
}

void handle_delete(struct call *call) {
    if (call_check(call, game_delete(call->api->play, call->game))) {
        call_reply(call, 204, NULL);
    }
}
