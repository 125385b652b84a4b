// Chooses the start and the target where they are not given, and turns symbols into tiles.
#include "reader.h"

#define GIVE_ENDS " Give start=ROW,COL and target=ROW,COL, counted from 0."

static bool is_open(const tm_reader *reader, tm_cell cell) {
    return tm_can_cross(&reader->roles, tm_symbol_at(reader, cell));
}

// Offers these cells for the ends that are not known, if they are open.
static void offer(tm_reader *reader, const tm_ends *ends, tm_cell start, tm_cell target) {
    start = ends->known[TM_START] ? ends->at[TM_START] : start;
    target = ends->known[TM_TARGET] ? ends->at[TM_TARGET] : target;
    if (is_open(reader, start) && is_open(reader, target) && !tm_cell_equal(start, target)) {
        tm_choice *answer = tm_offer(reader, "from [%d, %d] to [%d, %d]", start.row, start.col,
                                     target.row, target.col);
        answer->has_start = answer->has_target = true;
        answer->start = start;
        answer->target = target;
    }
}

// An end could be a gap in the border, or the first or last open cell. If no such pair will do, the
// ends are at fault, and the last step says how.
static void ask(tm_reader *reader, const tm_ends *ends, const char *at, const char *doubt) {
    tm_cell first = {-1, -1};
    tm_cell last = first;
    for (tm_cell next = {0, -1}; tm_next_cell(reader, &reader->roles, TM_ROLE_OPEN, &next);) {
        first = first.row < 0 ? next : first;
        last = next;
    }
    offer(reader, ends, ends->gaps[0], ends->gaps[1]);
    offer(reader, ends, ends->gaps[1], ends->gaps[0]);
    offer(reader, ends, first, last);
    offer(reader, ends, first, ends->gaps[1]);
    offer(reader, ends, ends->gaps[0], last);
    if (reader->answer_count > 0) {
        tm_fail(reader, at, "%s" GIVE_ENDS, doubt);
    }
}

// Nothing says whether a pair is row and column or x and y, or counts from 0 or 1. It is obeyed if
// only one way puts both ends on open cells, or if it is x and y under wall bits, as at School 42.
static void follow_notes(tm_reader *reader, tm_ends *ends) {
    const tm_notes *notes = &reader->notes;
    int first = notes->target_first || (notes->number_count < 4 && ends->known[TM_START]);
    int32_t scale = reader->format >= TM_THIN_WALLS ? 2 : 1;
    bool bits = reader->format == TM_WALL_BITS;
    for (int way = 0; way < 4 && !(bits && reader->answer_count > 0); way++) {
        int x_first = way % 2 != bits;
        int32_t shift = (1 - way / 2) * scale - 1; // the first two ways count from 0
        tm_cell cells[] = {ends->gaps[0], ends->gaps[1]};
        for (int i = 0; i < 4 && i + 1 < notes->number_count; i += 2) {
            cells[first ^ i / 2].row = notes->numbers[i + x_first] * scale + shift;
            cells[first ^ i / 2].col = notes->numbers[i + !x_first] * scale + shift;
        }
        offer(reader, ends, cells[TM_START], cells[TM_TARGET]);
    }
    if (reader->answer_count == 1 && notes->number_count == 4 && !notes->doubtful) {
        *ends = (tm_ends){.at = {reader->answers->start, reader->answers->target}};
        reader->answer_count = 0;
    } else {
        ask(reader, ends, notes->place, "This note may place an end, as row,col or x,y.");
    }
}

// A micromouse maze is run from the bottom left to the nearest of the four rooms in the centre.
static void offer_micromouse(tm_reader *reader, const tm_ends *ends, int32_t middle) {
    tm_cell best[] = {{2 * middle - 1, 1}, {middle + 1, middle - 1}};
    for (int32_t i = 0, least = INT32_MAX; i < 4; i++) {
        tm_cell course[] = {best[TM_START], {middle - 1 + i / 2 * 2, middle - 1 + i % 2 * 2}};
        int32_t moves = tm_find_route(reader, &reader->roles, course);
        least = moves > 0 ? tm_min(moves, least) : least;
        best[TM_TARGET] = moves == least ? course[TM_TARGET] : best[TM_TARGET];
    }
    offer(reader, ends, best[TM_START], best[TM_TARGET]);
}

