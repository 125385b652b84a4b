// `backtracker` and `wilson`: rooms stand where chosen rows and columns cross, and the passages
// between them are a spanning tree.
//
// The chosen lines are two apart, and run through the ends and along the edges. Where that leaves
// an odd distance, one gap is three wide. Two lines cannot be neighbours, so when the ends lie in
// neighbouring rows or columns one end is not a room. It is then next to the room in the start's
// row and the treasure's column, and the passage that it lies in is put in the tree first.
#include <stdlib.h>
#include <string.h>

#include "steps.h"
#include "tree.h"

enum { GAP = 2, WIDE_GAP = 3 };

typedef struct {
    int32_t count;
    int16_t at[TM_MAX_SIDE / GAP];
} lines;

typedef struct {
    tm_grid grid;
    lines rows;
    lines cols;
    tm_tree tree;
    tm_place seeds[3]; // the rooms that are joined before the tree grows
    int seed_count;
} lattice;

// Adds lines from the last one as far as `end`, unless that is its neighbour.
static void extend(lines *axis, int32_t end, tm_rng *rng) {
    int32_t at = axis->at[axis->count - 1];
    int32_t gaps = (end - at) / GAP;
    bool odd = gaps > 0 && (end - at) % GAP != 0;
    int32_t wide = odd ? (int32_t)tm_rng_below(rng, (uint32_t)gaps) : -1;
    for (int32_t gap = 0; gap < gaps; gap++) {
        at += gap == wide ? WIDE_GAP : GAP;
        axis->at[axis->count++] = (int16_t)at;
    }
}

// Runs a line through `anchor`, and one through `other` unless the two are neighbours.
static void choose_lines(lines *axis, int32_t side, int32_t anchor, int32_t other, tm_rng *rng) {
    other = abs(other - anchor) < GAP ? anchor : other;
    int32_t low = anchor < other ? anchor : other;
    axis->count = 1;
    axis->at[0] = (int16_t)(low < GAP ? low : 0);
    extend(axis, low, rng);
    extend(axis, anchor + other - low, rng);
    extend(axis, side - 1, rng);
}

// The line through one of the ends, or else the one beside it.
static int32_t line_near(const lines *axis, int32_t at) {
    int32_t line = 0;
    while (axis->at[line] < at - 1) {
        line++;
    }
    return line;
}

static tm_cell cell_of(const lattice *plan, tm_cell room) {
    return (tm_cell){plan->rows.at[room.row], plan->cols.at[room.col]};
}

static void open_cell(const lattice *plan, tm_cell cell) {
    plan->grid.cells[tm_grid_index(&plan->grid, cell)] = TM_OPEN;
}

static bool lay_rooms(lattice *plan) {
    tm_tree *tree = &plan->tree;
    tree->frame = tm_frame_around(plan->rows.count, plan->cols.count);
    tree->rooms = malloc((size_t)tree->frame.size);
    if (!tree->rooms) {
        return false;
    }
    memset(tree->rooms, TM_NO_ROOM, (size_t)tree->frame.size);
    for (int32_t row = 0; row < plan->rows.count; row++) {
        memset(tree->rooms + tm_frame_row(&tree->frame, row), TM_LOOSE, (size_t)plan->cols.count);
    }
    return true;
}

static void seed_room(lattice *plan, tm_place room, uint8_t state) {
    plan->tree.rooms[room] = state;
    plan->seeds[plan->seed_count++] = room;
}

// Joins `corner` to each room that has an end in the passage between them.
static void seed_passages(lattice *plan, const tm_maze *maze, tm_cell corner) {
    for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
        tm_cell cell = tm_cell_step(cell_of(plan, corner), action);
        tm_place beyond = tm_frame_place(&plan->tree.frame, tm_cell_step(corner, action));
        bool is_end = tm_cell_equal(cell, maze->start) || tm_cell_equal(cell, maze->target);
        if (is_end && plan->tree.rooms[beyond] == TM_LOOSE) {
            seed_room(plan, beyond, TM_JOINED | tm_action_reverse(action));
        }
    }
}

static tm_cell room_near(const lattice *plan, tm_cell cell) {
    return (tm_cell){line_near(&plan->rows, cell.row), line_near(&plan->cols, cell.col)};
}

