// One step in each of many games, by the same path as single calls and in one commit.
#include "ops/batch.h"

#include "ops/field_lists.h"
#include "ops/game_views.h"
#include "ops/subjects.h"

enum { MAX_OBSERVED_CELLS = 16000000 };

static bool read_id_item(const struct field_input *input, const json_t *json, size_t index,
                         void *item) {
    const char *text = json_string_value(json);
    if (!text) {
        return input_fail(input, "has a bad item at index %zu. Each must be a game's id.", index);
    }
    id_parse(item, text, json_string_length(json));
    return true;
}

static bool read_ids(const struct field_input *input, union field_value *value) {
    if (json_array_size(input->json) > MAX_BATCH) {
        return problem_fail(input->problem, TOO_LARGE, input->field->name,
                            "A batch steps at most %d games. Split it.", MAX_BATCH);
    }
    return list_read_array(input, &value->list, sizeof(uuid_t), read_id_item);
}

static bool read_turn_item(const struct field_input *input, const json_t *json, size_t index,
                           void *item) {
    *(int64_t *)item = ANYWHERE;
    return json_is_null(json) || json_whole_number(json, 0, INT32_MAX, item) ||
           input_fail(input, "has a bad item at index %zu. Each must be a whole number from 0.",
                      index);
}

static bool read_turns(const struct field_input *input, union field_value *value) {
    return list_read_array(input, &value->list, sizeof(int64_t), read_turn_item);
}

static const struct field_type ids_type = {
    .read = read_ids, .free = list_free, .pair_form = PAIR_LIST};
static const struct field_type turns_type = {
    .read = read_turns, .free = list_free, .pair_form = PAIR_LIST};

// A list of uuid_t, with nil for what is not a UUID.
static const struct field ids_field = {"ids", .type = &ids_type};
static const struct field actions_field = {"actions", .type = &actions_type};
// A list of int64_t.
static const struct field turns_field = {"turns", .type = &turns_type};
static const struct field auto_reset_field = {"autoReset", FLAG_FIELD};
static const struct field random_start_field = {"start", CHOICE_FIELD(random_word)};
static const struct field columns_field = {"columns", FLAG_FIELD};

struct batch {
    size_t count;
    uuid_t *ids;
    const uint8_t *actions;
    const int64_t *turns; // or NULL
    bool auto_reset;
    struct start_choice start;
    struct extras extras;
    struct game *games[MAX_BATCH];
};

static bool check_length(struct call *call, const struct field *field, size_t count) {
    size_t given = field_list(&call->fields, field).count;
    struct problem problem;
    return given == count ||
           field_fail(&call->fields, field, &problem,
                      "must have one item for each id, but has %zu for %zu.", given, count) ||
           call_refuse(call, &problem);
}

static bool read_batch(struct call *call, struct batch *batch) {
    const struct fields *fields = &call->fields;
    batch->count = field_list(fields, &ids_field).count;
    batch->ids = field_list(fields, &ids_field).items;
    batch->actions = field_list(fields, &actions_field).items;
    batch->turns = field_list(fields, &turns_field).items;
    batch->auto_reset = field_number(fields, &auto_reset_field, false);
    batch->start = (struct start_choice){
        .kind = field_given(fields, &random_start_field) ? START_RANDOM : START_OWN};
    batch->extras = extras_of(fields);
    if (batch->count == 0) {
        call_fail(call, INVALID_FIELD, "ids",
                  "ids is missing. Send a list of games' ids, and one action for each.");
        return false;
    }
    return check_length(call, &actions_field, batch->count) &&
           (!batch->turns || check_length(call, &turns_field, batch->count));
}

static bool repeats_an_earlier_id(const struct batch *batch, size_t index) {
    size_t first = 0;
    while (memcmp(batch->ids[first], batch->ids[index], sizeof(uuid_t)) != 0) {
        first++;
    }
    return first < index;
}

// Ids are random, so few begin with the same two bytes, and only those need a search.
static bool check_ids_differ(struct call *call, const struct batch *batch) {
    uint8_t beginnings[(UINT16_MAX + 1) / 8] = {0}; // a bit for each
    for (size_t i = 0; i < batch->count; i++) {
        const unsigned char *id = batch->ids[i];
        unsigned beginning = (unsigned)id[0] << 8 | id[1];
        unsigned bit = 1U << beginning % 8;
        if ((beginnings[beginning / 8] & bit) && !uuid_is_null(id) &&
            repeats_an_earlier_id(batch, i)) {
            return call_fail(call, INVALID_FIELD, "ids",
                             "ids names a game twice. A batch steps each game once; for several "
                             "moves in one game, use act with actions.");
        }
        beginnings[beginning / 8] |= bit;
    }
    return true;
}

