// Solves the original maze, plays the route and prints how it went.
#include <stdio.h>
#include <treasure_maze/game.h>
#include <treasure_maze/solve.h>

static bool play_shortest_route(TreasureMaze *game) {
    tm_solution route;
    if (!tm_solve(&route, &game->maze, TM_BFS, 0)) {
        return false;
    }
    for (size_t i = 0; i < route.action_count; i++) {
        tm_game_act(game, route.actions[i]);
    }
    tm_solution_free(&route);
    return true;
}

int main(void) {
    tm_maze maze;
    if (!tm_maze_original(&maze)) {
        return 1;
    }
    tm_rules rules = tm_default_rules(&maze.grid);
    TreasureMaze game;
    if (!tm_game_init(&game, &maze, &rules)) {
        tm_grid_free(&maze.grid);
        return 1;
    }
    bool played = play_shortest_route(&game);
    printf("%s in %d moves for %.2f\n", tm_status_names[tm_ending_status(game.progress.ending)],
           game.progress.turn, (double)game.progress.total_reward / TM_REWARD_UNIT);
    tm_game_free(&game);
    return played ? 0 : 1;
}
