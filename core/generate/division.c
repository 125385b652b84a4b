#include "generate/division.h"

enum { ROWS, COLS, AXES };

// In nodes. A room of the largest side is split half the time, and a long wall between rooms has
// two doorways, so that there is a choice of ways.
enum { SMALLEST_ROOM = 2, LARGEST_ROOM = 4, LONG_WALL = 5 };

// A rectangle of nodes: its first line on each axis, and how many it has.
typedef struct {
    int16_t first[AXES];
    int16_t count[AXES];
} chamber;

// A wall between `line` and the next line on its axis.
typedef struct {
    int axis;
    int32_t line;
    int32_t doorways[2]; // lines on the other axis, which may be the same
} wall;

static const tm_lines *lines_of(const tm_lattice *lattice, int axis) {
    return axis == ROWS ? &lattice->rows : &lattice->cols;
}

static int32_t part_of(tm_cell cell, int axis) {
    return axis == ROWS ? cell.row : cell.col;
}

// A lone line may leave cells over at the edges.
static void close_margins(const tm_lattice *lattice) {
    tm_cell low = tm_lattice_cell(lattice, (tm_cell){0, 0});
    tm_cell high =
        tm_lattice_cell(lattice, (tm_cell){lattice->rows.count - 1, lattice->cols.count - 1});
    for (tm_cell cell = {0, 0}; cell.row < lattice->grid.rows; cell.row++) {
        for (cell.col = 0; cell.col < lattice->grid.cols; cell.col++) {
            if (cell.row < low.row || cell.row > high.row || cell.col < low.col ||
                cell.col > high.col) {
                tm_lattice_set(lattice, cell, false);
            }
        }
    }
}

static bool stays_whole(const tm_lattice *lattice, const chamber *part, int axis, bool rooms,
                        tm_rng *rng) {
    int32_t side = part->count[axis];
    if (!rooms) {
        return side == 1;
    }
    bool spans_grid = side == lines_of(lattice, axis)->count;
    return side < LARGEST_ROOM || (side == LARGEST_ROOM && !spans_grid && tm_rng_below(rng, 2));
}

// Moves the first doorway to a forced passage, if the wall would cut one.
static void spare_forced_passage(const tm_lattice *lattice, const chamber *part, wall *planned) {
    int other = !planned->axis;
    int32_t across = part_of(lattice->root, other);
    if (across < part->first[other] || across >= part->first[other] + part->count[other]) {
        return;
    }
    int32_t root = part_of(lattice->root, planned->axis);
    tm_action onward = planned->axis == ROWS ? TM_DOWN : TM_RIGHT;
    if ((root == planned->line && lattice->forced >> onward & 1) ||
        (root == planned->line + 1 && lattice->forced >> tm_action_reverse(onward) & 1)) {
        planned->doorways[0] = across;
    }
}

static wall plan_wall(const tm_lattice *lattice, const chamber *part, int axis, bool rooms,
                      tm_rng *rng) {
    int32_t smallest = rooms ? SMALLEST_ROOM : 1;
    uint32_t places = (uint32_t)(part->count[axis] - 2 * smallest + 1);
    uint32_t length = (uint32_t)part->count[!axis];
    wall planned = {.axis = axis};
    planned.line = part->first[axis] + smallest - 1 + (int32_t)tm_rng_below(rng, places);
    planned.doorways[0] = part->first[!axis] + (int32_t)tm_rng_below(rng, length);
    spare_forced_passage(lattice, part, &planned);
    planned.doorways[1] = rooms && length >= LONG_WALL
                              ? part->first[!axis] + (int32_t)tm_rng_below(rng, length)
                              : planned.doorways[0];
    return planned;
}

static void build_wall(const tm_lattice *lattice, const chamber *part, const wall *planned) {
    const int16_t *sides = lines_of(lattice, planned->axis)->at + planned->line;
    int other = !planned->axis;
    const int16_t *at = lines_of(lattice, other)->at;
    int32_t last = at[part->first[other] + part->count[other] - 1];
    for (int32_t along = at[part->first[other]]; along <= last; along++) {
        bool doorway = along == at[planned->doorways[0]] || along == at[planned->doorways[1]];
        for (int32_t depth = sides[0] + 1; !doorway && depth < sides[1]; depth++) {
            tm_cell cell = other == COLS ? (tm_cell){depth, along} : (tm_cell){along, depth};
            tm_lattice_set(lattice, cell, false);
        }
    }
}

void tm_divide(const tm_lattice *lattice, bool rooms, tm_rng *rng) {
    // Each waiting chamber has taken at least one line from the one in hand.
    chamber waiting[AXES * TM_MAX_SIDE / TM_GAP];
    size_t count = 0;
    waiting[count++] =
        (chamber){.count = {(int16_t)lattice->rows.count, (int16_t)lattice->cols.count}};
    close_margins(lattice);
    while (count > 0) {
        chamber part = waiting[--count];
        int axis = part.count[ROWS] == part.count[COLS] ? (int)tm_rng_below(rng, AXES)
                                                        : part.count[COLS] > part.count[ROWS];
        if (stays_whole(lattice, &part, axis, rooms, rng)) {
            continue;
        }
        wall planned = plan_wall(lattice, &part, axis, rooms, rng);
        build_wall(lattice, &part, &planned);
        chamber rest = part;
        part.count[axis] = (int16_t)(planned.line + 1 - part.first[axis]);
        rest.first[axis] = (int16_t)(planned.line + 1);
        rest.count[axis] = (int16_t)(rest.count[axis] - part.count[axis]);
        waiting[count++] = rest;
        waiting[count++] = part;
    }
}