// Finds the games, and makes sure of the reply's memory before any of them is changed.
static bool find_games(struct call *call, struct batch *batch) {
    struct play *play = call->ops->play;
    size_t cells = 0;
    size_t bytes = 0;
    if (!find_games_by_id(call, batch->ids[0], batch->count, batch->games) ||
        (batch->auto_reset &&
         !call_check(call, games_prepare_mazes(play, batch->games, batch->count, false,
                                               call_may_wait(call))))) {
        return false;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->games[i]) {
            struct view view;
            view_as_player(&view, play, batch->games[i]);
            cells += tm_grid_size(&view.size);
            bytes += result_size(&view, batch->extras);
        }
    }
    if (batch->extras.observation && cells > MAX_OBSERVED_CELLS) {
        return call_fail(call, TOO_LARGE, "observe",
                         "This batch would observe %zu cells, and the most is %d. Send "
                         "observe=false, or fewer ids.",
                         cells, MAX_OBSERVED_CELLS);
    }
    return call_reserve(call, bytes) &&
           call_check(call, buffer_room(call->reply.body, bytes) ? PLAY_OK : PLAY_SERVER_FULL);
}

// False after filling in `problem`. On success `view` shows the game after its step.
static bool step(struct play *play, const struct batch *batch, size_t i, struct view *view,
                 struct problem *problem) {
    struct game *game = batch->games[i];
    if (!game) {
        problem_of_missing_game(problem);
        return false;
    }
    struct expectation expected = {batch->turns ? batch->turns[i] : ANYWHERE, ANYWHERE};
    struct played played;
    enum play_result result = game_act(play, game, expected, &batch->actions[i], 1, &played);
    if (result == PLAY_GAME_OVER && batch->auto_reset) {
        result = game_reset(play, game, expected, &(struct reset){.start = batch->start});
    }
    view_as_player(view, play, game);
    if (result != PLAY_OK) {
        problem_of_move(problem, result, view->progress.turn, view->episode);
    }
    return result == PLAY_OK;
}

static void step_into_results(struct buffer *out, struct play *play, const struct batch *batch) {
    open_array(out, "results");
    for (size_t i = 0; i < batch->count; i++) {
        struct view view;
        struct problem problem;
        open_object(out, NULL);
        if (step(play, batch, i, &view, &problem)) {
            put_result_members(out, &view, view.progress.reward, batch->extras);
        } else {
            put_problem(out, "error", &problem);
        }
        close_object(out);
    }
    close_array(out);
}

enum column { ROW, COL, REWARD, TERMINATED, TRUNCATED, TURN, OBSERVATION, COLUMN_COUNT };

static const char *const column_names[COLUMN_COUNT] = {
    "row", "col", "reward", "terminated", "truncated", "turn", "envState",
};

static void add_to_columns(struct buffer *columns, const struct view *view, struct extras extras) {
    const tm_progress *progress = &view->progress;
    put_int(&columns[ROW], NULL, progress->player.row);
    put_int(&columns[COL], NULL, progress->player.col);
    put_reward(&columns[REWARD], NULL, progress->reward);
    put_bool(&columns[TERMINATED], NULL, tm_ending_terminated(progress->ending));
    put_bool(&columns[TRUNCATED], NULL, tm_ending_truncated(progress->ending));
    put_int(&columns[TURN], NULL, progress->turn);
    if (extras.observation) {
        put_observation(&columns[OBSERVATION], NULL, view);
    }
}

static void add_failure(struct buffer *errors, struct buffer *columns, size_t index,
                        const struct problem *problem) {
    open_object(errors, NULL);
    put_int(errors, "index", (int64_t)index);
    put_problem(errors, "error", problem);
    close_object(errors);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        put_null(&columns[column], NULL);
    }
}

// A list for each value and not an object for each game, which Python parses ten times faster.
static void step_into_columns(struct buffer *out, struct play *play, const struct batch *batch) {
    struct buffer columns[COLUMN_COUNT] = {{0}};
    open_array(out, "errors");
    for (size_t i = 0; i < batch->count; i++) {
        struct view view;
        struct problem problem;
        if (step(play, batch, i, &view, &problem)) {
            add_to_columns(columns, &view, batch->extras);
        } else {
            add_failure(out, columns, i, &problem);
        }
    }
    close_array(out);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (column != OBSERVATION || batch->extras.observation) {
            open_array(out, column_names[column]);
            buffer_append(out, columns[column].data, columns[column].length);
            close_array(out);
        }
        out->failed |= columns[column].failed;
        buffer_free(&columns[column]);
    }
}

static void step_batch(struct call *call) {
    struct batch batch;
    if (!read_batch(call, &batch) || !check_ids_differ(call, &batch) || !find_games(call, &batch)) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    if (field_number(&call->fields, &columns_field, false)) {
        step_into_columns(out, call->ops->play, &batch);
    } else {
        step_into_results(out, call->ops->play, &batch);
    }
    close_document(out);
}

const struct operation batch_operations[] = {
    {"actInBatch", CHANGES,
     .fields = FIELDS(&actions_field, &observe_field, &ids_field, &turns_field, &auto_reset_field,
                      &random_start_field, &columns_field),
     .run = step_batch},
    {0},
};
