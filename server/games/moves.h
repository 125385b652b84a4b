// The one path by which an episode grows: every move, from any route, is played by the core and
// added to the history. Undoing and loading both replay that history.
#ifndef GAMES_MOVES_H
#define GAMES_MOVES_H

#include "games/play.h"

#include <treasure_maze/game.h>

struct episode;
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
enum play_result game_resign(struct play *play, struct game *game, struct expectation expected);
enum play_result game_move_agent(struct play *play, struct game *game, struct expectation expected,
                                 bool *gave_up);

// For a caller that plays `games` in order and is about to play that at `index`: asks the processor
// for the memory of those a little further on. `games` may hold NULLs.
void games_look_ahead(struct game *const *games, size_t count, size_t index);

// The rest is for this layer.
bool game_is_as_expected(const struct game *game, struct expectation expected, int32_t turn);
// Call before any change to a game's episode. False if memory runs out.
bool game_will_change(struct play *play, struct game *game);
// Makes `fresh` the game's episode, and takes it over. If `keep`, the old one stays for its replay.
// Needs a change reserved.
void game_change_episode(struct play *play, struct game *game, struct episode *fresh, bool keep);

#endif
