// Beginning a game's next episode, on the same maze or on another.
#ifndef GAMES_RESET_H
#define GAMES_RESET_H

#include "games/moves.h"

struct start_choice {
    enum { START_OWN, START_RANDOM, START_AT_CELL } kind;
    tm_cell cell;
};

struct reset {
    struct start_choice start;
    bool keeps_replay; // of the episode that it leaves, if that is finished
    bool has_seed;     // chooses the maze of a generated game
    uint64_t seed;
};

// Generates a new maze itself, unless that has been made ahead by one of the ways below.
enum play_result game_reset(struct play *play, struct game *game, struct expectation expected,
                            const struct reset *reset);

// A maze to generate away from the loop. Under fog it is a secret, so nothing of it may be shown.
struct maze_order {
    tm_spec spec;
    uint64_t seed;
    tm_maze maze; // the caller frees its grid, whatever happens
};

// False if the reset needs no maze made.
bool game_order_maze(const struct game *game, const struct reset *reset, struct maze_order *order);
// Any thread may call this.
enum play_result maze_order_fill(struct maze_order *order);
// The game may have moved on meanwhile, so ask game_order_maze again afterwards.
enum play_result game_deliver_maze(struct play *play, struct game *game, struct maze_order *order);

// Makes the next mazes of those games that need one: the finished ones or, if `all`, every one.
// With `may_wait`, gives PLAY_WAIT rather than hold up the loop. If that is for a maze which is too
// slow to make on the loop at all, it sets `slow` to that game's index. `games` may hold NULLs.
enum play_result games_prepare_mazes(struct play *play, struct game *const *games, size_t count,
                                     bool all, bool may_wait, size_t *slow);

#endif
