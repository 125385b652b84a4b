// A move: the record of one turn. It carries its outcome, so a list of moves can be followed
// without the grid, which is all that a spectator needs.
#ifndef TREASURE_MAZE_MOVE_H
#define TREASURE_MAZE_MOVE_H

#include <treasure_maze/grid.h>

// Saved games hold every number in this file, so none of them changes.
typedef enum {
    TM_PLAYER_STEPPED = 0,   // onto a new cell, which may be the treasure
    TM_PLAYER_REVISITED = 1, // which includes being put back on the start by a pit
    TM_PLAYER_BUMPED = 2,
    TM_PLAYER_BLOCKED = 3,
    TM_AGENT_EXPLOITED = 4,
    TM_AGENT_EXPLORED = 5,
    TM_AGENT_HESITATED = 6,
    TM_AGENT_BLOCKED = 7,
} tm_outcome;

// What chance does to an action, in quarter turns clockwise.
typedef enum { TM_NO_SLIP = 0, TM_SLIP_CLOCKWISE = 1, TM_SLIP_ANTICLOCKWISE = 3 } tm_luck;

// Bits 0-1 are the action chosen (0 if the agent stood still), bits 2-4 the outcome, and bits 5-6
// flags. For the player alone, bits 8-9 are the luck and bits 10-14 a detail.
typedef uint16_t tm_move;
enum {
    TM_MOVE_EXTENDS_TRAIL = 1 << 5, // the agent stepped onto a cell that is new to it
    TM_MOVE_AGENT_IN_VIEW = 1 << 6, // afterwards the agent is on a cell that the player knows
    TM_MOVE_LUCK_SHIFT = 8,
    TM_MOVE_DETAIL_SHIFT = 10,
};

// A detail is 0, or the tile that acted on the player (TM_MUD to TM_KEY), or one of these.
enum {
    TM_DETAIL_RESIGNED = 15,
    TM_DETAIL_FIRST_CHEST = 16, // and one more for each later chest
};

// A move with no flag, luck or detail.
static inline tm_move tm_move_of(tm_outcome outcome, tm_action action) {
    return (tm_move)((unsigned)outcome << 2 | (unsigned)action);
}

static inline tm_move tm_move_with_detail(tm_move move, unsigned detail) {
    return (tm_move)(move | detail << TM_MOVE_DETAIL_SHIFT);
}

static inline tm_action tm_move_action(tm_move move) {
    return (tm_action)(move & 3);
}

static inline tm_outcome tm_move_outcome(tm_move move) {
    return (tm_outcome)(move >> 2 & 7);
}

static inline tm_luck tm_move_luck(tm_move move) {
    return (tm_luck)(move >> TM_MOVE_LUCK_SHIFT & 3);
}

static inline unsigned tm_move_detail(tm_move move) {
    return move >> TM_MOVE_DETAIL_SHIFT;
}

// The way that it went, which after a slip is not the way that was chosen.
static inline tm_action tm_move_heading(tm_move move) {
    return tm_action_turn(tm_move_action(move), tm_move_luck(move));
}

static inline bool tm_move_is_agents(tm_move move) {
    return tm_move_outcome(move) >= TM_AGENT_EXPLOITED;
}

// A resignation ends the episode and takes no turn.
static inline bool tm_move_is_resignation(tm_move move) {
    return tm_move_detail(move) == TM_DETAIL_RESIGNED;
}

// Whether its maker took a step, rather than staying put.
static inline bool tm_move_changes_cell(tm_move move) {
    return !(tm_move_outcome(move) & 2); // outcomes 0, 1, 4 and 5
}

// Whether a pit put the player back on the episode's start.
static inline bool tm_move_restarts(tm_move move) {
    return tm_move_detail(move) == TM_PIT && tm_move_outcome(move) == TM_PLAYER_REVISITED;
}

// The neighbour of `from` that it heads for, whether or not it gets there.
static inline tm_cell tm_move_aim(tm_move move, tm_cell from) {
    static const tm_cell offsets[TM_ACTION_COUNT] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    tm_cell offset = offsets[tm_move_heading(move)];
    return (tm_cell){from.row + offset.row, from.col + offset.col};
}

// Where it leaves its maker, who was on `from` in an episode that began on `start`.
static inline tm_cell tm_move_destination(tm_move move, tm_cell from, tm_cell start) {
    if (tm_move_restarts(move)) {
        return start;
    }
    // Masking saves a branch that no processor could foresee.
    int32_t moved = -(int32_t)tm_move_changes_cell(move);
    tm_cell offset = tm_move_aim(move, (tm_cell){0, 0});
    return (tm_cell){from.row + (moved & offset.row), from.col + (moved & offset.col)};
}

// The saved form is one byte, or two if there is luck or a detail. Every byte is below 0x80. A
// player's move has no use for the agent's trail flag, which therefore marks the longer form.
enum { TM_MOVE_MOST_BYTES = 2 };

// Returns the count of bytes written.
static inline size_t tm_move_encode(tm_move move, uint8_t *bytes) {
    if (move <= UINT8_MAX) {
        bytes[0] = (uint8_t)move;
        return 1;
    }
    bytes[0] = (uint8_t)(move | TM_MOVE_EXTENDS_TRAIL);
    bytes[1] = (uint8_t)(move >> 8);
    return 2;
}

// Returns the count of bytes read, or 0 if `length` bytes do not hold a whole move.
static inline size_t tm_move_decode(const uint8_t *bytes, size_t length, tm_move *move) {
    if (length > 0 && (tm_move_is_agents(bytes[0]) || !(bytes[0] & TM_MOVE_EXTENDS_TRAIL))) {
        *move = bytes[0];
        return 1;
    }
    if (length < 2 || bytes[1] == 0 || bytes[1] >= 0x80) {
        return 0;
    }
    *move = (tm_move)(bytes[1] << 8 | (bytes[0] ^ TM_MOVE_EXTENDS_TRAIL));
    return 2;
}

#endif
