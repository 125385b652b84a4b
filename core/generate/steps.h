// The steps of making a maze. None allocates: each says how much scratch it needs, and they take
// turns with the same bytes.
#ifndef TREASURE_MAZE_STEPS_H
#define TREASURE_MAZE_STEPS_H

#include <treasure_maze/generate.h>

#include "rng.h"

typedef struct {
    tm_maze *maze;
    const tm_recipe *recipe;
    tm_rng rng;
    void *scratch;
    tm_carving *carving; // NULL unless it is wanted
} tm_site;

// These three overwrite every cell, and leave the ends open and all open cells connected.
size_t tm_classic_memory(const tm_grid *size);
void tm_carve_classic(tm_site *site);
size_t tm_lattice_memory(const tm_grid *size);
void tm_carve_lattice(tm_site *site);
size_t tm_caves_memory(const tm_grid *size);
void tm_carve_caves(tm_site *site);

size_t tm_loops_memory(const tm_grid *size);
void tm_open_dead_ends(tm_site *site);

static inline void tm_carving_begin(tm_carving *carving, bool starts_open) {
    if (carving) {
        *carving = (tm_carving){carving->steps, carving->limit, .starts_open = starts_open};
    }
}

static inline void tm_carving_add(tm_carving *carving, tm_cell cell, bool opens) {
    if (carving->count < carving->limit) {
        carving->steps[carving->count++] = (tm_carving_step){cell, opens};
    } else {
        carving->truncated = true;
    }
}

// Makes a cell floor or wall, and notes it in the carving, if there is one and that is a change.
static inline void tm_set_cell(const tm_grid *grid, tm_carving *carving, tm_cell cell, bool open) {
    uint8_t *tile = &grid->cells[tm_grid_index(grid, cell)];
    if (carving && *tile != open) {
        tm_carving_add(carving, cell, open);
    }
    *tile = open;
}

// Removes one item from a list that is not empty, and returns it.
static inline int32_t tm_take_at_random(int32_t *list, int32_t *count, tm_rng *rng) {
    uint32_t chosen = tm_rng_below(rng, (uint32_t)*count);
    int32_t item = list[chosen];
    list[chosen] = list[--*count];
    return item;
}

// Rounds to the nearest.
static inline int32_t tm_share_of(size_t count, int32_t share) {
    return (int32_t)(((int64_t)count * share + TM_WHOLE_SHARE / 2) / TM_WHOLE_SHARE);
}

#endif
