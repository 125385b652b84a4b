// Making, finding, changing and deleting games. To look at one, see view.h.
#ifndef PLAY_GAMES_H
#define PLAY_GAMES_H

#include "play/blueprint.h"
#include "play/play.h"

#include <uuid.h>

struct entrant;
struct game;

// Spends one of the client's creations on a maze of this size, before the work of making it.
enum play_result game_admit(struct play *play, const struct address *client, size_t cells);
// On success takes over `built`, leaving it zeroed. With an entrant, it is their next game.
enum play_result game_create(struct play *play, const struct address *client, TreasureMaze *built,
                             struct entrant *entrant, struct game **game);

// NULL if there is none, or it has expired. Being found by its id keeps a game alive.
struct game *game_find(struct play *play, const uuid_t id);
struct game *game_find_watched(struct play *play, const uuid_t watch_id);

enum play_result game_delete(struct play *play, struct game *game);

// Where the caller believes the game to be, so that a retry is never played twice.
enum { ANYWHERE = -1 };
struct expectation {
    int64_t turn;
    int64_t episode;
};

struct played {
    size_t applied;
    tm_reward reward;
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

#endif
