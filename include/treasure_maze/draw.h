// Mazes as text.
#ifndef TREASURE_MAZE_DRAW_H
#define TREASURE_MAZE_DRAW_H

#include <treasure_maze/game.h>
#include <treasure_maze/solve.h>

// The bytes in a picture: each row and its newline, with no closing NUL.
static inline size_t tm_picture_size(int32_t rows, int32_t cols) {
    return (size_t)rows * ((size_t)cols + 1);
}

// Each tile's symbol, with `+` for the route and `x` abandoned cells.
void tm_draw_solution(char *picture, const tm_maze *maze, const tm_solution *solution);

// Each tile's symbol, with `A` for the agent and `P` the player. With `fogged`, cells that the
// player has not seen are `?` and hide the agent.
void tm_draw_game(char *picture, const TreasureMaze *game, bool fogged);

#endif
