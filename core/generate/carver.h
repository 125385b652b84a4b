// The board on which a `classic` maze is carved. Each place counts its open neighbours, so one
// comparison tells whether opening a wall would make two passages touch.
#ifndef TREASURE_MAZE_CARVER_H
#define TREASURE_MAZE_CARVER_H

#include "frame.h"
#include "generate/steps.h"

// A place holds its count of open neighbours plus these flags.
enum {
    TM_CARVED = 1 << 3,
    TM_TRIED = 1 << 4, // the route went this way in vain
    TM_FIXED = 1 << 5, // the frame, and the two ends once the route joins them
};
enum { TM_LONE_WALL = 1, TM_DEAD_END = TM_CARVED + 1 }; // each has one open neighbour

typedef struct {
    tm_frame frame;
    uint8_t *board;
    int32_t *list; // working space, with room for every place
    int32_t listed;
    int32_t open_count;
    tm_rng rng;
    tm_carving *carving;
} tm_carver;

// The frame's steps, spelled out so that the compiler sees that two of them are constants.
static inline tm_place tm_carver_beside(const tm_carver *carver, tm_place place, tm_action action) {
    return place + (action & 1 ? carver->frame.stride : 1) * (action & 2 ? 1 : -1);
}

// Opens a wall if `change` is 1, and closes an open cell if it is -1.
static inline void tm_carver_change(tm_carver *carver, tm_place place, int change) {
    carver->board[place] ^= TM_CARVED;
    carver->open_count += change;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        carver->board[tm_carver_beside(carver, place, action)] += change;
    }
    if (carver->carving) {
        tm_carving_add(carver->carving, tm_frame_cell(&carver->frame, place), change > 0);
    }
}

// Clears the board and carves a route between the maze's ends that never touches itself.
void tm_carve_route(tm_carver *carver, const tm_maze *maze);

#endif
