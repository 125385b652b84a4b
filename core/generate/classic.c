// `classic`: one route, and dead ends off it until enough of the grid is open. Dead ends first
// fill all the room there is and are then cut back. Stopping their growth early instead would
// leave the parts far from the route solid.
#include "generate/carver.h"

// A growing dead end is left for another once in this many cells.
enum { MEAN_RUN = 8 };

// Lists the places that hold from `least` to `most`.
static inline void list_all(tm_carver *carver, uint8_t least, uint8_t most) {
    carver->listed = 0;
    for (tm_place place = 0; place < carver->frame.size; place++) {
        carver->list[carver->listed] = place;
        carver->listed += (uint8_t)(carver->board[place] - least) <= most - least;
    }
}

// Returns how many neighbours hold `value`. They go to the end of the list.
static inline int32_t list_neighbours(tm_carver *carver, tm_place place, uint8_t value) {
    int32_t before = carver->listed;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = tm_carver_beside(carver, place, action);
        carver->list[carver->listed] = next;
        carver->listed += carver->board[next] == value;
    }
    return carver->listed - before;
}

// Removes one of the last `among` places from the list, at random.
static inline tm_place take(tm_carver *carver, int32_t among) {
    int32_t last = --carver->listed;
    int32_t chosen = last - (int32_t)tm_rng_below(&carver->rng, (uint32_t)among);
    tm_place place = carver->list[chosen];
    carver->list[chosen] = carver->list[last];
    return place;
}

static void grow_dead_ends(tm_carver *carver) {
    list_all(carver, TM_LONE_WALL, TM_LONE_WALL);
    int32_t ways_on = 0;
    while (carver->listed > 0) {
        tm_place place = take(carver, ways_on ? ways_on : carver->listed);
        ways_on = 0;
        if (carver->board[place] == TM_LONE_WALL) {
            tm_carver_change(carver, place, 1);
            ways_on = list_neighbours(carver, place, TM_LONE_WALL);
            ways_on *= tm_rng_below(&carver->rng, MEAN_RUN) != 0;
        }
    }
}

static void cut_back_dead_ends(tm_carver *carver, int32_t wanted) {
    list_all(carver, TM_DEAD_END, TM_DEAD_END);
    while (carver->open_count > wanted && carver->listed > 0) {
        tm_place place = take(carver, carver->listed);
        tm_carver_change(carver, place, -1);
        list_neighbours(carver, place, TM_DEAD_END);
    }
}

// Opens only walls beside open cells, so that every open cell can still be reached.
static void open_more_walls(tm_carver *carver, int32_t wanted) {
    list_all(carver, TM_LONE_WALL, TM_ACTION_COUNT);
    while (carver->open_count < wanted && carver->listed > 0) {
        tm_place place = take(carver, carver->listed);
        tm_carver_change(carver, place, 1);
        list_neighbours(carver, place, TM_LONE_WALL);
    }
}

// Takes a copy of the carver, which stays in registers while the board is written.
static void open_to(tm_carver carver, int32_t wanted) {
    grow_dead_ends(&carver);
    if (carver.open_count > wanted) {
        cut_back_dead_ends(&carver, wanted);
    } else if (carver.open_count < wanted) {
        open_more_walls(&carver, wanted);
    }
}

size_t tm_classic_memory(const tm_grid *size) {
    return (size_t)tm_frame_around(size->rows, size->cols).size * (sizeof(int32_t) + 1);
}

void tm_carve_classic(tm_site *site) {
    const tm_grid *grid = &site->maze->grid;
    tm_carver carver = {.frame = tm_frame_around(grid->rows, grid->cols),
                        .list = site->scratch,
                        .rng = {tm_rng_next(&site->rng)},
                        .carving = site->carving};
    carver.board = (uint8_t *)(carver.list + carver.frame.size);
    tm_carve_route(&carver, site->maze);
    open_to(carver, tm_share_of(tm_grid_size(grid), site->recipe->density));
    tm_frame_extract(&carver.frame, carver.board, TM_CARVED, *grid);
}
