// Chooses the start and the target, and turns the grid's symbols into tiles.
#include "reader.h"

#include <treasure_maze/solve.h>

enum { START, TARGET, MAX_PLACES = 4 };

// The cells where one end could be, the likeliest first.
typedef struct {
    tm_cell cells[MAX_PLACES];
    int count;
    bool known; // it was given or marked
} places;

static const tm_role end_roles[] = {TM_ROLE_START, TM_ROLE_TARGET};

static int role_at(const tm_reader *reader, tm_cell cell) {
    const tm_grid *grid = reader->grid;
    return tm_grid_contains(grid, cell) ? reader->roles.of[grid->cells[tm_grid_index(grid, cell)]]
                                        : TM_ROLE_WALL;
}

static bool is_open(const tm_reader *reader, tm_cell cell) {
    return tm_is_passable(reader, &reader->roles, cell);
}

static int32_t count_role(const tm_reader *reader, int role) {
    int32_t count = 0;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        count += reader->roles.of[*symbol] == role ? reader->census.of[*symbol] : 0;
    }
    return count;
}

static void add_place(const tm_reader *reader, places *end, tm_cell cell) {
    bool wanted = !end->known && end->count < MAX_PLACES && is_open(reader, cell);
    for (int i = 0; i < end->count; i++) {
        wanted &= !tm_cell_equal(end->cells[i], cell);
    }
    if (wanted) {
        end->cells[end->count++] = cell;
    }
}

static void offer(tm_reader *reader, tm_cell start, tm_cell target, const char *why) {
    if (is_open(reader, start) && is_open(reader, target) && !tm_cell_equal(start, target)) {
        tm_choice *answer = tm_offer(reader, "%sfrom [%d, %d] to [%d, %d]", why, start.row,
                                     start.col, target.row, target.col);
        answer->has_start = answer->has_target = true;
        answer->start = start;
        answer->target = target;
    }
}

// Offers the gaps in the border, and the first and last open cells, for the ends that are unknown.
static void list_places(const tm_reader *reader, places ends[2]) {
    const tm_grid *grid = reader->grid;
    tm_cell gaps[2];
    const tm_cell *known =
        ends[START].known != ends[TARGET].known ? ends[ends[TARGET].known].cells : NULL;
    int32_t gap_count = tm_find_gaps(reader, &reader->roles, known, gaps);
    bool has_gaps = gap_count > 0 && gap_count <= 8;
    tm_cell second = ends[TARGET].cells[0];
    if (ends[TARGET].known && !reader->given->has_target &&
        tm_next_cell(reader, TM_ROLE_TARGET, &second)) {
        add_place(reader, &ends[START], second); // one mark serves for both ends
    }
    for (int end = START; end <= TARGET; end++) {
        if (has_gaps) {
            add_place(reader, &ends[end], gaps[end]);
        }
        int32_t last = (int32_t)tm_grid_size(grid) - 1;
        int32_t i = end == START ? 0 : last;
        while (i >= 0 && i <= last && reader->roles.of[grid->cells[i]] != TM_ROLE_OPEN) {
            i += end == START ? 1 : -1;
        }
        add_place(reader, &ends[end], (tm_cell){i / grid->cols, i % grid->cols});
        if (has_gaps) {
            add_place(reader, &ends[end], gaps[!end]);
        }
    }
}

static bool ask(tm_reader *reader, places ends[2], const char *at, const char *doubt) {
    list_places(reader, ends);
    for (int sum = 0; sum < 2 * MAX_PLACES; sum++) {
        for (int i = 0; i <= sum; i++) {
            if (i < ends[START].count && sum - i < ends[TARGET].count) {
                offer(reader, ends[START].cells[i], ends[TARGET].cells[sum - i], "");
            }
        }
    }
    return tm_ask(reader, at, "%s Give start=ROW,COL and target=ROW,COL, counted from 0.", doubt);
}

