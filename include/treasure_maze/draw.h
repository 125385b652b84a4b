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

// The layers of those two, for pictures of other things: each tile's symbol; a route over them,
// with the open cells that its solver abandoned; and one cell, unless it is outside the grid.
void tm_draw_tiles(char *picture, const tm_grid *grid);
void tm_draw_route(char *picture, const tm_grid *grid, tm_cell start, const tm_solution *solution);
void tm_draw_mark(char *picture, const tm_grid *grid, tm_cell cell, char symbol);

#endif
