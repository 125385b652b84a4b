// Drawings with thin walls. Posts, walls and rooms each become one cell.
#include "reader.h"

static bool is_underscored(const tm_reader *reader) {
    tm_span top = reader->sheet.rows->source;
    return tm_holds(top, '_') && !tm_holds_any(top, "|-");
}

bool tm_is_thin(const tm_reader *reader) {
    const tm_census *census = &reader->census;
    int32_t across = is_underscored(reader) ? census->of['_'] : census->of['-'];
    bool posts = census->of['+'] >= 4 && across + census->of['|'] > 0;
    return (posts || (across > 0 && census->of['|'] > 0)) && !reader->given->options.verbatim &&
           tm_count_of(reader, "#%01") < across + census->of['|'];
}

bool tm_make_rooms(tm_reader *reader, tm_cell rooms, tm_symbol post) {
    if (!tm_make_grid(reader, 2 * rooms.row + 1, 2 * rooms.col + 1)) {
        return false;
    }
    for (int32_t row = 0; row <= 2 * rooms.row; row += 2) {
        for (int32_t col = 0; col <= 2 * rooms.col; col += 2) {
            tm_grid_row(reader->grid, row)[col] = post;
        }
    }
    reader->roles.of[post] = TM_ROLE_WALL;
    return true;
}

// Some games draw with these characters, but take each for a whole cell.
static bool ask_about_drawing(tm_reader *reader, tm_cell at, const char *complaint) {
    tm_offer(reader, "each character is a cell")->options.verbatim = true;
    return tm_fail(reader, tm_sheet_source(&reader->sheet, at).at,
                   "%s Correct it, or add verbatim=true if each character is a cell.", complaint);
}

// The pitch is the distance from post to post, down and across. Posts may be left out, so it is the
// greatest that has every wall on a line of posts.
static bool measure_pitch(tm_reader *reader, tm_symbol post, tm_cell *pitch) {
    const tm_sheet *sheet = &reader->sheet;
    bool underscored = is_underscored(reader);
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        const tm_row *row = &sheet->rows[at.row];
        for (at.col = 0; at.col < row->count; at.col++) {
            tm_symbol symbol = row->cells[at.col];
            bool is_post = symbol == '+' || (symbol == post && (at.row == 0 || at.col == 0));
            // As in ` _ _ _`, where the blanks are posts.
            bool spaces_top = underscored && at.row == 0 && at.col == 2 && symbol == TM_BLANK &&
                              row->cells[1] == '_';
            if (is_post || symbol == (underscored ? '_' : '-')) {
                pitch->row = tm_common_divisor(at.row, pitch->row);
            }
            if (is_post || spaces_top || symbol == '|') {
                pitch->col = tm_common_divisor(at.col, pitch->col);
            }
            if ((pitch->row == 1 && !underscored) || pitch->col == 1) {
                return ask_about_drawing(reader, at,
                                         "This is out of line with the walls before it.");
            }
        }
    }
    return (pitch->row > 0 && pitch->col > 0 && (sheet->count - 1) % pitch->row == 0 &&
            (sheet->cols - 1) % pitch->col == 0) ||
           ask_about_drawing(
               reader, (tm_cell){sheet->count - 1, 0},
               "A thin-wall drawing must end in a line of posts, at the bottom and on the right.");
}

// Lines of posts have even numbers in the grid, and all between two of them the odd one.
static int32_t block_of(int32_t offset, int32_t pitch) {
    return offset / pitch * 2 + (offset % pitch > 0);
}

// A mark in a wall is a door in it, and a dot gives way to anything.
static bool paint(tm_reader *reader, tm_cell at, tm_cell block, tm_symbol symbol) {
    tm_symbol *cell = &tm_grid_row(reader->grid, block.row)[block.col];
    if (symbol == TM_BLANK || symbol == *cell || (block.row % 2 == 0 && block.col % 2 == 0)) {
        return true;
    }
    if (tm_is_one_of(*cell, " .") || (tm_is_one_of(*cell, "-|_") && symbol != '.')) {
        *cell = symbol;
        return true;
    }
    return tm_is_one_of(symbol, ".-|_") ||
           tm_unexpected(reader, tm_sheet_source(&reader->sheet, at),
                         "shares its cell with another mark.");
}

bool tm_parse_thin_walls(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    bool underscored = is_underscored(reader);
    tm_symbol corner = tm_row_symbol(sheet->rows, 0);
    tm_symbol post = tm_is_kind(reader, corner, "O*.#") && !underscored ? corner : '+';
    tm_cell pitch = {0, 0};
    if (!measure_pitch(reader, post, &pitch) || pitch.row == 0 || pitch.col == 0 ||
        !tm_make_rooms(reader,
                       (tm_cell){(sheet->count - 1) / pitch.row, (sheet->cols - 1) / pitch.col},
                       post == 'o' ? 'o' : '+')) {
        return false;
    }
    reader->roles.of[underscored ? '_' : '-'] = reader->roles.of['|'] = TM_ROLE_WALL;
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        for (at.col = 0; at.col < sheet->rows[at.row].count; at.col++) {
            tm_symbol symbol = sheet->rows[at.row].cells[at.col];
            tm_cell block = {block_of(at.row, pitch.row), block_of(at.col, pitch.col)};
            // An underscore lies at the foot of its line, and the rest of the line is above it.
            block.row -= underscored && symbol != '_' && block.row % 2 == 0 && block.row > 0;
            if (!paint(reader, at, block, symbol)) {
                return false;
            }
        }
    }
    return true;
}
