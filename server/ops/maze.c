// A maze by itself, to print or to use elsewhere. No game is made.
#include "ops/carving.h"
#include "ops/drawing.h"
#include "ops/field_types.h"
#include "ops/game_options.h"
#include "ops/json_output.h"
#include "ops/path_json.h"

#include <treasure_maze/view.h>
#include <treasure_maze/world.h>

static const struct field solution_field = {"solution", FLAG_FIELD};

static void put_walls(struct buffer *out, const TreasureMaze *game) {
    const tm_grid *grid = &game->maze.grid;
    uint8_t walls[TM_MAX_SIDE];
    open_array(out, "maze");
    for (tm_cell first = {0, 0}; first.row < grid->rows; first.row++) {
        tm_view_walls(game, false, tm_grid_index(grid, first), (size_t)grid->cols, walls);
        open_array(out, NULL);
        put_grid_cells(out, walls, (size_t)grid->cols);
        close_array(out);
    }
    close_array(out);
}

static void put_tile_rows(struct buffer *out, const tm_grid *tiles) {
    open_array(out, "tiles");
    for (int32_t row = 0; row < tiles->rows; row++) {
        put_tile_symbols(out, tm_grid_row(tiles, row), (size_t)tiles->cols);
    }
    close_array(out);
}

static void reply_json(struct call *call, const TreasureMaze *game, const struct scene *scene) {
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_int_if(out, "seed", game->origin.generated, (int64_t)game->maze_seed);
    put_int(out, "rows", scene->tiles.rows);
    put_int(out, "cols", scene->tiles.cols);
    put_cell(out, "start", game->maze.start);
    put_cell(out, "target", game->maze.target);
    put_walls(out, game);
    if (game->has_tiles) {
        put_tile_rows(out, &scene->tiles);
    } else {
        put_null(out, "tiles");
    }
    if (scene->solution) {
        open_object(out, "solution");
        put_bool(out, "solvable", scene->solution->solvable);
        put_path_members(out, game->maze.start, scene->solution);
        close_object(out);
    }
    put_carving(out, &call->fields, game);
    close_document(out);
}

static void expect_maze(struct call *call) {
    size_t cells = call_cells_expected(call);
    if (maze_work_begin(call, cells) && expect_carving(call, cells)) {
        expect_drawing(call, cells, false);
    }
}

static void show_maze(struct call *call) {
    struct maze_work *work = call->work;
    if (!read_call_spec(call) || !build_game(call, &work->spec, &work->built)) {
        return;
    }
    const tm_maze *maze = &work->built.maze;
    bool solves = field_number(&call->fields, &solution_field, false);
    struct scene scene;
    tm_solution solution = {0};
    if (scene_of_maze(&scene, maze) && (!solves || tm_solve(&solution, maze, TM_BFS, 0))) {
        scene.start = scene.route_start = maze->start;
        scene.solution = solves ? &solution : NULL;
        if (format_of(&call->fields) == FORMAT_JSON) {
            reply_json(call, &work->built, &scene);
        } else {
            reply_drawing(call, &scene);
        }
    } else {
        call_check(call, PLAY_SERVER_FULL);
    }
    tm_solution_free(&solution);
    scene_free(&scene);
}

const struct operation maze_operations[] = {
    {"getMaze", READS,
     .fields = FIELDS(&drawing_fields, &solution_field, &carving_field, &new_game_fields),
     .prepare = expect_maze, .work = show_maze},
    {0},
};
