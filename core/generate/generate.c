#include "steps.h"

const char *const tm_generator_names[] = {"classic", "backtracker", "wilson", NULL};

static bool carve(tm_maze *maze, const tm_recipe *recipe, tm_rng *rng) {
    if (recipe->generator == TM_CLASSIC) {
        return tm_carve_classic(maze, recipe->density, rng);
    }
    return tm_carve_lattice(maze, recipe->generator, rng);
}

bool tm_generate(tm_maze *maze, const tm_recipe *recipe, uint64_t seed) {
    tm_grid *grid = &maze->grid;
    if (tm_maze_check_ends(maze) != TM_ENDS_FINE || !tm_grid_init(grid, grid->rows, grid->cols)) {
        return false;
    }
    tm_rng rng = tm_rng_for(seed, TM_RNG_MAZE, 0);
    if (carve(maze, recipe, &rng) && tm_open_dead_ends(grid, recipe->loops, &rng)) {
        return true;
    }
    free(grid->cells);
    grid->cells = NULL;
    return false;
}
