// Mazes that are too slow to generate on the loop. A call that needs one gets PLAY_NEEDS_MAZE, has
// the order filled on another thread, delivers it, and tries again.
#ifndef GAMES_MAZE_ORDER_H
#define GAMES_MAZE_ORDER_H

#include "games/result.h"

#include <treasure_maze/spec.h>

struct game;
struct play;

// Under fog the maze is a secret, so nothing of it may be shown.
struct maze_order {
    int64_t game;      // its number
    bool is_for_reset; // or else for an episode that was stored with only its seed
    tm_spec spec;      // without cells
    uint64_t seed;
    enum play_result result; // of filling it
    tm_maze maze;            // the caller frees its grid, whatever happens
};

// What the last PLAY_NEEDS_MAZE was for.
struct maze_order play_wanted_maze(const struct play *play);
// Any thread may call this.
void maze_order_fill(struct maze_order *order);
// The game may have moved on, or gone, meanwhile. The next try will tell.
enum play_result maze_order_deliver(struct play *play, struct maze_order *order);

// The rest is for this layer.
struct world;

// How many cells a call may carve on the loop for its one maze; and for each of many, which would
// be slow to order one by one.
enum { QUICK_CELLS_ALONE = 1 << 14, QUICK_CELLS_AMONG_MANY = 1 << 19 };

// Makes the game's `next_world`, unless that might mean carving more than `quick_cells`.
enum play_result game_make_next_world(struct play *play, struct game *game, uint64_t seed,
                                      size_t quick_cells);
// Gives its cells to one of the game's worlds that has only its seed, on the same condition.
enum play_result game_fill_world(struct play *play, struct game *game, struct world *world,
                                 size_t quick_cells);

#endif
