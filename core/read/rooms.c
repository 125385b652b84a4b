// Files that give the four walls of each room: as bits of a number, or as pyamaze's CSV.
#include "reader.h"

enum { MAX_TITLES = 8 };

// The bit for each side, in the order of tm_action.
typedef struct {
    int32_t bits[TM_ACTION_COUNT];
    bool set_is_open;
} bit_order;

typedef struct {
    const tm_row *rows;
    tm_cell size;
    int8_t values[TM_SYMBOL_COUNT]; // -1 for what is not a number from 0 to 15
} bit_table;

static tm_symbol *side_of(const tm_reader *reader, tm_cell room, tm_action side) {
    tm_cell cell = tm_cell_step((tm_cell){2 * room.row + 1, 2 * room.col + 1}, side);
    return &reader->grid->cells[tm_grid_index(reader->grid, cell)];
}

static bool has_wall(const bit_table *table, bit_order order, tm_cell room, tm_action side) {
    bool set = table->values[table->rows[room.row].cells[room.col]] & order.bits[side];
    return set != order.set_is_open;
}

// Counts the walls that only one of their two rooms has, and the doors in the outer wall after the
// second, up to just over `limit`. Gives a room with such a fault.
static int32_t count_faults(const bit_table *table, bit_order order, int32_t limit,
                            tm_cell *faulty) {
    tm_grid bounds = {table->size.row, table->size.col, NULL};
    int32_t faults = 0;
    int32_t doors = 0;
    for (int32_t i = 0; i < bounds.rows * bounds.cols && faults <= limit; i++) {
        tm_cell room = {i / bounds.cols, i % bounds.cols};
        for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
            tm_cell next = tm_cell_step(room, side);
            bool wall = has_wall(table, order, room, side);
            bool fault =
                tm_grid_contains(&bounds, next)
                    ? side <= TM_UP && wall != has_wall(table, order, next, tm_action_reverse(side))
                    : !wall && ++doors > 2;
            *faulty = fault && faults++ == 0 ? room : *faulty;
        }
    }
    return faults;
}

// The longest run of equal rows of such numbers that has more kinds of them than a matrix does.
static bool find_table(const tm_reader *reader, bit_table *table) {
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        int32_t value = tm_is_kind(reader, (tm_symbol)symbol, "ABCDEF")
                            ? tm_upper(symbol) - 'A' + 10
                            : tm_symbol_value(&reader->alphabet, (tm_symbol)symbol);
        table->values[symbol] = (int8_t)(value < 16 ? value : -1);
    }
    unsigned kinds = 0; // in the present run
    for (int32_t i = 0, height = 0, width = 0; i < reader->sheet.count; i++) {
        const tm_row *row = &reader->sheet.rows[i];
        unsigned own = 0;
        int32_t col = 0;
        for (; col < row->count && table->values[row->cells[col]] >= 0; col++) {
            own |= 1U << table->values[row->cells[col]];
        }
        height = col == row->filled && col > 1 ? (col == width) * height + 1 : 0;
        kinds = height > 1 ? kinds | own : own;
        width = col;
        if (height * width > table->size.row * table->size.col &&
            __builtin_popcount(kinds >> 3) >= 3) {
            table->rows = row + 1 - height;
            table->size = (tm_cell){height, width};
        }
    }
    return table->size.row >= TM_MIN_SIDE;
}

static bool paint_bits(tm_reader *reader, const bit_table *table, bit_order order) {
    if (!tm_make_rooms(reader, table->size, '#')) {
        return false;
    }
    for (tm_cell room = {0, 0}; room.row < table->size.row; room.row++) {
        for (room.col = 0; room.col < table->size.col; room.col++) {
            for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
                *side_of(reader, room, side) = has_wall(table, order, room, side) ? '#' : TM_BLANK;
            }
        }
    }
    tm_sheet_keep(&reader->sheet, (int32_t)(table->rows - reader->sheet.rows), table->size.row);
    reader->format = TM_WALL_BITS;
    return true;
}

