// The route of a `classic` maze: a random walk that backs out when it is trapped. It always
// arrives, because a cell is refused only for touching a part of the route from which it will be
// tried on the way back.
#include "generate/carver.h"

enum { MOST_TRIES = 70, WANTED_MOVES = 11 };
// From this size up, a route must leave room for a density of one half.
enum { DENSITY_SIDE = 8 };
// How much further from the treasure a walk may get than it has been already. Without a limit, a
// walk that has cut itself off would search all of the grid behind it before backing out.
enum { LONGEST_STRAY = 16 };

enum { ACROSS = 1 << TM_LEFT | 1 << TM_RIGHT, UPRIGHT = 1 << TM_UP | 1 << TM_DOWN };

static void clear(tm_carver *carver, const tm_grid *grid) {
    tm_frame_fill(&carver->frame, carver->board, grid, 0, TM_FIXED);
    carver->open_count = 0;
    carver->listed = 0;
    tm_carving_begin(carver->carving, false);
}

// Where a walk has got to. Each step waits on the one before, so it is kept ready in every form.
typedef struct {
    tm_place place;
    tm_cell left; // the rows and columns from there to the treasure
} walker;

static inline void take_step(walker *at, const tm_frame *frame, tm_action action) {
    static const tm_cell offsets[] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    at->place += frame->step[action];
    at->left.row -= offsets[action].row;
    at->left.col -= offsets[action].col;
}

// Of two ways nearer, the one with further to go. Always taking it would keep the route of a wide
// maze along the start's edge, and never taking it along the treasure's.
static unsigned longer_way(tm_cell left) {
    return abs(left.col) > abs(left.row) ? ACROSS : UPRIGHT;
}

// The first set, unless it is empty.
static unsigned either(unsigned first, unsigned second) {
    return first ? first : second;
}

// Strays two times in five, but never from beside the treasure. Many strays are impossible or are
// backed out of, so the finished route heads for the treasure about two times in three.
static tm_action choose(tm_rng *rng, unsigned options, unsigned nearer, tm_cell left) {
    // The five draws prefer: further twice, nearer twice, and the longer way nearer once.
    static const uint8_t strays[] = {TM_ALL_ACTIONS, TM_ALL_ACTIONS, 0, 0, 0};
    static const uint8_t allows[] = {TM_ALL_ACTIONS, TM_ALL_ACTIONS, TM_ALL_ACTIONS, TM_ALL_ACTIONS,
                                     0};
    uint32_t draw = tm_rng_below(rng, sizeof strays);
    unsigned preferred = (nearer ^ strays[draw]) & (longer_way(left) | allows[draw]);
    preferred = abs(left.row) + abs(left.col) == 1 ? 0 : preferred;
    return tm_rng_action(rng, either(options & preferred, either(options & nearer, options)));
}

static unsigned ways_on(const tm_carver *carver, tm_place place) {
    unsigned ways = 0;
    for (int action = TM_DOWN; action >= TM_LEFT; action--) {
        ways = 2 * ways + (carver->board[tm_carver_beside(carver, place, action)] == TM_LONE_WALL);
    }
    return ways;
}

// Leaves the route's actions in the list.
static void walk(tm_carver *shared, const tm_maze *maze) {
    tm_carver carver = *shared; // a copy stays in registers while the board is written
    walker at = {tm_frame_place(&carver.frame, maze->start),
                 {maze->target.row - maze->start.row, maze->target.col - maze->start.col}};
    int32_t nearest = INT32_MAX;
    clear(&carver, &maze->grid);
    tm_carver_change(&carver, at.place, 1);
    for (int32_t distance; (distance = abs(at.left.row) + abs(at.left.col)) > 0;) {
        nearest = distance < nearest ? distance : nearest;
        unsigned nearer = tm_cell_heading((tm_cell){0, 0}, at.left);
        unsigned options = ways_on(&carver, at.place);
        if (distance - nearest >= LONGEST_STRAY) {
            options &= nearer;
        }
        if (options) {
            tm_action action = choose(&carver.rng, options, nearer, at.left);
            carver.list[carver.listed++] = (int32_t)action;
            take_step(&at, &carver.frame, action);
            tm_carver_change(&carver, at.place, 1);
        } else {
            tm_carver_change(&carver, at.place, -1);
            carver.board[at.place] |= TM_TRIED;
            take_step(&at, &carver.frame,
                      tm_action_reverse((tm_action)carver.list[--carver.listed]));
        }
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
