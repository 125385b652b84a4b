// The operations that give an entrant a game: their next one, or one for practice.
#include "contests/runs.h"
#include "games/ids.h"
#include "ops/contest_subjects.h"
#include "ops/field_types.h"
#include "ops/game_replies.h"
#include "ops/maze_work.h"

static const struct field attempt_field = {
    "attempt", INTEGER_FIELD(0, MAX_ATTEMPTS - 1),
    .help = "The attempt to play, from 0. Send the next one only to begin it."};
static const struct field maze_number_field = {"maze", INTEGER_FIELD(0, MAX_MAZES - 1)};

static void reply_game(struct call *call, struct game *game, enum outcome outcome) {
    struct view view;
    view_as_player(&view, call->ops->play, game);
    if (outcome == REPLY_CREATED || expect_snapshot(call, &view)) {
        reply_snapshot(call, outcome, &view);
    }
}

// True if a maze is due. Otherwise replies with the entrant's unfinished game, or refuses.
static bool needs_new_game(struct call *call, int32_t *slot) {
    int32_t attempt = (int32_t)field_number(&call->fields, &attempt_field, PRESENT_ATTEMPT);
    struct game *game = NULL;
    enum play_result result = entrant_next(call->ops->play, call->entrant, attempt, &game, slot);
    if (!call_check(call, result)) {
        if (result == PLAY_CONTEST_NOT_STARTED) {
            int64_t starts_at = contest_view_of(call).starts_at;
            problem_set_wait(&call->problem, starts_at ? starts_at - play_now(call->ops->play) : 0);
        }
        return false;
    }
    if (game) {
        reply_game(call, game, REPLY_OK);
    }
    return !game;
}

// Checks what can be checked before the maze is built. NULL after refusing.
static struct maze_work *expect_game(struct call *call, const struct maze_view *maze) {
    return expect_view(call, &maze->size, maze->rules.sight)
               ? maze_work_begin(call, tm_grid_size(&maze->size))
               : NULL;
}

static void plan_next_game(struct call *call) {
    int32_t slot = 0;
    if (!needs_new_game(call, &slot)) {
        return;
    }
    struct contest_view view = contest_view_of(call);
    struct maze_view maze = contest_maze(&view, slot % view.terms.mazes);
    struct maze_work *work = expect_game(call, &maze);
    if (work && call_check(call, entrant_next_spec(call->entrant, &work->spec))) {
        work->contest_slot = slot;
        call->work_is_slow |= work->spec.recipe.min_route > 0;
    }
}

// A run's score needs the shortest route, which is best found here, off the loop.
static void build_next_game(struct call *call) {
    struct maze_work *work = call->work;
    if (build_game(call, &work->spec, &work->built)) {
        call_check_memory(call, tm_game_measure(&work->built));
    }
}

// The same entrant may have moved on, by other calls, while the maze was built.
static void add_next_game(struct call *call) {
    struct maze_work *work = call->work;
    struct game *game = NULL;
    int32_t slot = 0;
    if (!needs_new_game(call, &slot)) {
        return;
    }
    if (slot != work->contest_slot) {
        call_start_over(call);
    } else if (call_check(call,
                          entrant_begin_run(call->ops->play, call->entrant, &work->built, &game))) {
        reply_game(call, game, REPLY_CREATED);
    }
}

static void plan_practice(struct call *call) {
    struct contest_view view = contest_view_of(call);
    int32_t maze = (int32_t)field_number(&call->fields, &maze_number_field, 0);
    if (maze >= view.terms.mazes) {
        call_fail(call, INVALID_FIELD, "maze", "maze must be from 0 to %d in this contest.",
                  (int)view.terms.mazes - 1);
        return;
    }
    struct maze_view model = contest_maze(&view, maze);
    struct maze_work *work =
        call_admit(call, tm_grid_size(&model.size), 1) ? expect_game(call, &model) : NULL;
    if (work && call_check(call, contest_practice_spec(call->contest, maze, &work->spec))) {
        call_check_memory(call, draw_seed(&work->spec.rules.seed));
        call->work_is_slow |= work->spec.recipe.min_route > 0;
    }
}

static void add_practice(struct call *call) {
    struct maze_work *work = call->work;
    struct game *game = NULL;
    if (call_check(call, game_create(call->ops->play, call->client, &work->built, NULL, &game))) {
        reply_game(call, game, REPLY_CREATED);
    }
}

const struct operation contest_game_operations[] = {
    {"enterGame", CHANGES, .fields = FIELDS(&attempt_field, &snapshot_fields),
     .find = find_as_entrant, .prepare = plan_next_game, .work = build_next_game,
     .finish = add_next_game},
    {"practice", CHANGES, .fields = FIELDS(&maze_number_field, &snapshot_fields),
     .find = find_as_entrant, .prepare = plan_practice, .work = maze_work_build,
     .finish = add_practice},
    {0},
};
