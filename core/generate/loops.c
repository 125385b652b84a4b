// `loops`: opens dead ends into the passages behind their walls.
#include "generate/steps.h"

// What opening a wall beside a dead end would do, from worst to best.
typedef enum { NO_WALL, DIGS_ON, MAKES_SQUARE, MAKES_LOOP } merit;

static bool is_dead_end(const tm_grid *grid, tm_cell cell) {
    return tm_grid_is_open(grid, cell) && tm_grid_open_neighbours(grid, cell) == 1;
}

// Lists the dead ends, and returns their count.
static uint32_t find_dead_ends(const tm_grid *grid, tm_cell *cells) {
    static const uint8_t walls[TM_MAX_SIDE] = {TM_WALL};
    uint32_t count = 0;
    for (int32_t row = 0; row < grid->rows; row++) {
        const uint8_t *above = row > 0 ? tm_grid_row(grid, row - 1) : walls;
        const uint8_t *here = tm_grid_row(grid, row);
        const uint8_t *below = row + 1 < grid->rows ? tm_grid_row(grid, row + 1) : walls;
        for (int32_t col = 0; col < grid->cols; col++) {
            int beside = (col > 0 ? here[col - 1] : 0) + (col + 1 < grid->cols ? here[col + 1] : 0);
            cells[count] = (tm_cell){row, col};
            count += here[col] & (above[col] + below[col] + beside == 1);
        }
    }
    return count;
}

// Whether opening `wall` would complete a block of four open cells.
static bool completes_square(const tm_grid *grid, tm_cell wall, unsigned open) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_action turned = tm_action_turn(action, 1);
        if ((open >> action & open >> turned & 1) &&
            tm_grid_is_open(grid, tm_cell_step(tm_cell_step(wall, action), turned))) {
            return true;
        }
    }
    return false;
}

static merit merit_of(const tm_grid *grid, tm_cell wall) {
    if (!tm_grid_contains(grid, wall) || tm_grid_is_open(grid, wall)) {
        return NO_WALL;
    }
    unsigned open = tm_grid_valid_actions(grid, wall);
    if (tm_action_set_size(open) == 1) {
        return DIGS_ON;
    }
    return completes_square(grid, wall, open) ? MAKES_SQUARE : MAKES_LOOP;
}

static tm_cell choose_wall(const tm_grid *grid, tm_cell dead_end, tm_rng *rng) {
    merit best = NO_WALL;
    unsigned choices = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        merit found = merit_of(grid, tm_cell_step(dead_end, action));
        if (found > best) {
            best = found;
            choices = 0;
        }
        choices |= (unsigned)(found == best) << action;
    }
    return tm_cell_step(dead_end, tm_rng_action(rng, choices));
}

// Digs from `cell` until it is no dead end. Returns how many fewer dead ends there are: the wall
// may have had another behind it.
static int32_t break_through(tm_site *site, tm_cell cell) {
    const tm_grid *grid = &site->maze->grid;
    int32_t fewer = 0;
    for (bool stuck = is_dead_end(grid, cell); stuck;) {
        cell = choose_wall(grid, cell, &site->rng);
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            fewer += is_dead_end(grid, tm_cell_step(cell, action));
        }
        tm_set_cell(grid, site->carving, cell, true);
        stuck = is_dead_end(grid, cell);
        fewer -= stuck;
    }
    return fewer;
}

size_t tm_loops_memory(const tm_grid *size) {
    // Of n connected cells, at most (2n + 2) / 3 are dead ends. The search writes one past them.
    return ((2 * tm_grid_size(size) + 2) / 3 + 1) * sizeof(tm_cell);
}

void tm_open_dead_ends(tm_site *site) {
    tm_cell *dead_ends = site->scratch;
    uint32_t count = find_dead_ends(&site->maze->grid, dead_ends);
    tm_rng_shuffle(&site->rng, dead_ends, count);
    int32_t wanted = tm_share_of(count, site->recipe->loops);
    for (uint32_t i = 0; i < count && wanted > 0; i++) {
        wanted -= break_through(site, dead_ends[i]);
    }
}
