// `caves`: random rock, smoothed by a cellular automaton, with tunnels to join the hollows.
#include <string.h>

#include "frame.h"
#include "generate/steps.h"

enum { OPEN_PERCENT = 54, PASSES = 3 };

// While tunnels are dug, a place holds TM_WALL, TM_OPEN or one of these.
enum {
    BACK_BITS = 3,
    PROBED = 1 << 2, // rock, plus the action that leads back towards the joined caves
    JOINED = 1 << 3,
    OUTSIDE = 1 << 4,
};

typedef struct {
    tm_site *site;
    tm_frame frame;
    uint8_t *board;
    tm_place *rock; // a queue of probed places
    int32_t rock_count;
    tm_place *hollow; // a stack of joined places whose neighbours are still to be looked at
} cavern;

static void scatter(tm_site *site) {
    const tm_grid *grid = &site->maze->grid;
    for (tm_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            tm_set_cell(grid, site->carving, cell, tm_rng_below(&site->rng, 100) < OPEN_PERCENT);
        }
    }
}

// A cell follows the majority of the nine around it, in which an edge counts twice. If `varied`,
// it goes against all nine where they agree, which breaks up solid rock and open ground.
static void smooth(tm_site *site, bool varied) {
    const tm_grid *grid = &site->maze->grid;
    tm_grid before = {grid->rows, grid->cols, site->scratch};
    memcpy(before.cells, grid->cells, tm_grid_size(grid));
    for (tm_cell cell = {0, 0}; cell.row < grid->rows; cell.row++) {
        const uint8_t *above = tm_grid_row(&before, cell.row - (cell.row > 0));
        const uint8_t *here = tm_grid_row(&before, cell.row);
        const uint8_t *below = tm_grid_row(&before, cell.row + (cell.row + 1 < grid->rows));
        int middle = above[0] + here[0] + below[0];
        int left = middle;
        for (cell.col = 0; cell.col < grid->cols; cell.col++) {
            int32_t next = cell.col + (cell.col + 1 < grid->cols);
            int right = above[next] + here[next] + below[next];
            int open = left + middle + right;
            tm_set_cell(grid, site->carving, cell,
                        (open >= 5) != (varied && (open == 0 || open == 9)));
            left = middle;
            middle = right;
        }
    }
}

static void probe(cavern *cave, tm_place from, tm_action action) {
    tm_place place = from + cave->frame.step[action];
    if (cave->board[place] == TM_WALL) {
        cave->board[place] = PROBED | tm_action_reverse(action);
        cave->rock[cave->rock_count++] = place;
    }
}

// Joins the whole hollow that holds `first`, and probes the rock around it.
static void join_hollow(cavern *cave, tm_place first) {
    int32_t count = 0;
    cave->hollow[count++] = first;
    cave->board[first] = JOINED;
    while (count > 0) {
        tm_place place = cave->hollow[--count];
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_place next = place + cave->frame.step[action];
            if (cave->board[next] == TM_OPEN) {
                cave->board[next] = JOINED;
                cave->hollow[count++] = next;
            }
            probe(cave, place, action);
        }
    }
}

static void dig_back(const cavern *cave, tm_place place) {
    while (cave->board[place] != JOINED) {
        tm_place back = place + cave->frame.step[cave->board[place] & BACK_BITS];
        cave->board[place] = JOINED;
        tm_set_cell(&cave->site->maze->grid, cave->site->carving,
                    tm_frame_cell(&cave->frame, place), true);
        place = back;
    }
}

// Probes outwards through the rock from the start's hollow, and digs to each other that it meets.
static void dig_tunnels(tm_site *site) {
    const tm_grid *grid = &site->maze->grid;
    cavern cave = {site, tm_frame_around(grid->rows, grid->cols), .rock = site->scratch};
    cave.hollow = cave.rock + cave.frame.size;
    cave.board = (uint8_t *)(cave.hollow + cave.frame.size);
    tm_frame_copy(&cave.frame, cave.board, grid, OUTSIDE);
    join_hollow(&cave, tm_frame_place(&cave.frame, site->maze->start));
    for (int32_t i = 0; i < cave.rock_count; i++) {
        tm_place place = cave.rock[i];
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_place next = place + cave.frame.step[action];
            if (cave.board[next] == TM_OPEN) {
                dig_back(&cave, place);
                join_hollow(&cave, next);
            }
            probe(&cave, place, action);
        }
    }
}

size_t tm_caves_memory(const tm_grid *size) {
    return (size_t)tm_frame_around(size->rows, size->cols).size * (2 * sizeof(tm_place) + 1);
}

void tm_carve_caves(tm_site *site) {
    const tm_maze *maze = site->maze;
    memset(maze->grid.cells, TM_WALL, tm_grid_size(&maze->grid));
    tm_carving_begin(site->carving, false);
    scatter(site);
    for (int pass = 1; pass <= PASSES; pass++) {
        smooth(site, pass < PASSES);
    }
    tm_set_cell(&maze->grid, site->carving, maze->start, true);
    tm_set_cell(&maze->grid, site->carving, maze->target, true);
    dig_tunnels(site);
}
