#include "games/blueprint.h"

bool blueprint_copy(struct blueprint *copy, const struct blueprint *blueprint) {
    *copy = *blueprint;
    copy->maze.grid.cells = NULL;
    return !blueprint->maze.grid.cells || tm_grid_copy(&copy->maze.grid, &blueprint->maze.grid);
}

void blueprint_free(struct blueprint *blueprint) {
    tm_grid_free(&blueprint->maze.grid);
}

bool blueprint_build(struct blueprint *blueprint, TreasureMaze *game) {
    tm_maze *maze = &blueprint->maze;
    if (!maze->grid.cells && !tm_generate(maze, &blueprint->recipe, blueprint->rules.seed)) {
        return false;
    }
    if (!tm_game_init(game, maze, &blueprint->rules)) {
        return false;
    }
    // The first snapshot will want the shortest route, and the loop should not have to find it.
    bool measure = game->rules.sight == TM_NO_FOG && tm_grid_size(&game->maze.grid) > SMALL_MAZE;
    return !measure || tm_game_measure(game);
}
