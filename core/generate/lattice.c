// Lays out a lattice for a maze's size and ends, has a generator join its nodes, and fills in what
// the lattice leaves over.
//
// The chosen lines are two apart, and run through the ends and along the edges. Where that leaves
// an odd distance, one gap is three wide. Two lines cannot be neighbours, so when the ends lie in
// neighbouring rows or columns one end is not a node. It is then next to the node in the start's
// row and the treasure's column, and the passage that it lies in is forced on the generator.
#include <string.h>

#include "generate/division.h"
#include "generate/tree.h"

// Adds lines from the last one as far as `end`, unless that is its neighbour.
static void extend(tm_lines *axis, int32_t end, tm_rng *rng) {
    int32_t at = axis->at[axis->count - 1];
    int32_t gaps = (end - at) / TM_GAP;
    bool odd = gaps > 0 && (end - at) % TM_GAP != 0;
    int32_t wide = odd ? (int32_t)tm_rng_below(rng, (uint32_t)gaps) : -1;
    for (int32_t gap = 0; gap < gaps; gap++) {
        at += gap == wide ? TM_WIDE_GAP : TM_GAP;
        axis->at[axis->count++] = (int16_t)at;
    }
}

// Runs a line through `anchor`, and one through `other` unless the two are neighbours.
static void choose_lines(tm_lines *axis, int32_t side, int32_t anchor, int32_t other, tm_rng *rng) {
    other = abs(other - anchor) < TM_GAP ? anchor : other;
    int32_t low = anchor < other ? anchor : other;
    axis->count = 1;
    axis->at[0] = (int16_t)(low < TM_GAP ? low : 0);
    extend(axis, low, rng);
    extend(axis, anchor + other - low, rng);
    extend(axis, side - 1, rng);
}

// The line through one of the ends, or else the one beside it.
static int32_t line_near(const tm_lines *axis, int32_t at) {
    int32_t line = 0;
    while (axis->at[line] < at - 1) {
        line++;
    }
    return line;
}

static tm_cell node_near(const tm_lattice *lattice, tm_cell cell) {
    return (tm_cell){line_near(&lattice->rows, cell.row), line_near(&lattice->cols, cell.col)};
}

// Unless a forced passage fixes it, the root goes where it serves best. Random walks find the
// middle soonest, and a depth-first search from the start makes the route wind most.
static void choose_root(tm_lattice *lattice, const tm_maze *maze, tm_generator generator) {
    tm_grid nodes = {lattice->rows.count, lattice->cols.count, NULL};
    lattice->root = node_near(lattice, (tm_cell){maze->start.row, maze->target.col});
    lattice->forced = 0;
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_cell cell = tm_cell_step(tm_lattice_cell(lattice, lattice->root), action);
        bool is_end = tm_cell_equal(cell, maze->start) || tm_cell_equal(cell, maze->target);
        if (is_end && tm_grid_contains(&nodes, tm_cell_step(lattice->root, action))) {
            lattice->forced |= 1U << action;
        }
    }
    if (!lattice->forced) {
        tm_cell middle = {nodes.rows / 2, nodes.cols / 2};
        lattice->root = generator == TM_BACKTRACKER ? node_near(lattice, maze->start) : middle;
    }
}

// Opens one of two cells at random, unless one is open. Either may be outside the grid.
static void open_either(const tm_lattice *lattice, tm_cell first, tm_cell second, tm_rng *rng) {
    const tm_grid *grid = &lattice->grid;
    if (tm_grid_is_open(grid, first) || tm_grid_is_open(grid, second)) {
        return;
    }
    tm_cell chosen = tm_rng_below(rng, 2) ? first : second;
    if (tm_grid_contains(grid, chosen)) {
        tm_lattice_set(lattice, chosen, true);
    }
}

// Gives nodes alcoves in the space that a wide gap, or a lone line, would leave as solid wall.
// `onward` is TM_DOWN for the gaps between rows, and TM_RIGHT for those between columns.
static void carve_alcoves(const tm_lattice *lattice, tm_action onward, tm_rng *rng) {
    const tm_lines *along = onward == TM_DOWN ? &lattice->rows : &lattice->cols;
    const tm_lines *across = onward == TM_DOWN ? &lattice->cols : &lattice->rows;
    for (int32_t line = 0; line < along->count; line++) {
        bool wide = line + 1 < along->count && along->at[line + 1] - along->at[line] == TM_WIDE_GAP;
        for (int32_t i = 0; (wide || along->count == 1) && i < across->count; i++) {
            tm_cell node = onward == TM_DOWN ? (tm_cell){line, i} : (tm_cell){i, line};
            tm_cell cell = tm_lattice_cell(lattice, node);
            tm_cell next = tm_cell_step(cell, onward);
            if (wide) {
                open_either(lattice, next, tm_cell_step(next, onward), rng);
            } else {
                open_either(lattice, tm_cell_step(cell, tm_action_reverse(onward)), next, rng);
            }
        }
    }
}

size_t tm_lattice_memory(const tm_grid *size) {
    return tm_tree_memory((size->rows + 1) / TM_GAP, (size->cols + 1) / TM_GAP);
}

void tm_carve_lattice(tm_site *site) {
    const tm_maze *maze = site->maze;
    tm_generator generator = site->recipe->generator;
    tm_rng *rng = &site->rng;
    tm_lattice lattice; // not zeroed, since its lines would take longer than a small maze does
    lattice.grid = maze->grid;
    lattice.carving = site->carving;
    choose_lines(&lattice.rows, maze->grid.rows, maze->start.row, maze->target.row, rng);
    choose_lines(&lattice.cols, maze->grid.cols, maze->target.col, maze->start.col, rng);
    choose_root(&lattice, maze, generator);

    bool divides = generator == TM_DIVISION || generator == TM_ROOMS;
    memset(maze->grid.cells, divides ? TM_OPEN : TM_WALL, tm_grid_size(&maze->grid));
    tm_carving_begin(site->carving, divides);
    if (divides) {
        tm_divide(&lattice, generator == TM_ROOMS, rng);
    } else {
        tm_grow_tree(&lattice, generator, site->scratch, rng);
    }
    tm_lattice_set(&lattice, maze->start, true);
    tm_lattice_set(&lattice, maze->target, true);
    carve_alcoves(&lattice, TM_DOWN, rng);
    carve_alcoves(&lattice, TM_RIGHT, rng);
}
