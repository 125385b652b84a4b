// The numbers that a game is played by.
#ifndef TREASURE_MAZE_RULES_H
#define TREASURE_MAZE_RULES_H

#include <treasure_maze/grid.h>

// Rewards are whole ten-thousandths, so that they add up exactly.
typedef int64_t tm_reward;
enum { TM_REWARD_UNIT = 10000, TM_MAX_REWARD = 1000 * TM_REWARD_UNIT };

// The largest whole number that every JSON client can hold.
#define TM_MAX_SEED ((INT64_C(1) << 53) - 1)
// As a `min_reward`, lets the total fall without limit.
#define TM_NO_FLOOR INT64_MIN

typedef struct {
    tm_reward treasure;
    tm_reward wall;
    tm_reward revisit;
    tm_reward step;
    tm_reward mud;
    tm_reward pit;
    tm_reward coin; // on top of `step`
} tm_rewards;

typedef enum { TM_EASY, TM_MEDIUM, TM_HARD } tm_difficulty;
typedef enum { TM_PIT_LOSES, TM_PIT_RESTARTS } tm_pit_rule;

// The API's words for these enums, then NULL.
extern const char *const tm_difficulty_names[];
extern const char *const tm_pit_rule_names[];

enum { TM_NO_FOG = 0 };

typedef struct {
    tm_rewards rewards;
    uint64_t seed; // drives the agent, slips and random starts
    int32_t max_turns;
    int32_t sight; // rows and columns seen to each side, or TM_NO_FOG
    tm_difficulty difficulty;
    tm_pit_rule on_pit;
    double slip;          // the chance that an action goes to one side instead
    tm_reward min_reward; // a total below this loses
    bool has_min_reward;  // if not, the floor follows the rewards; a game's own rules have one
    int32_t chest_rewards[TM_MAX_CHESTS]; // for the lesser chests, in reading order
} tm_rules;

// The standard rewards, medium difficulty, 16 turns a cell, no fog, no slips and seed 0.
tm_rules tm_default_rules(const tm_grid *grid);
// The default for `max_turns`, and the most that it may be.
int32_t tm_default_turns(const tm_grid *grid);
int32_t tm_turn_limit(const tm_grid *grid);
// The floor under the standard rewards: -0.5 for each cell.
tm_reward tm_min_reward(const tm_grid *grid);
// The floor under these rules: their own, or the standard one deepened as much as their harshest
// penalty is, so that harsher penalties do not make good play lose.
tm_reward tm_rules_floor(const tm_rules *rules, const tm_grid *grid);

#endif
