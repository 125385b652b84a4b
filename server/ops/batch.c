#include "ops/batch.h"

#include "games/find.h"
#include "ops/game_views.h"
#include "ops/subjects.h"

static const struct field auto_reset_field = {"autoReset", FLAG_FIELD};
static const struct field random_start_field = {"start", CHOICE_FIELD(random_word)};
const struct field batch_fields = {.members =
                                       FIELDS(&auto_reset_field, &random_start_field, &view_field)};

bool refuse_long_batch(struct problem *problem) {
    return problem_fail(problem, TOO_LARGE, "ids", "A batch steps at most %d games. Split it.",
                        MAX_BATCH);
}

static bool prepare_mazes(struct call *call, const struct batch *batch) {
    return call_check(call, games_prepare_mazes(call->ops->play, batch->games, batch->count,
                                                batch->mode == BATCH_RESET, call_may_wait(call)));
}

bool batch_open(struct call *call, struct batch *batch) {
    batch->auto_reset = field_number(&call->fields, &auto_reset_field, false);
    batch->reset = (struct reset){
        .start.kind = field_given(&call->fields, &random_start_field) ? START_RANDOM : START_OWN};
    bool may_reset = batch->mode == BATCH_RESET || (batch->mode == BATCH_ACT && batch->auto_reset);
    return find_games_by_id(call, batch->ids, batch->count, batch->games) &&
           (!may_reset || prepare_mazes(call, batch));
}

enum play_result batch_step(struct call *call, const struct batch *batch, size_t index,
                            bool *was_reset) {
    struct game *game = batch->games[index];
    struct expectation expected = {batch->turns ? batch->turns[index] : ANYWHERE, ANYWHERE};
    enum play_result result = PLAY_OK;
    games_look_ahead(batch->games, batch->count, index);
    if (batch->mode == BATCH_ACT) {
        struct played played;
        result = game_act(call->ops->play, game, expected, &batch->actions[index], 1, &played);
    }
    if (batch->mode == BATCH_RESET || (result == PLAY_GAME_OVER && batch->auto_reset)) {
        result = game_reset(call->ops->play, game, expected, &batch->reset);
        *was_reset = result == PLAY_OK;
    }
    return result;
}
