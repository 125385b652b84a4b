#include "rng.h"

static uint64_t scramble(uint64_t value) {
    return tm_rng_next(&(tm_rng){value});
}

tm_rng tm_rng_for(uint64_t seed, tm_rng_purpose purpose, uint64_t index) {
    return (tm_rng){scramble(scramble(scramble(seed) ^ (uint64_t)purpose) ^ index)};
}

void tm_rng_shuffle(tm_rng *rng, tm_cell *cells, uint32_t count) {
    for (; count > 1; count--) {
        uint32_t chosen = tm_rng_below(rng, count);
        tm_cell last = cells[count - 1];
        cells[count - 1] = cells[chosen];
        cells[chosen] = last;
    }
}
