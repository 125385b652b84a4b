#include <treasure_maze/spec.h>

#include <string.h>
#include <treasure_maze/policy.h>

#include "fault.h"
#include "spec/series.h"

bool tm_spec_copy(tm_spec *copy, const tm_spec *spec) {
    const tm_grid *grid = &spec->maze.grid;
    *copy = *spec;
    copy->maze.grid.cells = NULL;
    copy->agent_policy = spec->agent_policy ? malloc(tm_policy_size(grid)) : NULL;
    if ((spec->agent_policy && !copy->agent_policy) ||
        (grid->cells && !tm_grid_copy(&copy->maze.grid, grid))) {
        tm_spec_free(copy);
        return false;
    }
    if (spec->agent_policy) {
        memcpy(copy->agent_policy, spec->agent_policy, tm_policy_size(grid));
    }
    return true;
}

void tm_spec_free(tm_spec *spec) {
    tm_grid_free(&spec->maze.grid);
    free(spec->agent_policy);
    spec->agent_policy = NULL;
}

uint64_t tm_spec_maze_seed(const tm_spec *spec, int64_t episode) {
    return spec->origin.new_maze ? tm_series_maze_seed(spec->rules.seed, &spec->origin, episode)
                                 : spec->rules.seed;
}

bool tm_spec_generate(const tm_spec *spec, uint64_t seed, tm_maze *maze, tm_fault *fault) {
    *maze = spec->maze;
    maze->grid.cells = NULL;
    switch (tm_try_generate(maze, &spec->recipe, seed)) {
    case TM_GENERATED:
        return true;
    case TM_GENERATE_BAD_OUTLINE:
        return tm_bad_field(fault, "target", "must be a cell of the grid other than the start.");
    case TM_GENERATE_TOO_SHORT:
        return tm_bad_field(fault, "minRoute",
                            "is too high: found no %dx%d maze with a route of %d moves. Lower it, "
                            "or try a larger grid or the backtracker generator.",
                            maze->grid.rows, maze->grid.cols, spec->recipe.min_route);
    case TM_GENERATE_NO_DOOR:
        return tm_bad_field(fault, "door",
                            "does not fit between the start and the treasure, with its key. Put "
                            "them at least 3 moves apart.");
    default:
        return tm_out_of_memory(fault);
    }
}
