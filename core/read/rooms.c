// Files that give the four walls of each room: as bits of a number, or as pyamaze's CSV.
#include "reader.h"

enum { MAX_TITLES = 32, TELLING_ROOMS = 8, SCHOOL_42 = 3 | 0 << 2 | 1 << 4 | 2 << 6 };
#define DISAGREES "This room's walls do not match those of its neighbours."

bool tm_draw_room(tm_grid *drawing, tm_cell room, int walls, const int bits[TM_ACTION_COUNT]) {
    bool agrees = true;
    for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
        tm_cell at = tm_cell_step((tm_cell){2 * room.row + 1, 2 * room.col + 1}, side);
        tm_symbol *cell = &tm_grid_row(drawing, at.row)[at.col];
        agrees &= *cell != (walls & bits[side] ? '.' : '#');
        *cell = walls & bits[side] ? '#' : '.';
    }
    return agrees;
}

// Counts the rooms drawn before one disagrees with a neighbour, or opens a third outer door.
static int32_t draw_rooms(tm_reader *reader, const int32_t *values, const int *bits, int flip) {
    const tm_grid rooms = {reader->sheet.count, reader->sheet.cols, NULL};
    for (int32_t drawn = 0, doors = 0; drawn < rooms.rows * rooms.cols; drawn++) {
        tm_cell room = {drawn / rooms.cols, drawn % rooms.cols};
        int walls = values[tm_row_symbol(&reader->sheet.rows[room.row], room.col)] ^ flip;
        for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
            doors += !(walls & bits[side]) && !tm_grid_contains(&rooms, tm_cell_step(room, side));
        }
        if (!tm_draw_room(reader->grid, room, walls, bits) || doors > 2) {
            return drawn;
        }
    }
    return rooms.rows * rooms.cols;
}

// Programs give the sides their bits in any order, for walls or for ways. Of those that fit a tiny
// maze, School 42's is taken. Two bits of `n` choose each side's bit, and one more what it marks.
bool tm_parse_wall_bits(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t values[TM_SYMBOL_COUNT];
    int kinds = 0; // of numbers that a plain matrix lacks; far below 0 if a cell is no such number
    for (int c = TM_BLANK; c < TM_SYMBOL_COUNT; c++) {
        bool is_hex = tm_is_kind(reader, c, "ABCDEF");
        values[c] = is_hex ? (c | 0x20) - 'a' + 10 : tm_symbol_value(&reader->alphabet, c);
        int worth = values[c] < 0 || values[c] > 15 ? -TM_SYMBOL_COUNT : values[c] > 2;
        kinds += c != TM_BLANK && reader->count[c] > 0 ? worth : 0;
    }
    int32_t most = 0;
    for (int n = SCHOOL_42; kinds >= 3 && !reader->options.verbatim && n < SCHOOL_42 + 512; n++) {
        const int bits[] = {1 << n % 4, 1 << n / 4 % 4, 1 << n / 16 % 4, 1 << n / 64 % 4};
        bool distinct = (bits[0] | bits[1] | bits[2] | bits[3]) == 15;
        if (distinct && tm_make_rooms(reader, sheet->count, sheet->cols, '#')) {
            most = tm_max(draw_rooms(reader, values, bits, n & 256 ? 15 : 0), most);
        }
        if (most == sheet->count * sheet->cols || reader->status != TM_READ_OK) {
            reader->format = TM_WALL_BITS;
            return reader->status == TM_READ_OK;
        }
    }
    tm_cell odd = {most / tm_max(sheet->cols, 1), most % tm_max(sheet->cols, 1)};
    bool is_other_kind = odd.row < 2 || most < TELLING_ROOMS;
    return is_other_kind || tm_fail(reader, tm_sheet_source(sheet, odd).at, DISAGREES);
}

// Each line is such as `"(2, 1)",0,0,0,1`: a room, and the ways east, west, north and south. Finds
// the size or, once the grid is made, draws the rooms.
static bool read_rooms(tm_reader *reader, tm_cell *size) {
    static const int bits[] = {[TM_RIGHT] = 1, [TM_LEFT] = 2, [TM_UP] = 4, [TM_DOWN] = 8};
    int64_t count = 0;
    for (const char *at = strchr(reader->heading.at, '\0') + 1; at < reader->heading.end; at++) {
        const char *line = at;
        int32_t n[6];
        int taken = tm_take_numbers(&at, "\"() \t,;`", n, 6);
        if (taken == 0 && !*at) {
            continue;
        }
        if (taken < 6 || *at || !n[0] || !n[1] || (n[2] | n[3] | n[4] | n[5]) > 1) {
            return tm_fail(reader, line, "A line of pyamaze's CSV is a room and four of 0 or 1.");
        }
        int ways = n[2] | n[3] << 1 | n[4] << 2 | n[5] << 3;
        if (reader->grid->cells &&
            !tm_draw_room(reader->grid, (tm_cell){n[0] - 1, n[1] - 1}, ~ways, bits)) {
            return tm_fail(reader, line, DISAGREES);
        }
        *size = (tm_cell){tm_max(n[0], size->row), tm_max(n[1], size->col)};
        count++;
    }
    return (count > 1 && count == (int64_t)size->row * size->col) ||
           tm_fail(reader, NULL, "pyamaze's CSV must list each room of the maze once.");
}

bool tm_parse_room_list(tm_reader *reader) {
    const char *line = reader->chosen.at;
    for (int titles = 0; !tm_after(line, "_cell_e_w_n_s"); titles++) {
        line += strlen(line) + 1;
        if (line >= reader->chosen.end || titles > MAX_TITLES) {
            return true;
        }
    }
    reader->heading = (tm_span){line, reader->chosen.end};
    reader->format = TM_WALL_BITS;
    tm_cell size = {0, 0};
    if (read_rooms(reader, &size) && tm_make_rooms(reader, size.row, size.col, '#')) {
        tm_grid_row(reader->grid, 1)[1] = 'G'; // its agent goes from the last room to the first
        tm_grid_row(reader->grid, 2 * size.row - 1)[2 * size.col - 1] = 'S';
    }
    return reader->status == TM_READ_OK && read_rooms(reader, &size);
}
