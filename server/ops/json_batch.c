// A batch whose fields and results are JSON.
#include "ops/batch.h"
#include "ops/field_lists.h"
#include "ops/game_replies.h"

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
        return refuse_long_batch(input->problem);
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
static const struct field columns_field = {"columns", FLAG_FIELD};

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
    batch->mode = BATCH_ACT;
    if (batch->count == 0) {
        call_fail(call, INVALID_FIELD, "ids",
                  "ids is missing. Send a list of games' ids, and one action for each.");
        return false;
    }
    return check_length(call, &actions_field, batch->count) &&
           (!batch->turns || check_length(call, &turns_field, batch->count));
}

// Makes sure of the reply's memory before any game is changed.
static bool expect_reply(struct call *call, const struct batch *batch, struct extras extras) {
    size_t cells = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (!batch->games[i]) {
            continue;
        }
        struct outline outline = game_outline(batch->games[i]);
        size_t viewed =
            extras.has_view ? observation_cells(extras.view, &outline.size, outline.sight) : 0;
        if (extras.has_view && viewed == 0) {
            return refuse_window(call);
        }
        cells += viewed + (extras.observation ? tm_grid_size(&outline.size) : 0);
        bytes += result_size(outline, extras) + viewed * VIEW_BYTES_PER_CELL;
    }
    if (cells > MAX_OBSERVED_CELLS) {
        return call_fail(
            call, TOO_LARGE, extras.observation ? "observe" : "view",
            "This batch would observe %zu cells, and the most is %d. Send %sfewer ids.", cells,
            MAX_OBSERVED_CELLS, extras.observation ? "observe=false, or " : "");
    }
    return call_reserve(call, bytes) &&
           call_check_memory(call, buffer_room(call->reply.body, bytes));
}

// False after filling in `problem`. On success `view` shows the game after its step.
static bool step(struct call *call, const struct batch *batch, size_t i, struct view *view,
                 struct problem *problem) {
    struct game *game = batch->games[i];
    if (!game) {
        problem_of_missing_game(problem);
        return false;
    }
    enum play_result result = batch_step(call, batch, i, &(bool){false});
    view_as_player(view, call->ops->play, game);
    if (result != PLAY_OK) {
        problem_of_move(problem, result, view->progress.turn, view->episode);
    }
    return result == PLAY_OK;
}

static void step_into_results(struct buffer *out, struct call *call, const struct batch *batch,
                              struct extras extras) {
    open_array(out, "results");
    for (size_t i = 0; i < batch->count; i++) {
        struct view view;
        struct problem problem;
        open_object(out, NULL);
        if (step(call, batch, i, &view, &problem)) {
            put_result_members(out, &view, view.progress.reward, extras);
        } else {
            put_problem(out, "error", &problem);
        }
        close_object(out);
    }
    close_array(out);
}

enum column { ROW, COL, REWARD, TERMINATED, TRUNCATED, TURN, OBSERVATION, VIEW, COLUMN_COUNT };

static const char *const column_names[COLUMN_COUNT] = {
    "row", "col", "reward", "terminated", "truncated", "turn", "envState", "view",
};

static void add_to_columns(struct buffer *columns, const struct view *view, struct extras extras) {
    const tm_progress *progress = &view->progress;
    put_int(&columns[ROW], NULL, progress->player.row);
    put_int(&columns[COL], NULL, progress->player.col);
    put_reward(&columns[REWARD], NULL, progress->reward);
    put_bool(&columns[TERMINATED], NULL, tm_ending_terminated(progress->ending));
    put_bool(&columns[TRUNCATED], NULL, tm_ending_truncated(progress->ending));
    put_int(&columns[TURN], NULL, progress->turn);
    if (extras.has_view) {
        put_learners_view(&columns[VIEW], NULL, view, extras.view);
    }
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
static void step_into_columns(struct buffer *out, struct call *call, const struct batch *batch,
                              struct extras extras) {
    struct buffer columns[COLUMN_COUNT] = {{0}};
    open_array(out, "errors");
    for (size_t i = 0; i < batch->count; i++) {
        struct view view;
        struct problem problem;
        if (step(call, batch, i, &view, &problem)) {
            add_to_columns(columns, &view, extras);
        } else {
            add_failure(out, columns, i, &problem);
        }
    }
    close_array(out);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if ((column != OBSERVATION || extras.observation) && (column != VIEW || extras.has_view)) {
            open_array(out, column_names[column]);
            buffer_append(out, columns[column].data, columns[column].length);
            close_array(out);
        }
        out->failed |= columns[column].failed;
        buffer_free(&columns[column]);
    }
}

static void step_and_reply(struct call *call, struct batch *batch) {
    struct extras extras = extras_of(&call->fields);
    if (!expect_reply(call, batch, extras)) {
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    if (field_number(&call->fields, &columns_field, false)) {
        step_into_columns(out, call, batch, extras);
    } else {
        step_into_results(out, call, batch, extras);
    }
    close_document(out);
}

static void step_batch(struct call *call) {
    struct batch batch;
    if (read_batch(call, &batch) && batch_open(call, &batch)) {
        step_and_reply(call, &batch);
    }
}

const struct operation json_batch_operations[] = {
    {"actInBatch", CHANGES,
     .fields = FIELDS(&actions_field, &observe_field, &ids_field, &turns_field, &batch_fields,
                      &columns_field),
     .run = step_batch},
    {0},
};
