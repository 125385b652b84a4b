// The operations that show, play, reset and delete one game.
#include "ops/field_lists.h"
#include "ops/game_replies.h"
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
static const struct field maze_seed_field = {"seed", INTEGER_FIELD(0, TM_MAX_SEED),
                                             .help = "Chooses the next maze of a generated game."};

static struct view view_of(const struct call *call) {
    struct view view;
    view_as_player(&view, call->ops->play, call->game);
    return view;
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

// Makes sure of a result's memory, before the game is changed.
static bool expect_result(struct call *call, struct extras extras) {
    enum format format = format_of(&call->fields);
    if (format != FORMAT_JSON) {
        struct view view = view_of(call);
        return call_reserve(call, game_text_size(&view, format));
    }
    struct outline outline = game_outline(call->game);
    return call_reserve(call, result_size(outline, extras)) &&
           (!extras.has_view || expect_view(call, &outline.size, outline.sight));
}

static void act(struct call *call) {
    const struct fields *fields = &call->fields;
    struct extras extras = extras_of(fields);
    if (!check_one_kind_of_action(call) || !expect_result(call, extras)) {
        return;
    }
    uint8_t action = (uint8_t)field_number(fields, &action_field, 0);
    bool has_list = field_given(fields, &actions_field);
    struct field_list actions =
        has_list ? field_list(fields, &actions_field) : (struct field_list){&action, 1};
    struct played played;
    enum play_result result = game_act(call->ops->play, call->game, expectation_of(fields),
                                       actions.items, actions.count, &played);
    struct view view = view_of(call);
    if (!check_move(call, result, view.progress.turn, view.episode)) {
        return;
    }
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

static void resign(struct call *call) {
    struct extras extras = extras_of(&call->fields);
    if (!expect_result(call, extras)) {
        return;
    }
    enum play_result result =
        game_resign(call->ops->play, call->game, expectation_of(&call->fields));
    struct view view = view_of(call);
    if (!check_move(call, result, view.progress.turn, view.episode)) {
        return;
    }
    if (!reply_in_words(call, REPLY_OK, &view, &(struct happening){.occasion = OCCASION_LOOK})) {
        struct buffer *out = call_reply_json(call, REPLY_OK);
        open_object(out, NULL);
        put_result_members(out, &view, 0, extras);
        close_document(out);
    }
}

static struct reset reset_of(const struct fields *fields) {
    const union field_value *start = field_value(fields, &restart_field);
    return (struct reset){
        .start = start ? start->place : (struct start_choice){.kind = START_OWN},
        .keeps_replay = true,
        .has_seed = field_given(fields, &maze_seed_field),
        .seed = (uint64_t)field_number(fields, &maze_seed_field, 0),
    };
}

static void reset_game(struct call *call) {
    struct play *play = call->ops->play;
    struct reset reset = reset_of(&call->fields);
    struct view view = view_of(call);
    if (call_check(call, game_prepare_maze(play, call->game, &reset)) &&
        expect_snapshot(call, &view) &&
        check_move(call, game_reset(play, call->game, expectation_of(&call->fields), &reset),
                   view.progress.turn, view.episode)) {
        view = view_of(call);
        reply_snapshot(call, REPLY_OK, &view);
    }
}

static void delete_game(struct call *call) {
    if (call_check(call, game_delete(call->ops->play, call->game))) {
        call_reply_empty(call);
    }
}

const struct operation game_operations[] = {
    {"getGame", READS, .fields = FIELDS(&look_fields), .find = find_game, .prepare = show_game,
     .work = draw_game_picture},
    {"act", CHANGES,
     .fields = FIELDS(&action_field, &actions_field, &turn_field, &episode_field, &observe_field,
                      &seen_field, &distance_field, &view_field, &format_field),
     .find = find_game, .run = act},
    {"moveAgent", CHANGES,
     .fields = FIELDS(&turn_field, &episode_field, &observe_field, &distance_field),
     .find = find_game, .run = move_agent},
    {"resetGame", CHANGES,
     .fields = FIELDS(&episode_field, &snapshot_fields, &restart_field, &maze_seed_field),
     .find = find_game, .run = reset_game},
    {"resign", CHANGES,
     .fields = FIELDS(&turn_field, &episode_field, &observe_field, &format_field),
     .find = find_game, .run = resign},
    {"deleteGame", CHANGES, .find = find_game, .run = delete_game},
    {0},
};
