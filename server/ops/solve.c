// Solutions, of a game's maze or of a file.
#include "games/view.h"
#include "ops/drawing.h"
#include "ops/field_types.h"
#include "ops/game_options.h"
#include "ops/json_output.h"
#include "ops/maze_fields.h"
#include "ops/path_json.h"
#include "ops/reading_views.h"
#include "ops/subjects.h"

#include <treasure_maze/world.h>

enum { MAX_TRACE_STEPS = 200000 };

static const struct field algorithm_field = {"algorithm", CHOICE_FIELD(tm_algorithm_names)};
static const struct field trace_field = {"trace", FLAG_FIELD};
static const struct field from_field = {"from", .type = &place_type};
static const struct field has_key_field = {"hasKey", FLAG_FIELD};
static const struct field solution_fields = {
    .members = FIELDS(&drawing_fields, &algorithm_field, &trace_field)};

static void put_trace(struct buffer *out, const tm_solution *solution) {
    open_array(out, "trace");
    for (size_t i = 0; i < solution->trace_count; i++) {
        const tm_trace_step *step = &solution->trace[i];
        open_array(out, NULL);
        put_int(out, NULL, step->cell.row);
        put_int(out, NULL, step->cell.col);
        put_word(out, NULL, step->retreat ? "retreat" : "visit");
        if (step->after_key) {
            put_word(out, NULL, "key");
        }
        close_array(out);
    }
    close_array(out);
    put_bool(out, "traceTruncated", solution->trace_truncated);
}

static void reply_json(struct call *call, tm_algorithm algorithm, const tm_solution *solution) {
    const struct maze_work *work = call->work;
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_word(out, "algorithm", tm_algorithm_names[algorithm]);
    put_bool(out, "solvable", solution->solvable);
    if (algorithm == TM_WALL_FOLLOWER) {
        put_bool(out, "circled", solution->circled);
    }
    put_int_if(out, "cost", solution->solvable && !solution->circled, (int64_t)solution->cost);
    put_int(out, "explored", (int64_t)solution->explored);
    if (work->reading) {
        put_reading(out, work->reading);
    }
    put_path_members(out, work->spec.maze.start, solution);
    if (field_number(&call->fields, &trace_field, false)) {
        put_trace(out, solution);
    }
    close_document(out);
}

static void draw_solution(struct call *call, const tm_maze *maze, const tm_solution *solution) {
    struct scene scene;
    if (call_check_memory(call, scene_of_maze(&scene, maze))) {
        scene.solution = solution;
        scene.route_start = maze->start;
        reply_drawing(call, &scene);
    }
    scene_free(&scene);
}

static void solve(struct call *call) {
    const struct maze_work *work = call->work;
    const struct fields *fields = &call->fields;
    tm_algorithm algorithm = (tm_algorithm)field_number(fields, &algorithm_field, TM_BFS);
    size_t trace_limit = field_number(fields, &trace_field, false) ? MAX_TRACE_STEPS : 0;
    tm_solution solution = {0};
    if (!tm_solve_for(&solution, &work->spec.maze, work->has_key, algorithm, trace_limit)) {
        call_check(call, PLAY_SERVER_FULL);
    } else if (format_of(fields) != FORMAT_JSON) {
        draw_solution(call, &work->spec.maze, &solution);
    } else {
        reply_json(call, algorithm, &solution);
    }
    tm_solution_free(&solution);
}

static void copy_maze(struct call *call) {
    struct view view;
    view_as_player(&view, call->ops->play, call->game);
    struct maze_work *work = maze_work_begin(call, tm_grid_size(&view.size));
    if (!work || !expect_drawing(call, tm_grid_size(&view.size), false) ||
        !call_check(call, view_copy_maze(&view, &work->spec.maze))) {
        return;
    }
    tm_maze *maze = &work->spec.maze;
    const tm_cell *from = field_cell(&call->fields, &from_field);
    // No route leads on from a pit or a lesser chest, so a player who ended there begins again.
    bool goes_on = tm_tile_is_safe(tm_grid_tile(&maze->grid, view.progress.player), true);
    maze->start = goes_on ? view.progress.player : view.progress.start;
    maze->start = from ? *from : maze->start;
    work->has_key = field_number(&call->fields, &has_key_field, goes_on && view.progress.has_key);
    if (!tm_tile_is_safe(tm_grid_tile(&maze->grid, maze->start), work->has_key)) {
        call_fail(
            call, INVALID_FIELD, "from",
            "from must be an open cell of this %d by %d maze: no wall, pit, chest or locked door.",
            (int)view.size.rows, (int)view.size.cols);
    }
}

static void expect_file(struct call *call) {
    size_t cells = call_cells_expected(call);
    if (maze_work_begin(call, cells)) {
        expect_drawing(call, cells, false);
    }
}

static void read_and_solve(struct call *call) {
    if (read_maze_file(call)) {
        solve(call);
    }
}

const struct operation solve_operations[] = {
    {"solveGame", READS, .fields = FIELDS(&solution_fields, &from_field, &has_key_field),
     .find = find_game, .prepare = copy_maze, .work = solve},
    {"solveFile", READS, INPUT_FILE,
     FIELDS(&solution_fields, &start_field, &target_field, &reading_fields), .prepare = expect_file,
     .work = read_and_solve},
    {0},
};
