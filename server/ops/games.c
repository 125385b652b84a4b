// The operations that make, show, play and delete one game.
#include "ops/field_lists.h"
#include "ops/game_options.h"
#include "ops/game_views.h"
#include "ops/subjects.h"

static const struct field action_field = {"action", .type = &action_type};
static const struct field actions_field = {
    "actions", &actions_type,
    .help = "The moves, in order, such as \"down down right\". Each is left, up, right or down; "
            "compass points and letters, as in \"DDR\", work too."};
static const struct field turn_field = {
    "turn", INTEGER_FIELD(0, INT32_MAX),
    .help = "Play only if the game is at this turn, so that a repeated call is not played twice."};
static const struct field episode_field = {"episode", INTEGER_FIELD(0, TM_MAX_SEED)};
static const struct field restart_field = {
    "start", &place_type, .choices = random_word,
    .help = "Where to begin, as [row, col] or \"random\". By default it is the maze's own start."};

static struct view view_of(const struct call *call) {
    struct view view;
    view_as_player(&view, call->ops->play, call->game);
    return view;
}

static void admit_game(struct call *call) {
    size_t cells = call_cells_to_generate(call);
    if (call_admit(call, cells, 1)) {
        maze_work_begin(call, cells + maze_bytes_sent(call));
    }
}

static void make_game(struct call *call) {
    if (read_call_spec(call)) {
        maze_work_build(call);
    }
}

static void add_game(struct call *call) {
    struct maze_work *work = call->work;
    if (call_check(call,
                   game_create(call->ops->play, call->client, &work->built, NULL, &call->game))) {
        struct view view = view_of(call);
        reply_snapshot(call, REPLY_CREATED, &view, work->reading);
    }
}

static void show_game(struct call *call) {
    struct view view = view_of(call);
    show_view(call, &view);
}

static struct expectation expectation_of(const struct fields *fields) {
    return (struct expectation){field_number(fields, &turn_field, ANYWHERE),
                                field_number(fields, &episode_field, ANYWHERE)};
}

static bool check_move(struct call *call, enum play_result result, int64_t turn, int64_t episode) {
    return result == PLAY_OK ||
           call_refuse(call, problem_of_move(&(struct problem){0}, result, turn, episode));
}

static bool check_one_kind_of_action(struct call *call) {
    bool has_one = field_given(&call->fields, &action_field);
    if (has_one != field_given(&call->fields, &actions_field)) {
        return true;
    }
    return call_fail(call, INVALID_FIELD, has_one ? "actions" : "action",
                     "Send either action, such as action=down, or actions, such as actions=DDRR.");
}

static void act(struct call *call) {
    const struct fields *fields = &call->fields;
    struct extras extras = extras_of(fields);
    struct view view = view_of(call);
    enum format format = format_of(fields);
    size_t size = format ? game_text_size(&view, format) : result_size(&view, extras);
    if (!check_one_kind_of_action(call) || !call_reserve(call, size) ||
        !expect_view(call, &view.size, view.rules.sight)) {
        return;
    }
    uint8_t action = (uint8_t)field_number(fields, &action_field, 0);
    bool has_list = field_given(fields, &actions_field);
    struct field_list actions =
        has_list ? field_list(fields, &actions_field) : (struct field_list){&action, 1};
    struct played played;
    enum play_result result = game_act(call->ops->play, call->game, expectation_of(fields),
                                       actions.items, actions.count, &played);
    if (!check_move(call, result, view.progress.turn, view.episode)) {
        return;
    }
    view = view_of(call);
    struct report_moves moves = {actions.count, played.applied, played.bumps, played.last,
                                 played.reward};
    if (reply_in_words(call, REPLY_OK, &view,
                       &(struct happening){OCCASION_MOVES, .moves = moves})) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    if (has_list) {
        put_int(out, "applied", (int64_t)played.applied);
        put_int(out, "bumps", (int64_t)played.bumps);
    }
    put_result_members(out, &view, played.reward, extras);
    close_document(out);
}

static void move_agent(struct call *call) {
    bool gave_up = false;
    enum play_result result =
        game_move_agent(call->ops->play, call->game, expectation_of(&call->fields), &gave_up);
    struct view view = view_of(call);
    if (!check_move(call, result, view.progress.agent.turn, view.episode)) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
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

static void reset_game(struct call *call) {
    const struct fields *fields = &call->fields;
    struct view view = view_of(call);
    struct start_choice start = field_given(fields, &restart_field)
                                    ? field_value(fields, &restart_field)->place
                                    : (struct start_choice){.kind = START_OWN};
    if (expect_snapshot(call, &view) &&
        check_move(call,
                   game_reset(call->ops->play, call->game, expectation_of(fields),
                              &(struct reset){.start = start, .keeps_replay = true}),
                   view.progress.turn, view.episode)) {
        view = view_of(call);
        reply_snapshot(call, REPLY_OK, &view, NULL);
    }
}

static void delete_game(struct call *call) {
    if (call_check(call, game_delete(call->ops->play, call->game))) {
        call_reply_empty(call);
    }
}

const struct operation game_operations[] = {
    {"createGame", CHANGES, INPUT_LARGE_FIELDS, FIELDS(&snapshot_fields, &new_game_fields),
     .prepare = admit_game, .work = make_game, .finish = add_game},
    {"importGame", CHANGES, INPUT_FILE, FIELDS(&snapshot_fields, &maze_file_fields),
     .prepare = admit_game, .work = make_game, .finish = add_game},
    {"getGame", READS, .fields = FIELDS(&look_fields), .find = find_game, .prepare = show_game,
     .work = draw_game_picture},
    {"act", CHANGES,
     .fields = FIELDS(&action_field, &actions_field, &turn_field, &episode_field, &observe_field,
                      &seen_field, &distance_field, &view_field, &format_field),
     .find = find_game, .run = act},
    {"moveAgent", CHANGES,
     .fields = FIELDS(&turn_field, &episode_field, &observe_field, &distance_field),
     .find = find_game, .run = move_agent},
    {"resetGame", CHANGES, .fields = FIELDS(&episode_field, &snapshot_fields, &restart_field),
     .find = find_game, .run = reset_game},
    {"deleteGame", CHANGES, .find = find_game, .run = delete_game},
    {0},
};
