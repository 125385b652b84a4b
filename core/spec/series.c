#include "spec/series.h"

#include "rng.h"

enum { SEED_BITS = 53 };

static uint64_t rotate(uint64_t bits, unsigned by) {
    return bits << by | bits >> (64 - by);
}

static void mix(uint64_t v[4], int rounds) {
    for (; rounds > 0; rounds--) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate(v[1], 13) ^ v[0];
        v[3] = rotate(v[3], 16) ^ v[2];
        v[0] = rotate(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate(v[1], 17) ^ v[2];
        v[3] = rotate(v[3], 21) ^ v[0];
        v[2] = rotate(v[2], 32);
    }
}

// SipHash-2-4 of one word, under a key whose second half is zero. The seeded generator will not do
// here: it can be run backwards, so one episode's seed would give away all the others.
static uint64_t one_way(uint64_t key, uint64_t word) {
    uint64_t v[4] = {key ^ UINT64_C(0x736f6d6570736575), UINT64_C(0x646f72616e646f6d),
                     key ^ UINT64_C(0x6c7967656e657261), UINT64_C(0x7465646279746573)};
    const uint64_t blocks[] = {word, (uint64_t)sizeof word << 56};
    for (int i = 0; i < 2; i++) {
        v[3] ^= blocks[i];
        mix(v, 2);
        v[0] ^= blocks[i];
    }
    v[2] ^= 0xff;
    mix(v, 4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

uint64_t tm_series_luck_seed(uint64_t game_seed, const tm_origin *origin, int64_t episode) {
    if (origin->new_maze) {
        return one_way(game_seed, (uint64_t)episode) >> (64 - SEED_BITS);
    }
    if (episode == 0) {
        return game_seed;
    }
    tm_rng rng = tm_rng_for(game_seed, TM_RNG_EPISODE, (uint64_t)episode);
    return tm_rng_next(&rng) >> (64 - SEED_BITS);
}

uint64_t tm_series_maze_seed(uint64_t game_seed, const tm_origin *origin, int64_t episode) {
    uint64_t seed = tm_series_luck_seed(game_seed, origin, episode);
    return origin->levels > 0 ? seed % (uint64_t)origin->levels : seed;
}
