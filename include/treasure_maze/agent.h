// The rival. Its choices depend only on the seed, the episode and the moves made so far, so a
// game that is replayed goes on as the first one would have.
#ifndef TREASURE_MAZE_AGENT_H
#define TREASURE_MAZE_AGENT_H

#include <treasure_maze/game.h>

typedef struct {
    int hesitate_percent;
    int explore_percent;
    int start_delay_ms;
    int move_delay_ms;
    int32_t density; // the default for a `classic` maze, in millionths
} tm_agent_profile;

const tm_agent_profile *tm_agent_profile_of(tm_difficulty difficulty);

// The agent makes no more moves once it has made `max_turns`.
bool tm_agent_gave_up(const TreasureMaze *game);

// Chooses and plays the agent's move in an episode that has not ended, unless it gave up.
// False, with the game unchanged, if it gave up or memory runs out.
bool tm_agent_move(TreasureMaze *game, tm_move *move);

// "hesitated", "blocked", "explored left", "exploited down" and so on.
const char *tm_agent_describe(tm_move move);

#endif
