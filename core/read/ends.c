// Chooses the start and the target, and turns the grid's symbols into tiles.
#include "reader.h"

#include <treasure_maze/solve.h>

enum { MAX_PLACES = 4, FEW_GAPS = 8 };

// The cells where one end could be, the likeliest first.
typedef struct {
    tm_cell cells[MAX_PLACES];
    int count;
} places;

static bool is_open(const tm_reader *reader, tm_cell cell) {
    return tm_is_passable(reader, &reader->roles, cell);
}

// Offers a pair of ends, if it is sound and new.
static void offer(tm_reader *reader, tm_cell start, tm_cell target, const char *why) {
    bool wanted =
        is_open(reader, start) && is_open(reader, target) && !tm_cell_equal(start, target);
    for (const tm_choice *old = reader->answers; old < reader->answers + reader->answer_count;
         old++) {
        wanted &= !tm_cell_equal(old->start, start) || !tm_cell_equal(old->target, target);
    }
    if (wanted) {
        tm_choice *answer = tm_offer(reader, "%sfrom [%d, %d] to [%d, %d]", why, start.row,
                                     start.col, target.row, target.col);
        answer->has_start = answer->has_target = true;
        answer->start = start;
        answer->target = target;
    }
}

// Finds the second cell that is marked as this end.
static bool find_twin(const tm_reader *reader, const tm_ends *ends, int end, tm_cell *twin) {
    bool given = end == TM_START ? reader->given->has_start : reader->given->has_target;
    *twin = ends->at[end];
    return ends->known[end] && !given &&
           tm_next_cell(reader, &reader->roles, end == TM_START ? TM_ROLE_START : TM_ROLE_TARGET,
                        twin);
}

// For an unknown end: the other's twin, as one mark may serve for both; the gaps in the border; and
// the first or last open cell.
static places list_places(const tm_reader *reader, const tm_ends *ends, int end) {
    const tm_grid *grid = reader->grid;
    places list = {{ends->at[end]}, 1};
    if (ends->known[end]) {
        list.count += end == TM_START && find_twin(reader, ends, end, &list.cells[1]);
        return list;
    }
    bool has_gaps = ends->gap_count > 0 && ends->gap_count <= FEW_GAPS;
    int32_t last = (int32_t)tm_grid_size(grid) - 1;
    int32_t i = end == TM_START ? 0 : last;
    while (i >= 0 && i <= last && reader->roles.of[grid->cells[i]] != TM_ROLE_OPEN) {
        i += end == TM_START ? 1 : -1;
    }
    list.count = find_twin(reader, ends, !end, list.cells);
    list.cells[list.count] = ends->gaps[end];
    list.count += has_gaps;
    list.cells[list.count++] = (tm_cell){i / grid->cols, i % grid->cols};
    list.cells[list.count] = ends->gaps[!end];
    list.count += has_gaps;
    return list;
}

static bool ask(tm_reader *reader, const tm_ends *ends, const char *at, const char *doubt) {
    places starts = list_places(reader, ends, TM_START);
    places targets = list_places(reader, ends, TM_TARGET);
    for (int sum = 0; sum < 2 * MAX_PLACES; sum++) {
        for (int i = tm_max(sum - targets.count + 1, 0); i <= sum && i < starts.count; i++) {
            offer(reader, starts.cells[i], targets.cells[sum - i], "");
        }
    }
    return tm_fail(reader, at, "%s Give start=ROW,COL and target=ROW,COL, counted from 0.", doubt);
}

// Nothing says whether a pair is row and column or x and y, or counts from 0 or 1. It is obeyed if
// only one way puts both ends on open cells, or if it is x and y under wall bits, as at School 42.
static bool follow_notes(tm_reader *reader, tm_ends *ends) {
    static const char *const ways[] = {
        "row, column: ", "x, y: ", "row, column from 1: ", "x, y from 1: "};
    const tm_notes *notes = &reader->notes;
    int first = notes->target_first || (notes->pair_count == 1 && ends->known[TM_START]);
    int32_t scale = 1 + tm_has_rooms(reader);
    bool x_first = reader->format == TM_WALL_BITS;
    tm_cell cells[] = {list_places(reader, ends, TM_START).cells[0],
                       list_places(reader, ends, TM_TARGET).cells[0]};
    for (int n = 0;
         n < 4 && notes->pair_count > 0 && !(x_first && n == 1 && reader->answer_count > 0); n++) {
        int way = n ^ x_first;
        for (int i = 0; i < notes->pair_count && i < 2; i++) {
            tm_cell cell = {(notes->pairs[i][way % 2] - way / 2 + 1) * scale - 1,
                            (notes->pairs[i][1 - way % 2] - way / 2 + 1) * scale - 1};
            cells[first ^ i] = ends->known[first ^ i] ? cells[first ^ i] : cell;
        }
        offer(reader, cells[TM_START], cells[TM_TARGET], ways[way]);
    }
    if (reader->answer_count != 1 || notes->pair_count != 2) {
        return ask(reader, ends, notes->place,
                   "This note seems to place an end, but could mean row,col or x,y.");
    }
    *ends = (tm_ends){.at = {reader->answers->start, reader->answers->target}};
    reader->answer_count = 0;
    return true;
}