// Programs give the sides their bits in any order. Only the right one has neighbours agree.
bool tm_parse_wall_bits(tm_reader *reader) {
    bit_table table = {0};
    if (reader->given->options.verbatim || !find_table(reader, &table)) {
        return true;
    }
    tm_cell faulty = {0, 0};
    for (int n = 0; n < 2 << 8; n++) {
        bit_order order = {{1 << (n & 3), 1 << (n >> 2 & 3), 1 << (n >> 4 & 3), 1 << (n >> 6 & 3)},
                           n >> 8};
        bool distinct = (order.bits[0] | order.bits[1] | order.bits[2] | order.bits[3]) == 15;
        if (distinct && count_faults(&table, order, 0, &faulty) == 0) {
            return paint_bits(reader, &table, order);
        }
    }
    bit_order usual = {{[TM_UP] = 1, [TM_RIGHT] = 2, [TM_DOWN] = 4, [TM_LEFT] = 8}, false};
    int32_t few = table.size.row * table.size.col / 8;
    bool is_other_kind = count_faults(&table, usual, few, &faulty) > few;
    faulty.row += (int32_t)(table.rows - reader->sheet.rows);
    return is_other_kind ||
           tm_unexpected(reader, tm_sheet_source(&reader->sheet, faulty),
                         "gives this room walls that do not match those of its neighbours.");
}

// Takes a line such as `"(2, 1)",0,0,0,1`.
static bool take_room(tm_span *text, int32_t numbers[6]) {
    tm_span line = tm_take_line(text);
    tm_skip(text, " \t,;" TM_LINE_BREAKS);
    return tm_take_numbers(&line, "\"() \t,;", numbers, 6) == 6 && line.at == line.end &&
           tm_min(numbers[0], numbers[1]) > 0 &&
           (numbers[2] | numbers[3] | numbers[4] | numbers[5]) <= 1;
}

// Takes a line, and says whether it is the header.
static bool take_room_list_header(tm_span *text) {
    static const char *const names[] = {"cell", "E", "W", "N", "S"};
    tm_span line = tm_take_line(text);
    tm_skip(text, " \t,;" TM_LINE_BREAKS);
    bool matches = true;
    for (size_t i = 0; matches && i < sizeof names / sizeof *names; i++) {
        tm_skip(&line, "\" \t,;");
        matches = tm_take(&line, names[i]);
    }
    return matches;
}

bool tm_parse_room_list(tm_reader *reader) {
    static const tm_action sides[] = {TM_RIGHT, TM_LEFT, TM_UP, TM_DOWN};
    tm_span list = tm_stripped(reader->chosen, "` \t" TM_LINE_BREAKS);
    reader->heading = list;
    for (int titles = 0; !take_room_list_header(&list); titles++) {
        reader->heading.at = titles < MAX_TITLES ? list.at : NULL;
        if (!reader->heading.at) {
            return true;
        }
    }
    int32_t numbers[6];
    tm_cell size = {0, 0};
    int64_t count = 0;
    for (tm_span rest = list; rest.at < rest.end; count++) {
        const char *at = rest.at;
        if (!take_room(&rest, numbers)) {
            return tm_fail(reader, at, "A line of pyamaze's CSV is a room and four of 0 or 1.");
        }
        size = (tm_cell){tm_max(numbers[0], size.row), tm_max(numbers[1], size.col)};
    }
    bool complete = count > 1 && count == (int64_t)size.row * size.col;
    if (complete && !tm_make_rooms(reader, size, '#')) {
        return false;
    }
    while (complete && list.at < list.end && take_room(&list, numbers)) {
        tm_cell room = {numbers[0] - 1, numbers[1] - 1};
        tm_symbol *floor = side_of(reader, room, TM_LEFT) + 1;
        complete = *floor == TM_BLANK;
        *floor = '.';
        for (int i = 0; i < TM_ACTION_COUNT; i++) {
            *side_of(reader, room, sides[i]) =
                numbers[2 + i] ? *side_of(reader, room, sides[i]) : '#';
        }
    }
    if (!complete) {
        return tm_fail(reader, NULL, "pyamaze's CSV must list each room of the maze once.");
    }
    // Its agent goes from the last room to the first.
    side_of(reader, (tm_cell){0, 0}, TM_LEFT)[1] = 'G';
    side_of(reader, (tm_cell){size.row - 1, size.col - 1}, TM_LEFT)[1] = 'S';
    reader->format = TM_WALL_BITS;
    return true;
}
