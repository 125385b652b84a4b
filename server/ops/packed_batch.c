// A batch in bytes, for learners that step thousands of games at a time.
#include "ops/batch.h"
#include "ops/game_replies.h"

#include <endian.h>

static const char *const mode_names[] = {"act", "look", "reset", NULL};

static const struct field mode_field = {"do", CHOICE_FIELD(mode_names)};
static const struct field details_field = {"details", FLAG_FIELD};
static const struct field turn_field = {"turn", INTEGER_FIELD(0, INT32_MAX)};

enum { PLACE_ARRAYS = 4, DETAIL_ARRAYS = 2 };

static bool check_actions(struct call *call, const struct batch *batch) {
    for (size_t i = 0; batch->mode == BATCH_ACT && i < batch->count; i++) {
        if (batch->actions[i] >= TM_ACTION_COUNT) {
            return call_fail(call, MALFORMED_BODY, NULL,
                             "The action at index %zu is the byte %d. Send each as a byte from 0 "
                             "to 3, not as a letter or a digit.",
                             i, batch->actions[i]);
        }
    }
    return true;
}

static bool read_batch(struct call *call, struct batch *batch) {
    const struct buffer *body = call->input;
    batch->mode = (enum batch_mode)field_number(&call->fields, &mode_field, BATCH_ACT);
    size_t each = sizeof(uuid_t) + (batch->mode == BATCH_ACT);
    batch->count = body->length / each;
    batch->turns = NULL;
    if (batch->count == 0 || body->length % each != 0) {
        call_fail(call, MALFORMED_BODY, NULL,
                  "The body has %zu bytes. Send N ids of 16 bytes each%s.", body->length,
                  batch->mode == BATCH_ACT ? ", then N actions of one byte each"
                                           : ", and no actions");
        return false;
    }
    batch->ids = (const unsigned char *)body->data;
    batch->actions = batch_id(batch, batch->count);
    if (batch->count > MAX_BATCH) {
        refuse_long_batch(&call->problem);
        return call_refuse(call, &call->problem);
    }
    return check_actions(call, batch);
}

// A batch is saved whole or not at all, so its first game tells whether a retry has been played.
static bool check_turn(struct call *call, const struct batch *batch) {
    int64_t turn = field_number(&call->fields, &turn_field, ANYWHERE);
    if (turn == ANYWHERE) {
        return true;
    }
    if (!batch->games[0]) {
        return call_refuse(call, problem_of_missing_game(&call->problem));
    }
    struct view view;
    view_as_player(&view, call->ops->play, batch->games[0]);
    return view.progress.turn == turn ||
           call_refuse(call, problem_of_move(&call->problem, PLAY_TURN_CONFLICT, view.progress.turn,
                                             view.episode));
}

static bool measure_views(struct call *call, const struct batch *batch, tm_view_kind kind,
                          size_t *bytes) {
    tm_grid first = {0};
    for (size_t i = 0; i < batch->count; i++) {
        if (!batch->games[i]) {
            continue;
        }
        tm_grid size = game_observation_size(batch->games[i], kind);
        first = first.rows > 0 ? first : size;
        if (size.rows == 0) {
            return refuse_window(call);
        }
        if (size.rows != first.rows || size.cols != first.cols) {
            return call_fail(call, INVALID_FIELD, "view",
                             "Views must all be one size, but that at index %zu is %d by %d and "
                             "the first is %d by %d. Put such games in separate batches.",
                             i, (int)size.rows, (int)size.cols, (int)first.rows, (int)first.cols);
        }
    }
    *bytes = batch->count * tm_grid_size(&first);
    return *bytes <= MAX_OBSERVED_CELLS ||
           call_fail(call, TOO_LARGE, "view",
                     "This batch's views have %zu cells, and the most is %d. Send fewer ids.",
                     *bytes, MAX_OBSERVED_CELLS);
}

// Lays the arrays out in the reply, all zero. The widest come first, so each is aligned.
static bool begin_reply(struct call *call, const struct batch *batch, tm_batch_arrays *arrays) {
    struct extras extras = extras_of(&call->fields);
    bool has_details = field_number(&call->fields, &details_field, false);
    size_t count = batch->count;
    size_t view_bytes = 0;
    if (extras.has_view && !measure_views(call, batch, extras.view, &view_bytes)) {
        return false;
    }
    size_t each = sizeof(float) + PLACE_ARRAYS * sizeof(uint16_t) + 1;
    size_t size = count * (each + (has_details ? DETAIL_ARRAYS : 0)) + view_bytes;
    if (!call_reserve(call, size)) {
        return false;
    }
    // What the binding lent need not be aligned as malloc's memory is.
    buffer_free(call->reply.body);
    void *bytes = buffer_extend(call_reply(call, REPLY_OK, "application/octet-stream"), size);
    if (!bytes) {
        call_check(call, PLAY_SERVER_FULL);
        return false;
    }
    float *rewards = memset(bytes, 0, size);
    uint16_t *places = (void *)(rewards + count);
    uint8_t *flags = (void *)(places + PLACE_ARRAYS * count);
    uint8_t *details = flags + count + view_bytes;
    *arrays = (tm_batch_arrays){
        .reward = rewards,
        .row = places,
        .col = places + count,
        .target_row = places + 2 * count,
        .target_col = places + 3 * count,
        .flags = flags,
        .views = extras.has_view ? flags + count : NULL,
        .view = extras.view,
        .valid_actions = has_details ? details : NULL,
        .ending = has_details ? details + count : NULL,
    };
    return true;
}

static void make_little_endian(const tm_batch_arrays *arrays, size_t count) {
    for (size_t i = 0; BYTE_ORDER != LITTLE_ENDIAN && i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &arrays->reward[i], sizeof bits);
        bits = htole32(bits);
        memcpy(&arrays->reward[i], &bits, sizeof bits);
    }
    for (size_t i = 0; BYTE_ORDER != LITTLE_ENDIAN && i < PLACE_ARRAYS * count; i++) {
        arrays->row[i] = htole16(arrays->row[i]);
    }
}

static void step_and_reply(struct call *call, struct batch *batch) {
    tm_batch_arrays arrays = {0};
    if (!begin_reply(call, batch, &arrays)) {
        return;
    }
    for (size_t i = 0; i < batch->count; i++) {
        bool was_reset = false;
        bool failed = !batch->games[i] || batch_step(call, batch, i, &was_reset) != PLAY_OK;
        if (batch->games[i]) {
            game_report_packed(batch->games[i], was_reset, &arrays, i);
        }
        if (failed) {
            arrays.reward[i] = 0;
            arrays.flags[i] |= TM_FLAG_FAILED;
        }
    }
    make_little_endian(&arrays, batch->count);
}

static void step_batch(struct call *call) {
    struct batch batch;
    if (read_batch(call, &batch) && batch_open(call, &batch) && check_turn(call, &batch)) {
        step_and_reply(call, &batch);
    }
}

const struct operation packed_batch_operations[] = {
    {"actInPackedBatch", CHANGES, INPUT_BYTES,
     FIELDS(&batch_fields, &mode_field, &details_field, &turn_field), .run = step_batch},
    {0},
};
