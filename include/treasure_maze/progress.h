// What the moves of an episode add up to.
#ifndef TREASURE_MAZE_PROGRESS_H
#define TREASURE_MAZE_PROGRESS_H

#include <treasure_maze/step.h>

typedef enum { TM_MODE_START, TM_MODE_VALID, TM_MODE_INVALID, TM_MODE_BLOCKED } tm_mode;
typedef enum { TM_NOT_OVER, TM_WIN, TM_LOSE } tm_status;

// The API's words for these enums, then NULL. The name of TM_END_NONE is "".
extern const char *const tm_mode_names[];
extern const char *const tm_status_names[];
extern const char *const tm_ending_names[];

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
    tm_cell start;    // of the episode
    tm_reward reward; // for the player's last action
    tm_reward total_reward;
    int32_t turn;
    int32_t steps;
    int32_t coins;
    tm_mode mode;
    tm_ending ending;
    bool has_key;
    bool slipped; // on the player's last action
    tm_agent_progress agent;
} tm_progress;

tm_progress tm_progress_begin(tm_cell start);
// Scores a move and ends the episode if it should. Of the maze, reads only its size and target.
void tm_progress_apply(tm_progress *progress, const tm_maze *maze, const tm_rules *rules,
                       tm_move move);

tm_status tm_ending_status(tm_ending ending);

// The episode was cut short by a limit, or ended within the rules of the maze.
static inline bool tm_ending_truncated(tm_ending ending) {
    return ending == TM_END_OUT_OF_REWARD || ending == TM_END_OUT_OF_TURNS;
}

static inline bool tm_ending_terminated(tm_ending ending) {
    return ending != TM_END_NONE && !tm_ending_truncated(ending);
}

#endif
