// The seeded generator: SplitMix64, in whole numbers only. Every maze and every agent move follows
// from these functions, so what they return can never change.
#ifndef TREASURE_MAZE_RNG_H
#define TREASURE_MAZE_RNG_H

#include <treasure_maze/grid.h>

typedef struct {
    uint64_t state;
} tm_rng;

// Keeps the uses of one seed apart, so that a maze says nothing of its agent's luck.
typedef enum {
    TM_RNG_MAZE = 1,
    TM_RNG_AGENT = 2,
    TM_RNG_START = 3,
    TM_RNG_EPISODE = 4,
    TM_RNG_LEARN = 5,
    TM_RNG_SLIP = 16,
} tm_rng_purpose;

static inline uint64_t tm_rng_next(tm_rng *rng) {
    rng->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = rng->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// From 0 to `bound` - 1, all equally likely. This is Lemire's method, which seldom divides.
static inline uint32_t tm_rng_below(tm_rng *rng, uint32_t bound) {
    for (;;) {
        uint64_t scaled = (tm_rng_next(rng) >> 32) * bound;
        uint32_t fraction = (uint32_t)scaled;
        if (fraction >= bound || fraction >= (0U - bound) % bound) {
            return (uint32_t)(scaled >> 32);
        }
    }
}

// One of the actions in a set that is not empty.
static inline tm_action tm_rng_action(tm_rng *rng, unsigned actions) {
    // Row `actions` lists the members of that set.
    static const uint8_t members[1 << TM_ACTION_COUNT][TM_ACTION_COUNT] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
    };
    return (tm_action)members[actions][tm_rng_below(rng, (uint32_t)tm_action_set_size(actions))];
}

// The generator for the `index`th use of a seed for one purpose.
tm_rng tm_rng_for(uint64_t seed, tm_rng_purpose purpose, uint64_t index);

// Every order is equally likely.
void tm_rng_shuffle(tm_rng *rng, tm_cell *cells, uint32_t count);

#endif
