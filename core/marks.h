// What a game notes on each cell in the course of an episode.
#ifndef TREASURE_MAZE_MARKS_H
#define TREASURE_MAZE_MARKS_H

#include <treasure_maze/game.h>

typedef enum {
    TM_PLAYER_VISITED = TM_VISITED_BIT,
    TM_AGENT_VISITED = 1 << 1,
    TM_PLAYER_SAW = 1 << 2, // this and the next are kept only under fog
    TM_AGENT_SAW = 1 << 3,
    TM_QUEUED = 1 << 4, // only during a search
} tm_mark;

static inline bool tm_is_marked(const TreasureMaze *game, tm_cell cell, tm_mark mark) {
    return game->marks[tm_grid_index(&game->maze.grid, cell)] & mark;
}

static inline void tm_set_mark(TreasureMaze *game, tm_cell cell, tm_mark mark) {
    game->marks[tm_grid_index(&game->maze.grid, cell)] |= mark;
}

static inline void tm_clear_mark(TreasureMaze *game, tm_cell cell, tm_mark mark) {
    game->marks[tm_grid_index(&game->maze.grid, cell)] &= (uint8_t)~mark;
}

static inline bool tm_is_fogged(const TreasureMaze *game) {
    return game->rules.sight != TM_NO_FOG;
}

#endif
