// The route of a `classic` maze: a random walk that backs out when it is trapped. It always
// arrives, because a cell is refused only for touching a part of the route from which it will be
// tried on the way back.
#include <string.h>

#include "carver.h"

enum { MOST_TRIES = 70, WANTED_MOVES = 11 };
// From this size up, a route must leave room for a density of one half.
enum { DENSITY_SIDE = 8 };
// How much further from the treasure a walk may get than it has been already. Without a limit, a
// walk that has cut itself off would search all of the grid behind it before backing out.
enum { LONGEST_STRAY = 16 };

static const unsigned ACROSS = 1U << TM_LEFT | 1U << TM_RIGHT;

static void clear(tm_carver *carver, const tm_grid *grid) {
    memset(carver->board, TM_FIXED, (size_t)carver->frame.size);
    for (int32_t row = 0; row < grid->rows; row++) {
        memset(carver->board + tm_frame_row(&carver->frame, row), 0, (size_t)grid->cols);
    }
    carver->open_count = 0;
    carver->listed = 0;
    tm_carving_begin(carver->carving, false);
}

// Of two ways nearer, the one with further to go. Always taking it would keep the route of a wide
// maze along the start's edge, and never taking it along the treasure's.
static unsigned longer_way(tm_cell cell, tm_cell target) {
    return abs(cell.col - target.col) > abs(cell.row - target.row) ? ACROSS : ~ACROSS;
}

// Strays two times in five, but never from beside the treasure. Many strays are impossible or are
// backed out of, so the finished route heads for the treasure about two times in three.
static tm_action choose(tm_rng *rng, unsigned options, tm_cell cell, tm_cell target) {
    unsigned nearer = options & tm_cell_heading(cell, target);
    unsigned further = options & ~nearer;
    unsigned preferred[] = {further, further, nearer, nearer, nearer & longer_way(cell, target)};
    unsigned choices = preferred[tm_rng_below(rng, sizeof preferred / sizeof *preferred)];
    if (!choices || tm_cell_distance(cell, target) == 1) {
        choices = nearer ? nearer : options;
    }
    return tm_rng_action(rng, choices);
}

static tm_cell step_on(tm_carver *carver, tm_cell cell, tm_action action) {
    tm_cell next = tm_cell_step(cell, action);
    carver->list[carver->listed++] = (int32_t)action;
    tm_carver_change(carver, tm_frame_place(&carver->frame, next), 1);
    return next;
}

static tm_cell step_back(tm_carver *carver, tm_cell cell) {
    tm_place place = tm_frame_place(&carver->frame, cell);
    tm_carver_change(carver, place, -1);
    carver->board[place] |= TM_TRIED;
    return tm_cell_step(cell, tm_action_reverse((tm_action)carver->list[--carver->listed]));
}

// Leaves the route's actions in the list.
static void walk(tm_carver *shared, const tm_maze *maze) {
    tm_carver carver = *shared; // a copy stays in registers while the board is written
    tm_cell cell = maze->start;
    tm_cell target = maze->target;
    int32_t nearest = INT32_MAX;
    clear(&carver, &maze->grid);
    tm_carver_change(&carver, tm_frame_place(&carver.frame, cell), 1);
    for (int32_t distance; (distance = tm_cell_distance(cell, target)) > 0;) {
        nearest = distance < nearest ? distance : nearest;
        unsigned options = tm_frame_neighbours(&carver.frame, carver.board,
                                               tm_frame_place(&carver.frame, cell), TM_LONE_WALL);
        if (distance - nearest >= LONGEST_STRAY) {
            options &= tm_cell_heading(cell, target);
        }
        cell = options ? step_on(&carver, cell, choose(&carver.rng, options, cell, target))
                       : step_back(&carver, cell);
    }
    *shared = carver;
}

static void walk_within_density(tm_carver *carver, const tm_maze *maze) {
    const tm_grid *grid = &maze->grid;
    bool limited = grid->rows >= DENSITY_SIDE && grid->cols >= DENSITY_SIDE;
    do {
        walk(carver, maze);
    } while (limited && carver->open_count > grid->rows * grid->cols / 2);
}

// A walk is remembered by the generator that made it, and is made again if it was the longest.
static void walk_far_enough(tm_carver *carver, const tm_maze *maze) {
    tm_rng longest = carver->rng;
    int32_t most_moves = 0;
    int tries = tm_cell_distance(maze->start, maze->target) == 1 ? 0 : MOST_TRIES;
    for (; tries > 0; tries--) {
        tm_rng before = carver->rng;
        walk_within_density(carver, maze);
        if (carver->listed >= WANTED_MOVES) {
            return;
        }
        if (carver->listed > most_moves) {
            most_moves = carver->listed;
            longest = before;
        }
    }
    carver->rng = longest;
    walk_within_density(carver, maze);
}

void tm_carve_route(tm_carver *carver, const tm_maze *maze) {
    walk_far_enough(carver, maze);
    uint8_t *board = carver->board;
    for (tm_place place = 0, size = carver->frame.size; place < size; place++) {
        board[place] &= ~TM_TRIED;
    }
    board[tm_frame_place(&carver->frame, maze->start)] |= TM_FIXED;
    board[tm_frame_place(&carver->frame, maze->target)] |= TM_FIXED;
}
