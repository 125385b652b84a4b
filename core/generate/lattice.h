// A lattice: nodes stand where chosen rows and columns cross, and passages may join neighbouring
// nodes. A node is named by a tm_cell that counts lines rather than cells.
#ifndef TREASURE_MAZE_LATTICE_H
#define TREASURE_MAZE_LATTICE_H

#include "generate/steps.h"

// The distances between neighbouring lines.
enum { TM_GAP = 2, TM_WIDE_GAP = 3 };

typedef struct {
    int32_t count;
    int16_t at[TM_MAX_SIDE / TM_GAP];
} tm_lines;

typedef struct {
    tm_grid grid;
    tm_carving *carving;
    tm_cell root;    // the node from which a tree grows
    unsigned forced; // bit `1 << action` for each passage from the root that must be open
    tm_lines rows;
    tm_lines cols;
} tm_lattice;

static inline tm_cell tm_lattice_cell(const tm_lattice *lattice, tm_cell node) {
    return (tm_cell){lattice->rows.at[node.row], lattice->cols.at[node.col]};
}

static inline void tm_lattice_set(const tm_lattice *lattice, tm_cell cell, bool open) {
    tm_set_cell(&lattice->grid, lattice->carving, cell, open);
}

// Opens a node, its neighbour and the passage between them. Returns the neighbour.
static inline tm_cell tm_lattice_join(const tm_lattice *lattice, tm_cell node, tm_action action) {
    tm_cell neighbour = tm_cell_step(node, action);
    tm_cell from = tm_lattice_cell(lattice, node);
    tm_cell to = tm_lattice_cell(lattice, neighbour);
    tm_lattice_set(lattice, from, true);
    tm_lattice_set(lattice, tm_cell_step(from, action), true);
    tm_lattice_set(lattice, tm_cell_step(to, tm_action_reverse(action)), true);
    tm_lattice_set(lattice, to, true);
    return neighbour;
}

#endif
