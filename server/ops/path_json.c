#include "ops/path_json.h"

#include "ops/json_output.h"

void put_path_members(struct buffer *out, tm_cell cell, const tm_solution *solution) {
    open_array(out, "path");
    for (size_t i = 0; solution->solvable && !solution->circled && i <= solution->action_count;
         i++) {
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