// Nothing says whether a pair is row and column or x and y, or counts from 0 or 1. It is obeyed if
// the format settles that, or if only one way puts both ends on open cells.
static bool follow_notes(tm_reader *reader, places ends[2]) {
    static const char *const ways[] = {
        "row, column: ", "x, y: ", "row, column from 1: ", "x, y from 1: "};
    const tm_notes *notes = &reader->notes;
    places others[2] = {ends[START], ends[TARGET]};
    list_places(reader, others);
    int first = notes->target_first || (notes->pair_count == 1 && ends[START].known);
    for (int way = 0; way < 4 && notes->pair_count > 0; way++) {
        tm_cell cells[2] = {others[START].cells[0], others[TARGET].cells[0]};
        for (int i = 0; i < notes->pair_count && i < 2; i++) {
            tm_cell pair =
                way % 2 ? (tm_cell){notes->pairs[i].col, notes->pairs[i].row} : notes->pairs[i];
            int32_t scale = 1 + tm_has_rooms(reader);
            tm_cell cell = {(pair.row - way / 2 + 1) * scale - 1,
                            (pair.col - way / 2 + 1) * scale - 1};
            cells[first ^ i] = ends[first ^ i].known ? cells[first ^ i] : cell;
        }
        if (reader->format == TM_WALL_BITS && way == 1 && is_open(reader, cells[START]) &&
            is_open(reader, cells[TARGET])) {
            reader->answer_count = 0;
            offer(reader, cells[START], cells[TARGET], "");
            break;
        }
        offer(reader, cells[START], cells[TARGET], ways[way]);
    }
    const tm_choice *answers = reader->answers;
    bool agreed = reader->answer_count > 0 && notes->pair_count == 2;
    for (int i = 1; i < reader->answer_count; i++) {
        agreed &= tm_cell_equal(answers[i].start, answers->start) &&
                  tm_cell_equal(answers[i].target, answers->target);
    }
    if (!agreed) {
        return ask(reader, ends, notes->place,
                   "This note seems to place an end, but could mean row,col or x,y.");
    }
    ends[START].cells[0] = answers->start;
    ends[TARGET].cells[0] = answers->target;
    return true;
}

// The start of a solution's trail is its one cell with a single neighbour on it.
static void find_trail_tip(const tm_reader *reader, places *start) {
    for (tm_cell at = {0, -1}; tm_next_cell(reader, TM_ROLE_TRAIL, &at);) {
        int neighbours = 0;
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            int role = role_at(reader, tm_cell_step(at, action));
            neighbours += role == TM_ROLE_TRAIL || role == TM_ROLE_TARGET;
        }
        if (neighbours == 1) {
            add_place(reader, start, at);
        }
    }
    start->known = start->count == 1;
}

// Of the cells that `is_goal` accepts, the nearest by route, or the first if none can be reached.
static void take_nearest(tm_reader *reader, tm_cell from, tm_cell first, tm_cell last, int role,
                         tm_cell *goal) {
    int32_t *distances = tm_distances_with(reader, &reader->roles, from);
    int64_t least = INT64_MAX;
    for (tm_cell at = first; distances && at.row <= last.row; at.row++) {
        for (at.col = first.col; at.col <= last.col; at.col++) {
            int32_t distance = distances[tm_grid_index(reader->grid, at)];
            distance = distance == TM_NO_ROUTE ? INT32_MAX : distance;
            bool counts =
                role_at(reader, at) == role && (role == TM_ROLE_TARGET || at.row * at.col % 2);
            if (counts && distance > 0 && distance < least) {
                least = distance;
                *goal = at;
            }
        }
    }
    free(distances);
}

// A micromouse maze has 16 or 32 rooms a side. It is run from the bottom left to the centre.
static bool offer_micromouse(tm_reader *reader) {
    int32_t side = reader->grid->rows;
    tm_cell centre = {side / 2, side / 2};
    bool fits =
        reader->format == TM_THIN_WALLS && side == reader->grid->cols && (side == 33 || side == 65);
    if (fits) {
        tm_cell start = {side - 2, 1};
        take_nearest(reader, start, (tm_cell){centre.row - 1, centre.col - 1},
                     (tm_cell){centre.row + 1, centre.col + 1}, TM_ROLE_OPEN, &centre);
        offer(reader, start, centre, "micromouse: ");
    }
    return fits;
}

// Unmarked ends are the gaps in a frame, if it has just the gaps for them, or else the corners.
static bool use_defaults(tm_reader *reader, places ends[2]) {
    const tm_grid *grid = reader->grid;
    int missing = !ends[START].known + !ends[TARGET].known;
    tm_cell cells[2];
    int32_t gaps = tm_find_gaps(reader, &reader->roles,
                                missing == 1 ? ends[ends[TARGET].known].cells : NULL, cells);
    tm_cell last = {grid->rows - 1, grid->cols - 1};
    bool framed = !is_open(reader, (tm_cell){0, 0}) && !is_open(reader, last) &&
                  reader->format != TM_MOVINGAI;
    bool closed = framed && gaps == 0 && missing == 2;
    if (!framed || gaps != missing) {
        int32_t inset = tm_has_rooms(reader) || closed;
        cells[START] = (tm_cell){inset, inset};
        cells[TARGET] = (tm_cell){last.row - inset, last.col - inset};
    }
    bool sound = !(closed && offer_micromouse(reader)) &&
                 count_role(reader, TM_ROLE_TRAIL) * !ends[START].known == 0;
    for (int end = START; end <= TARGET; end++) {
        sound &= ends[end].known || is_open(reader, cells[end]);
    }
    // In the API's own field the corners are the rule, so a wall there is the caller's mistake.
    if (!sound && reader->given->options.wall != TM_WALL_USUALLY_0) {
        return ask(reader, ends, NULL,
                   missing == 2 ? "Nothing marks the start or the target."
                                : "Only one of the two ends is marked.");
    }
    for (int end = START; end <= TARGET; end++) {
        ends[end].cells[0] = ends[end].known ? ends[end].cells[0] : cells[end];
    }
    return true;
}

