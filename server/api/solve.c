// Solutions, of a game's maze or of a file.
#include "api/game_options.h"
#include "api/game_views.h"
#include "api/handlers.h"
#include "api/maze_input.h"

#include <treasure_maze/draw.h>

enum { MAX_TRACE_STEPS = 200000 };

static void put_route(struct buffer *out, tm_cell cell, const tm_solution *solution) {
    open_array(out, "path");
    for (size_t i = 0; solution->solvable && i <= solution->action_count; i++) {
        cell = i > 0 ? tm_cell_step(cell, solution->actions[i - 1]) : cell;
        put_cell(out, NULL, cell);
    }
    close_array(out);
    open_array(out, "actions");
    for (size_t i = 0; i < solution->action_count; i++) {
        put_int(out, NULL, solution->actions[i]);
    }
    close_array(out);
}

static void put_trace(struct buffer *out, const tm_solution *solution) {
    open_array(out, "trace");
    for (size_t i = 0; i < solution->trace_count; i++) {
        const tm_trace_step *step = &solution->trace[i];
        open_array(out, NULL);
        put_int(out, NULL, step->cell.row);
        put_int(out, NULL, step->cell.col);
        put_word(out, NULL, step->retreat ? "retreat" : "visit");
        close_array(out);
    }
    close_array(out);
    put_bool(out, "traceTruncated", solution->trace_truncated);
}

static void reply_json(struct call *call, tm_algorithm algorithm, const tm_solution *solution) {
    struct buffer *out = call_reply_json(call, 200);
    open_object(out, NULL);
    put_word(out, "algorithm", tm_algorithm_names[algorithm]);
    put_bool(out, "solvable", solution->solvable);
    put_int(out, "explored", (int64_t)solution->explored);
    if (call->work->was_read) {
        put_reading(out, &call->work->reading);
    }
    put_route(out, call->work->blueprint.maze.start, solution);
    if (field_number(&call->fields, FIELD_TRACE, false)) {
        put_trace(out, solution);
    }
    close_document(out);
}

static void reply_picture(struct call *call, const tm_solution *solution) {
    const tm_maze *maze = &call->work->blueprint.maze;
    size_t size = tm_picture_size(maze->grid.rows, maze->grid.cols);
    char *picture = buffer_extend(call_reply_text(call, 200), size);
    if (picture) {
        tm_draw_solution(picture, maze, solution);
    }
}

static void solve(struct call *call) {
    const struct fields *fields = &call->fields;
    tm_algorithm algorithm = (tm_algorithm)field_number(fields, FIELD_ALGORITHM, TM_BFS);
    size_t trace_limit = field_number(fields, FIELD_TRACE, false) ? MAX_TRACE_STEPS : 0;
    tm_solution solution = {0};
    if (!tm_solve(&solution, &call->work->blueprint.maze, algorithm, trace_limit)) {
        call_check(call, PLAY_SERVER_FULL);
    } else if (field_number(fields, FIELD_FORMAT, false)) {
        reply_picture(call, &solution);
    } else {
        reply_json(call, algorithm, &solution);
    }
    tm_solution_free(&solution);
}

void handle_solution(struct call *call) {
    struct view view;
    view_as_player(&view, call->api->play, call->game);
    size_t cells = tm_grid_size(&view.size);
    if (!call_begin_maze_work(call, cells) ||
        !call_check(call, view_copy_maze(&view, &call->work->blueprint.maze))) {
        return;
    }
    tm_maze *maze = &call->work->blueprint.maze;
    const tm_cell *from = field_cell(&call->fields, FIELD_FROM);
    maze->start = from ? *from : maze->start;
    if (tm_grid_is_open(&maze->grid, maze->start)) {
        call_work(call, is_slow(cells, 0), solve, NULL);
    } else {
        call_fail(call, INVALID_FIELD, "from", "from must be an open cell of this %d by %d maze.",
                  (int)view.size.rows, (int)view.size.cols);
    }
}

static void read_and_solve(struct call *call) {
    if (read_maze_file(call)) {
        solve(call);
    }
}

void handle_solve(struct call *call) {
    size_t bytes = maze_bytes_sent(call);
    if (call_begin_maze_work(call, bytes)) {
        call_work(call, is_slow(bytes, 0), read_and_solve, NULL);
    }
}
