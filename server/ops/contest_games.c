// The operations that give an entrant a game: their next one, or one for practice.
#include "contests/runs.h"
#include "games/ids.h"
#include "ops/contest_subjects.h"
#include "ops/field_types.h"
#include "ops/game_views.h"
#include "ops/maze_work.h"

static const struct field attempt_field = {
    "attempt", INTEGER_FIELD(0, MAX_ATTEMPTS - 1),
    .help = "The attempt to play, from 0. Send the next one only to begin it."};
static const struct field maze_number_field = {"maze", INTEGER_FIELD(0, MAX_MAZES - 1)};

static void reply_game(struct call *call, struct game *game, enum outcome outcome) {
    struct view view;
    view_as_player(&view, call->ops->play, game);
    if (outcome == REPLY_CREATED || call_reserve(call, snapshot_size(&view))) {
        reply_snapshot(call, outcome, &view, NULL);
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

static size_t cells_of(const struct contest_view *view, int32_t maze) {
    tm_grid size = contest_maze(view, maze).size;
    return tm_grid_size(&size);
}

static void plan_next_game(struct call *call) {
    int32_t slot = 0;
    if (!needs_new_game(call, &slot)) {
        return;
    }
    struct contest_view view = contest_view_of(call);
    struct maze_work *work = maze_work_begin(call, cells_of(&view, slot % view.terms.mazes));
    if (work && call_check(call, entrant_next_spec(call->entrant, &work->spec))) {
        work->contest_slot = slot;
        call->work_is_slow |= work->spec.recipe.min_route > 0;
    }
}

// A run's score needs the shortest route, which is best found here, off the loop.
static void build_next_game(struct call *call) {
    struct maze_work *work = call->work;
    if (build_game(call, &work->spec, &work->built)) {
        call_check(call, tm_game_measure(&work->built) ? PLAY_OK : PLAY_SERVER_FULL);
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
    size_t cells = cells_of(&view, maze);
    struct maze_work *work = call_admit(call, cells, 1) ? maze_work_begin(call, cells) : NULL;
    if (work && call_check(call, contest_practice_spec(call->contest, maze, &work->spec))) {
        call_check(call, draw_seed(&work->spec.rules.seed) ? PLAY_OK : PLAY_SERVER_FULL);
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
