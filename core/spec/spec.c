#include <treasure_maze/spec.h>

#include <string.h>
#include <treasure_maze/policy.h>

#include "spec/refusal.h"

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

bool tm_spec_generate(const tm_spec *spec, uint64_t seed, tm_maze *maze, tm_fault *fault) {
    *maze = spec->maze;
    maze->grid.cells = NULL;
    return tm_check_generated(tm_try_generate(maze, &spec->recipe, seed), spec, fault);
}
