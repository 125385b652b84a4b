// `classic`: one route, and dead ends off it until enough of the grid is open. Dead ends first
// fill all the room there is and are then cut back. Stopping their growth early instead would
// leave the parts far from the route solid.
#include <stdlib.h>

#include "quarry.h"
#include "steps.h"

// A growing dead end is left for another once in this many cells.
enum { MEAN_RUN = 8 };

// Lists the places that hold from `least` to `most`.
static inline void list_all(tm_quarry *quarry, uint8_t least, uint8_t most) {
    quarry->listed = 0;
    for (tm_place place = 0; place < quarry->frame.size; place++) {
        quarry->list[quarry->listed] = place;
        quarry->listed += (uint8_t)(quarry->board[place] - least) <= most - least;
    }
}

// Returns how many neighbours hold `value`. They go to the end of the list.
static inline int32_t list_neighbours(tm_quarry *quarry, tm_place place, uint8_t value) {
    int32_t before = quarry->listed;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_place next = place + quarry->frame.step[action];
        quarry->list[quarry->listed] = next;
        quarry->listed += quarry->board[next] == value;
    }
    return quarry->listed - before;
}

// Removes one of the last `among` places from the list, at random.
static inline tm_place take(tm_quarry *quarry, int32_t among) {
    int32_t last = --quarry->listed;
    int32_t chosen = last - (int32_t)tm_rng_below(&quarry->rng, (uint32_t)among);
    tm_place place = quarry->list[chosen];
    quarry->list[chosen] = quarry->list[last];
    return place;
}

static void grow_dead_ends(tm_quarry *quarry) {
    list_all(quarry, TM_LONE_WALL, TM_LONE_WALL);
    int32_t ways_on = 0;
    while (quarry->listed > 0) {
        tm_place place = take(quarry, ways_on ? ways_on : quarry->listed);
        ways_on = 0;
        if (quarry->board[place] == TM_LONE_WALL) {
            tm_quarry_change(quarry, place, 1);
            ways_on = list_neighbours(quarry, place, TM_LONE_WALL);
            ways_on *= tm_rng_below(&quarry->rng, MEAN_RUN) != 0;
        }
    }
}

static void cut_back_dead_ends(tm_quarry *quarry, int32_t wanted) {
    list_all(quarry, TM_DEAD_END, TM_DEAD_END);
    while (quarry->open_count > wanted && quarry->listed > 0) {
        tm_place place = take(quarry, quarry->listed);
        tm_quarry_change(quarry, place, -1);
        list_neighbours(quarry, place, TM_DEAD_END);
    }
}

// Opens only walls beside open cells, so that every open cell can still be reached.
static void open_more_walls(tm_quarry *quarry, int32_t wanted) {
    list_all(quarry, TM_LONE_WALL, TM_ACTION_COUNT);
    while (quarry->open_count < wanted && quarry->listed > 0) {
        tm_place place = take(quarry, quarry->listed);
        tm_quarry_change(quarry, place, 1);
        list_neighbours(quarry, place, TM_LONE_WALL);
    }
}

// Takes a copy of the quarry, which stays in registers while the board is written.
static void open_to(tm_quarry quarry, int32_t wanted) {
    grow_dead_ends(&quarry);
    if (quarry.open_count > wanted) {
        cut_back_dead_ends(&quarry, wanted);
    } else if (quarry.open_count < wanted) {
        open_more_walls(&quarry, wanted);
    }
}

bool tm_carve_classic(tm_maze *maze, int32_t density, tm_rng *rng) {
    tm_quarry quarry = {.frame = tm_frame_around(maze->grid.rows, maze->grid.cols)};
    size_t places = (size_t)quarry.frame.size;
    quarry.list = malloc(places * (sizeof *quarry.list + sizeof *quarry.board));
    if (!quarry.list) {
        return false;
    }
    quarry.board = (uint8_t *)(quarry.list + places);
    quarry.rng = (tm_rng){tm_rng_next(rng)};
    tm_carve_route(&quarry, maze);
    open_to(quarry, tm_share_of(tm_grid_size(&maze->grid), density));
    tm_frame_extract(&quarry.frame, quarry.board, TM_CARVED, maze->grid);
    free(quarry.list);
    return true;
}
