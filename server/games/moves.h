// The one path by which a game changes: every move, from any route, is played by the core and added
// to the history. Undoing and restoring both replay that history.
#ifndef GAMES_MOVES_H
#define GAMES_MOVES_H

#include "games/play.h"

#include <treasure_maze/game.h>

struct game;

// Where the caller believes the game to be, so that a retry is never played twice.
enum { ANYWHERE = -1 };
struct expectation {
    int64_t turn;
    int64_t episode;
};

struct played {
    size_t applied;
    tm_reward reward;
    size_t bumps;
    tm_move last;
};

// Plays actions until they run out or the episode ends. There must be at least one.
enum play_result game_act(struct play *play, struct game *game, struct expectation expected,
                          const uint8_t *actions, size_t count, struct played *played);
enum play_result game_move_agent(struct play *play, struct game *game, struct expectation expected,
                                 bool *gave_up);

struct start_choice {
    enum { START_OWN, START_RANDOM, START_AT_CELL } kind;
    tm_cell cell;
};

enum play_result game_reset(struct play *play, struct game *game, struct expectation expected,
                            struct start_choice choice);

// Call before any change to a game's episode. False if memory runs out.
bool game_will_change(struct play *play, struct game *game);

#endif