// Unmarked ends are the gaps in a frame, if it has just the gaps for them, or else the corners.
static void use_defaults(tm_reader *reader, tm_ends *ends) {
    tm_cell last = reader->box.last;
    bool framed = !is_open(reader, (tm_cell){0, 0}) && !is_open(reader, last) &&
                  reader->format != TM_MOVINGAI;
    bool closed = framed && ends->gap_count == 0 && ends->missing == 2;
    bool square = closed && reader->format == TM_THIN_WALLS && last.row == last.col;
    bool for_mice = square && (last.row == 2 * 16 || last.row == 2 * 32);
    int32_t inset = reader->format >= TM_THIN_WALLS || closed;
    const tm_cell corners[] = {{inset, inset}, {last.row - inset, last.col - inset}};
    bool sound = true;
    for (int end = TM_START; end <= TM_TARGET; end++) {
        if (!ends->known[end] && !(framed && ends->gap_count == ends->missing)) {
            ends->at[end] = corners[end];
            sound &= is_open(reader, corners[end]);
        }
    }
    // In the API's own field the corners are the rule, so a wall there is the caller's mistake.
    if ((!sound || for_mice) && reader->options.wall != TM_WALL_USUALLY_0) {
        if (for_mice) {
            offer_micromouse(reader, ends, last.row / 2);
        }
        ask(reader, ends, NULL, "An end is not marked.");
    }
}

// Further goals are lesser chests or, if there are too many, coins. A given target overrules all.
static bool lay_tiles(tm_reader *reader, const tm_cell ends[2]) {
    int32_t chests = tm_count_role(reader, TM_ROLE_CHEST);
    if (chests > TM_MAX_CHESTS || tm_count_role(reader, TM_ROLE_KEY) > 1) {
        return tm_fail(reader, NULL, "A maze has at most one key and %d chests.", TM_MAX_CHESTS);
    }
    chests += tm_count_role(reader, TM_ROLE_TARGET) - 1;
    uint8_t lesser = chests > TM_MAX_CHESTS ? TM_COIN : TM_CHEST;
    tm_role_map tiles = tm_recast(reader->roles, TM_ROLE_START, TM_OPEN);
    tiles = tm_recast(tiles, TM_ROLE_TARGET, reader->options.target ? TM_OPEN : lesser);
    tm_maze *maze = &reader->reading->maze;
    *maze = (tm_maze){*reader->grid, ends[TM_START], ends[TM_TARGET]};
    const bool open[] = {is_open(reader, maze->start), is_open(reader, maze->target)};
    for (uint8_t *at = maze->grid.cells, *end = at + tm_grid_size(&maze->grid); at < end; at++) {
        *at = tiles.of[*at];
    }
    for (int end = TM_START; end <= TM_TARGET && open[end]; end++) {
        tm_grid_row(&maze->grid, ends[end].row)[ends[end].col] = TM_OPEN;
    }
    if ((reader->reading->ends = tm_maze_check_ends(maze)) != TM_ENDS_FINE) {
        tm_fail(reader, NULL, "The ends must be two different open cells of the maze." GIVE_ENDS);
        reader->status = TM_READ_BAD_ENDS;
    }
    return reader->status == TM_READ_OK;
}

bool tm_make_maze(tm_reader *reader) {
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    if (!reader->options.start && tm_count_role(reader, TM_ROLE_START) > 1) {
        ends.known[TM_START] = false; // one mark may serve for both ends
        ends.gaps[0] = ends.gaps[1] = ends.at[TM_START];
        tm_next_cell(reader, &reader->roles, TM_ROLE_START, &ends.gaps[1]);
        bool traced = reader->format < TM_THIN_WALLS;
        ask(reader, &ends, traced ? tm_sheet_source(&reader->sheet, ends.gaps[1]).at : NULL,
            "There is a second start.");
    } else if (ends.missing > 0) {
        (reader->notes.place ? follow_notes : use_defaults)(reader, &ends);
    }
    if (tm_count_role(reader, TM_ROLE_TARGET) > 1) {
        tm_find_route(reader, &reader->roles, ends.at);
    }
    return reader->status == TM_READ_OK && lay_tiles(reader, ends.at);
}
