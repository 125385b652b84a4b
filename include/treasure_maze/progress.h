// Moves, and what they add up to. A move carries its outcome, so a list of moves can be followed
// without the grid: that is all that a spectator needs.
#ifndef TREASURE_MAZE_PROGRESS_H
#define TREASURE_MAZE_PROGRESS_H

#include <treasure_maze/grid.h>

// Rewards are whole ten-thousandths, so that they add up exactly.
typedef int64_t tm_reward;
enum { TM_REWARD_UNIT = 10000 };

typedef struct {
    tm_reward treasure;
    tm_reward wall;
    tm_reward revisit;
    tm_reward step;
} tm_rewards;

typedef enum { TM_EASY, TM_MEDIUM, TM_HARD } tm_difficulty;
typedef enum { TM_MODE_START, TM_MODE_VALID, TM_MODE_INVALID, TM_MODE_BLOCKED } tm_mode;
typedef enum { TM_NOT_OVER, TM_WIN, TM_LOSE } tm_status;

typedef enum {
    TM_END_NONE,
    TM_END_TREASURE,
    TM_END_BLOCKED,
    TM_END_AGENT_WON,
    TM_END_OUT_OF_REWARD,
    TM_END_OUT_OF_TURNS,
} tm_ending;

// The API's words for these enums, then NULL. The name of TM_END_NONE is "".
extern const char *const tm_difficulty_names[];
extern const char *const tm_mode_names[];
extern const char *const tm_status_names[];
extern const char *const tm_ending_names[];

enum { TM_NO_FOG = 0 };

typedef struct {
    tm_rewards rewards;
    uint64_t seed; // drives the agent and random starts
    int32_t max_turns;
    int32_t sight; // rows and columns seen to each side, or TM_NO_FOG
    tm_difficulty difficulty;
} tm_rules;

// Saved games hold these numbers, so they never change.
typedef enum {
    TM_PLAYER_STEPPED = 0, // onto a new cell, which may be the treasure
    TM_PLAYER_REVISITED = 1,
    TM_PLAYER_BUMPED = 2,
    TM_PLAYER_BLOCKED = 3,
    TM_AGENT_EXPLOITED = 4,
    TM_AGENT_EXPLORED = 5,
    TM_AGENT_HESITATED = 6,
    TM_AGENT_BLOCKED = 7,
} tm_outcome;

// One turn of the player or the agent. Saved games hold this layout, so it never changes:
// bits 0-1 the action (0 if the agent stood still), bits 2-4 the outcome, then two flags.
typedef uint8_t tm_move;
enum {
    TM_MOVE_EXTENDS_TRAIL = 1 << 5, // the agent stepped onto a cell that is new to it
    TM_MOVE_AGENT_IN_VIEW = 1 << 6, // afterwards the agent is on a cell that the player knows
};

// A move with neither flag.
static inline tm_move tm_move_of(tm_outcome outcome, tm_action action) {
    return (tm_move)((unsigned)outcome << 2 | (unsigned)action);
}

static inline tm_action tm_move_action(tm_move move) {
    return (tm_action)(move & 3);
}

static inline tm_outcome tm_move_outcome(tm_move move) {
    return (tm_outcome)(move >> 2 & 7);
}

static inline bool tm_move_is_agents(tm_move move) {
    return tm_move_outcome(move) >= TM_AGENT_EXPLOITED;
}

// Whether its maker took a step, rather than staying put.
static inline bool tm_move_changes_cell(tm_move move) {
    tm_outcome outcome = tm_move_outcome(move);
    return outcome == TM_PLAYER_STEPPED || outcome == TM_PLAYER_REVISITED ||
           outcome == TM_AGENT_EXPLOITED || outcome == TM_AGENT_EXPLORED;
}

typedef struct {
    tm_cell position;
    int32_t turn;
    int32_t steps;
    tm_move last_move;      // unset until `turn` is 1
    bool in_view;           // its cell is known to the player
    bool last_move_in_view; // both ends of its last move were known when it made it
} tm_agent_progress;

typedef struct {
    tm_cell player;
    tm_reward reward; // for the player's last action
    tm_reward total_reward;
    int32_t turn;
    int32_t steps;
    tm_mode mode;
    tm_ending ending;
    tm_agent_progress agent;
} tm_progress;

// The standard rewards, medium difficulty, 16 turns a cell, no fog and seed 0.
tm_rules tm_default_rules(const tm_grid *grid);
// The most that `max_turns` may be.
int32_t tm_turn_limit(const tm_grid *grid);
tm_reward tm_min_reward(const tm_grid *grid);

tm_progress tm_progress_begin(tm_cell start);
// Scores a move and ends the episode if it should. Of the maze, reads only its size and target.
void tm_progress_apply(tm_progress *progress, const tm_maze *maze, const tm_rules *rules,
                       tm_move move);

tm_status tm_ending_status(tm_ending ending);
// The episode ended within the rules of the maze, or was cut short by a limit.
bool tm_ending_terminated(tm_ending ending);
bool tm_ending_truncated(tm_ending ending);

#endif