// The nearest cell by route whose symbol is a goal, or the first if none can be reached.
static tm_cell nearest_goal(tm_reader *reader, tm_cell from, tm_cell goal) {
    const tm_grid *grid = reader->grid;
    int32_t *distances = tm_distances_with(reader, &reader->roles, from);
    int64_t least = INT64_MAX;
    for (int32_t i = 0; distances && i < grid->rows * grid->cols; i++) {
        int32_t distance = distances[i] == TM_NO_ROUTE ? INT32_MAX : distances[i];
        if (reader->roles.of[grid->cells[i]] == TM_ROLE_TARGET && distance > 0 &&
            distance < least) {
            least = distance;
            goal = (tm_cell){i / grid->cols, i % grid->cols};
        }
    }
    free(distances);
    return goal;
}

// A micromouse maze has 16 or 32 rooms a side. It is run from the bottom left to the nearest of
// the four rooms in the centre.
static bool offer_micromouse(tm_reader *reader) {
    int32_t side = reader->grid->rows;
    bool fits =
        reader->format == TM_THIN_WALLS && side == reader->grid->cols && (side == 33 || side == 65);
    if (fits) {
        tm_cell start = {side - 2, 1};
        reader->roles.of[TM_UNREADABLE] = TM_ROLE_TARGET; // no grid holds this symbol
        for (int room = 0; room < 4; room++) {
            tm_grid_row(reader->grid, side / 2 - 1 + room / 2 * 2)[side / 2 - 1 + room % 2 * 2] =
                TM_UNREADABLE;
        }
        offer(reader, start, nearest_goal(reader, start, start), "micromouse: ");
    }
    return fits;
}

// Unmarked ends are the gaps in a frame, if it has just the gaps for them, or else the corners.
static bool use_defaults(tm_reader *reader, tm_ends *ends) {
    tm_cell last = {reader->grid->rows - 1, reader->grid->cols - 1};
    bool framed = !is_open(reader, (tm_cell){0, 0}) && !is_open(reader, last) &&
                  reader->format != TM_MOVINGAI;
    bool closed = framed && ends->gap_count == 0 && ends->missing == 2;
    int32_t inset = tm_has_rooms(reader) || closed;
    const tm_cell corners[] = {{inset, inset}, {last.row - inset, last.col - inset}};
    bool sound = !(closed && offer_micromouse(reader)) &&
                 (ends->known[TM_START] || !tm_symbol_with(reader, TM_ROLE_TRAIL));
    for (int end = TM_START; end <= TM_TARGET; end++) {
        if (!ends->known[end] && !(framed && ends->gap_count == ends->missing)) {
            ends->at[end] = corners[end];
            sound &= is_open(reader, corners[end]);
        }
    }
    // In the API's own field the corners are the rule, so a wall there is the caller's mistake.
    return sound || reader->given->options.wall == TM_WALL_USUALLY_0 ||
           ask(reader, ends, NULL,
               ends->missing == 2 ? "Nothing marks the start or the target."
                                  : "Only one of the two ends is marked.");
}

static bool choose_ends(tm_reader *reader, tm_ends *ends) {
    tm_cell twin;
    if (find_twin(reader, ends, TM_START, &twin)) {
        return ask(reader, ends,
                   tm_has_rooms(reader) ? NULL : tm_sheet_source(&reader->sheet, twin).at,
                   "There is a second start.");
    }
    return ends->missing == 0 ||
           (reader->notes.place ? follow_notes(reader, ends) : use_defaults(reader, ends));
}

// Further goals are lesser chests or, if there are too many, coins. A given target overrules all.
static bool lay_tiles(tm_reader *reader, const tm_cell ends[2]) {
    int32_t chests = tm_count_role(reader, TM_ROLE_CHEST);
    if (chests > TM_MAX_CHESTS || tm_count_role(reader, TM_ROLE_KEY) > 1) {
        return tm_fail(reader, NULL, "A maze has at most one key and %d lesser chests.",
                       TM_MAX_CHESTS);
    }
    uint8_t goal =
        chests + tm_count_role(reader, TM_ROLE_TARGET) - 1 <= TM_MAX_CHESTS ? TM_CHEST : TM_COIN;
    uint8_t tiles[TM_SYMBOL_COUNT];
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        uint8_t role = reader->roles.of[symbol];
        tiles[symbol] = role > TM_ROLE_CHEST || role == TM_ROLE_TARGET ? TM_OPEN : role;
        tiles[symbol] = role == TM_ROLE_TARGET && !reader->given->has_target ? goal : tiles[symbol];
    }
    bool open[] = {is_open(reader, ends[TM_START]), is_open(reader, ends[TM_TARGET])};
    uint8_t *cells = reader->grid->cells;
    for (size_t i = 0, size = tm_grid_size(reader->grid); i < size; i++) {
        cells[i] = tiles[cells[i]];
    }
    for (int end = TM_START; end <= TM_TARGET; end++) {
        if (open[end]) {
            cells[tm_grid_index(reader->grid, ends[end])] = TM_OPEN;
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
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    if (!choose_ends(reader, &ends)) {
        return false;
    }
    if (!reader->given->has_target && tm_count_role(reader, TM_ROLE_TARGET) > 1) {
        ends.at[TM_TARGET] = nearest_goal(reader, ends.at[TM_START], ends.at[TM_TARGET]);
    }
    maze->start = ends.at[TM_START];
    maze->target = ends.at[TM_TARGET];
    if (!lay_tiles(reader, ends.at) || reader->status != TM_READ_OK) {
        return false;
    }
    reader->reading->ends = tm_maze_check_ends(maze);
    if (reader->reading->ends != TM_ENDS_FINE) {
        tm_fail(reader, NULL, "%s", messages[reader->reading->ends]);
        reader->status = TM_READ_BAD_ENDS;
    }
    return reader->status == TM_READ_OK;
}
