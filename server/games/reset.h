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

// Makes the maze that this reset will need, if any; or gives PLAY_NEEDS_MAZE.
enum play_result game_prepare_maze(struct play *play, struct game *game, const struct reset *reset);
// Makes the next mazes of those games that need one: the finished ones or, if `all`, every one.
// With `may_wait`, gives PLAY_WAIT or PLAY_NEEDS_MAZE rather than hold up the loop. `games` may
// hold NULLs.
enum play_result games_prepare_mazes(struct play *play, struct game *const *games, size_t count,
                                     bool all, bool may_wait);

#endif
