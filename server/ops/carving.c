#include "ops/carving.h"

#include "ops/drawing.h"
#include "ops/field_types.h"
#include "ops/game_options.h"
#include "ops/json_output.h"

// No generator changes a cell this often.
enum { MOST_CHANGES_TO_A_CELL = 8, MAX_STEPS = 200000 };

const struct field carving_field = {"carving", FLAG_FIELD};

static size_t most_steps(size_t cells) {
    return cells < MAX_STEPS / MOST_CHANGES_TO_A_CELL ? cells * MOST_CHANGES_TO_A_CELL : MAX_STEPS;
}

bool expect_carving(struct call *call, size_t cells) {
    if (!field_number(&call->fields, &carving_field, false)) {
        return true;
    }
    if (call_cells_to_generate(call) == 0 || format_of(&call->fields) != FORMAT_JSON) {
        return call_fail(call, INVALID_FIELD, "carving",
                         "carving is for a generated maze, as JSON.");
    }
    return call_reserve(call,
                        most_steps(cells) * (sizeof(tm_carving_step) + sizeof "[2047,2047,1]"));
}

static void put_steps(struct buffer *out, const tm_carving *carving) {
    open_object(out, "carving");
    put_bool(out, "startsOpen", carving->starts_open);
    open_array(out, "steps");
    for (size_t i = 0; i < carving->count; i++) {
        open_array(out, NULL);
        put_int(out, NULL, carving->steps[i].cell.row);
        put_int(out, NULL, carving->steps[i].cell.col);
        put_int(out, NULL, carving->steps[i].opens);
        close_array(out);
    }
    close_array(out);
    put_bool(out, "truncated", carving->truncated);
    close_object(out);
}

void put_carving(struct buffer *out, const struct fields *fields, const TreasureMaze *game) {
    if (!field_number(fields, &carving_field, false)) {
        return;
    }
    tm_maze maze = game->maze;
    tm_carving carving = {.limit = most_steps(tm_grid_size(&maze.grid))};
    carving.steps = malloc(carving.limit * sizeof *carving.steps);
    if (carving.steps &&
        tm_generate_carving(&maze, &game->recipe, game->maze_seed, &carving) == TM_GENERATED) {
        put_steps(out, &carving);
        tm_grid_free(&maze.grid);
    } else {
        out->failed = true;
    }
    free(carving.steps);
}