static bool choose_ends(tm_reader *reader, places ends[2]) {
    for (int end = START; end <= TARGET; end++) {
        ends[end].known = tm_find_end(reader, end_roles[end], ends[end].cells);
        ends[end].count = ends[end].known;
    }
    tm_cell other = ends[START].cells[0];
    if (ends[START].known && !reader->given->has_start &&
        tm_next_cell(reader, TM_ROLE_START, &other)) {
        ends[START].cells[ends[START].count++] = other;
        add_place(reader, &ends[TARGET], other); // one mark serves for both ends
        return ask(reader, ends,
                   tm_has_rooms(reader) ? NULL : tm_sheet_source(&reader->sheet, other).at,
                   "There is a second start.");
    }
    if (!ends[START].known) {
        find_trail_tip(reader, &ends[START]);
    }
    if (ends[START].known && ends[TARGET].known) {
        return true;
    }
    return reader->notes.place ? follow_notes(reader, ends) : use_defaults(reader, ends);
}

// Further goals are lesser chests or, if there are too many, coins. A given target overrules all.
static bool lay_tiles(tm_reader *reader, tm_maze *maze) {
    int32_t chests = count_role(reader, TM_ROLE_CHEST);
    if (chests > TM_MAX_CHESTS || count_role(reader, TM_ROLE_KEY) > 1) {
        return tm_invalid(reader, NULL, "A maze has at most one key and %d lesser chests.",
                          TM_MAX_CHESTS);
    }
    uint8_t goal =
        chests + count_role(reader, TM_ROLE_TARGET) - 1 <= TM_MAX_CHESTS ? TM_CHEST : TM_COIN;
    uint8_t tiles[TM_SYMBOL_COUNT];
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        uint8_t role = reader->roles.of[symbol];
        tiles[symbol] = role > TM_ROLE_CHEST || role == TM_ROLE_TARGET ? TM_OPEN : role;
        tiles[symbol] = role == TM_ROLE_TARGET && !reader->given->has_target ? goal : tiles[symbol];
    }
    const tm_cell ends[] = {maze->start, maze->target};
    bool open[] = {is_open(reader, maze->start), is_open(reader, maze->target)};
    uint8_t *cells = maze->grid.cells;
    for (size_t i = 0, size = tm_grid_size(&maze->grid); i < size; i++) {
        cells[i] = tiles[cells[i]];
    }
    for (int end = START; end <= TARGET; end++) {
        if (open[end]) {
            cells[tm_grid_index(&maze->grid, ends[end])] = TM_OPEN;
        }
    }
    return true;
}

bool tm_place_ends(tm_reader *reader) {
    static const char *const messages[] = {
        [TM_START_OUTSIDE] = "The start is outside the maze.",
        [TM_TARGET_OUTSIDE] = "The target is outside the maze.",
        [TM_START_ON_WALL] = "The start is on a wall. Choose an open cell with start=ROW,COL.",
        [TM_TARGET_ON_WALL] = "The target is on a wall. Choose an open cell with target=ROW,COL.",
        [TM_ENDS_COINCIDE] = "The start and the target are the same cell.",
    };
    tm_maze *maze = &reader->reading->maze;
    places ends[2] = {0};
    if (!choose_ends(reader, ends)) {
        return false;
    }
    maze->start = ends[START].cells[0];
    maze->target = ends[TARGET].cells[0];
    if (!reader->given->has_target && count_role(reader, TM_ROLE_TARGET) > 1) {
        take_nearest(reader, maze->start, (tm_cell){0, 0},
                     (tm_cell){maze->grid.rows - 1, maze->grid.cols - 1}, TM_ROLE_TARGET,
                     &maze->target);
    }
    if (!lay_tiles(reader, maze) || reader->status != TM_READ_OK) {
        return false;
    }
    reader->reading->ends = tm_maze_check_ends(maze);
    if (reader->reading->ends != TM_ENDS_FINE) {
        tm_invalid(reader, NULL, "%s", messages[reader->reading->ends]);
        reader->status = TM_READ_BAD_ENDS;
    }
    return reader->status == TM_READ_OK;
}