// Unless a passage fixes it, the root goes where it serves best. Random walks find the middle
// soonest, and a depth-first search from the start makes the route wind most.
static void seed_tree(lattice *plan, const tm_maze *maze, tm_generator generator) {
    tm_cell root = room_near(plan, (tm_cell){maze->start.row, maze->target.col});
    seed_passages(plan, maze, root);
    if (plan->seed_count == 0) {
        tm_cell middle = {plan->rows.count / 2, plan->cols.count / 2};
        root = generator == TM_WILSON ? middle : room_near(plan, maze->start);
    }
    seed_room(plan, tm_frame_place(&plan->tree.frame, root), TM_ROOT);
}

static void grow_tree(const lattice *plan, tm_generator generator, tm_rng *rng) {
    // A single line of rooms has only one tree, which random walks are slow to find.
    if (generator == TM_WILSON && plan->rows.count > 1 && plan->cols.count > 1) {
        tm_tree_wilson(plan->tree, rng);
        return;
    }
    for (int i = 0; i < plan->seed_count; i++) {
        tm_tree_backtrack(plan->tree, plan->seeds[i], rng);
    }
}

static void carve_room(const lattice *plan, tm_cell room) {
    uint8_t state = plan->tree.rooms[tm_frame_place(&plan->tree.frame, room)];
    open_cell(plan, cell_of(plan, room));
    if (state != TM_ROOT) {
        tm_action action = (tm_action)(state & TM_PARENT_BITS);
        tm_cell parent = cell_of(plan, tm_cell_step(room, action));
        open_cell(plan, tm_cell_step(cell_of(plan, room), action));
        open_cell(plan, tm_cell_step(parent, tm_action_reverse(action)));
    }
}

// One direction of the grid, so that rows and columns can be treated alike.
typedef struct {
    const lines *axis;
    int32_t side;
    ptrdiff_t stride;
} direction;

// Opens one of two cells at random, unless one is open. Either may be NULL, for no cell.
static void open_either(uint8_t *first, uint8_t *second, tm_rng *rng) {
    if ((first && *first == TM_OPEN) || (second && *second == TM_OPEN)) {
        return;
    }
    uint8_t *chosen = tm_rng_below(rng, 2) ? first : second;
    if (chosen) {
        *chosen = TM_OPEN;
    }
}

// Gives rooms alcoves in the space that a wide gap, or a lone line, would leave as solid wall.
static void carve_alcoves(uint8_t *cells, direction along, direction across, tm_rng *rng) {
    const lines *axis = along.axis;
    for (int32_t line = 0; line < axis->count; line++) {
        int32_t at = axis->at[line];
        bool wide = line + 1 < axis->count && axis->at[line + 1] - at == WIDE_GAP;
        for (int32_t i = 0; (wide || axis->count == 1) && i < across.axis->count; i++) {
            uint8_t *room = cells + at * along.stride + across.axis->at[i] * across.stride;
            if (wide) {
                open_either(room + along.stride, room + 2 * along.stride, rng);
            } else {
                open_either(at > 0 ? room - along.stride : NULL,
                            at + 1 < along.side ? room + along.stride : NULL, rng);
            }
        }
    }
}

static void carve(const lattice *plan, const tm_maze *maze, tm_rng *rng) {
    for (tm_cell room = {0, 0}; room.row < plan->rows.count; room.row++) {
        for (room.col = 0; room.col < plan->cols.count; room.col++) {
            carve_room(plan, room);
        }
    }
    open_cell(plan, maze->start);
    open_cell(plan, maze->target);
    direction down = {&plan->rows, plan->grid.rows, plan->grid.cols};
    direction right = {&plan->cols, plan->grid.cols, 1};
    carve_alcoves(plan->grid.cells, down, right, rng);
    carve_alcoves(plan->grid.cells, right, down, rng);
}

bool tm_carve_lattice(tm_maze *maze, tm_generator generator, tm_rng *rng) {
    lattice plan = {.grid = maze->grid};
    choose_lines(&plan.rows, maze->grid.rows, maze->start.row, maze->target.row, rng);
    choose_lines(&plan.cols, maze->grid.cols, maze->target.col, maze->start.col, rng);
    if (!lay_rooms(&plan)) {
        return false;
    }
    seed_tree(&plan, maze, generator);
    grow_tree(&plan, generator, rng);
    carve(&plan, maze, rng);
    free(plan.tree.rooms);
    return true;
}
