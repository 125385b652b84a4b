// One step in each of many games, by the same path as single calls and in one commit.
#include "api/game_views.h"
#include "api/handlers.h"

enum { MAX_OBSERVED_CELLS = 16000000 };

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

static bool check_length(struct call *call, enum field field, size_t count) {
    size_t given = field_list(&call->fields, field).count;
    struct problem problem;
    return given == count ||
           field_fail(&call->fields, field, &problem,
                      "must have one item for each id, but has %zu for %zu.", given, count) ||
           call_refuse(call, &problem);
}

static bool read_batch(struct call *call, struct batch *batch) {
    const struct fields *fields = &call->fields;
    batch->count = field_list(fields, FIELD_IDS).count;
    batch->ids = field_list(fields, FIELD_IDS).items;
    batch->actions = field_list(fields, FIELD_ACTIONS).items;
    batch->turns = field_list(fields, FIELD_TURNS).items;
    batch->auto_reset = field_number(fields, FIELD_AUTO_RESET, false);
    batch->start = (struct start_choice){
        .kind = field_given(fields, FIELD_RANDOM_START) ? START_RANDOM : START_OWN};
    batch->extras = extras_of(fields);
    if (batch->count == 0) {
        call_fail(call, INVALID_FIELD, "ids",
                  "ids is missing. Send a list of games' ids, and one action for each.");
        return false;
    }
    return check_length(call, FIELD_ACTIONS, batch->count) &&
           (!batch->turns || check_length(call, FIELD_TURNS, batch->count));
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
    struct play *play = call->api->play;
    size_t cells = 0;
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++) {
        batch->games[i] = game_find(play, batch->ids[i]);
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
           call_check(call, buffer_room(&call->reply->body, bytes) ? PLAY_OK : PLAY_SERVER_FULL);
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
        result = game_reset(play, game, expected, batch->start);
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

void handle_batch(struct call *call) {
    struct batch batch;
    if (!read_batch(call, &batch) || !check_ids_differ(call, &batch) || !find_games(call, &batch)) {
        return;
    }
    struct buffer *out = call_reply_json(call, 200);
    open_object(out, NULL);
    if (field_number(&call->fields, FIELD_COLUMNS, false)) {
        step_into_columns(out, call->api->play, &batch);
    } else {
        step_into_results(out, call->api->play, &batch);
    }
    close_document(out);
}
