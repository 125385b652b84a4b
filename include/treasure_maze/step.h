// The one rule of play, as a pure function. Play, replay, training and the transition model all
// come from it.
#ifndef TREASURE_MAZE_STEP_H
#define TREASURE_MAZE_STEP_H

#include <treasure_maze/move.h>
#include <treasure_maze/rules.h>
#include <treasure_maze/world.h>

typedef enum {
    TM_END_NONE,
    TM_END_TREASURE,
    TM_END_BLOCKED,
    TM_END_AGENT_WON,
    TM_END_OUT_OF_REWARD,
    TM_END_OUT_OF_TURNS,
    TM_END_PIT,
    TM_END_CHEST,
    TM_END_RESIGNED,
} tm_ending;

// In a byte of `marks`, the bit that says that the player has acted from the cell.
enum { TM_VISITED_BIT = 1 };

// All that a step needs to know of the episode so far.
typedef struct {
    tm_cell cell;
    tm_cell start; // the episode's, to which a pit may send the player
    bool has_key;
    bool has_moved; // saves looking for a way out after a bump; false is always correct
    // A byte for each cell. NULL forgets the path: then no move is a revisit, and coins are floor.
    const uint8_t *marks;
} tm_state;

// What came of an action.
typedef struct {
    tm_move move; // its record
    tm_cell cell;
    bool has_key;
    tm_reward reward;
    tm_ending ending; // by this move alone; the limits on turns and reward are progress.h's
} tm_event;

tm_event tm_step(const tm_maze *world, const tm_rules *rules, const tm_state *state,
                 tm_action action, tm_luck luck);

// How likely a step is to have this luck.
static inline double tm_luck_chance(const tm_rules *rules, tm_luck luck) {
    return luck == TM_NO_SLIP ? 1 - rules->slip : rules->slip / 2;
}

// The luck that 64 random bits give.
static inline tm_luck tm_luck_from_bits(const tm_rules *rules, uint64_t bits) {
    if ((double)(bits >> 11) * 0x1p-53 >= rules->slip) {
        return TM_NO_SLIP;
    }
    return bits & 1 ? TM_SLIP_CLOCKWISE : TM_SLIP_ANTICLOCKWISE;
}

#endif
