// Drawings with thin walls. Posts, walls and rooms each become one cell.
#include "reader.h"

// The symbol for a wall that runs across.
static tm_symbol beam_of(const tm_reader *reader) {
    tm_span top = reader->sheet.rows->source;
    return tm_holds(top, "_") && !tm_holds(top, "|-") ? '_' : '-';
}

bool tm_is_thin(const tm_reader *reader) {
    const int32_t *count = reader->count;
    int32_t beams = count[beam_of(reader)];
    return (count['+'] >= 4 || (beams > 0 && count['|'] > 0)) && !reader->options.verbatim &&
           tm_count_of(reader, "#%01") < beams + count['|'];
}

// Some games draw with these characters, but take each for a whole cell.
static bool ask(tm_reader *reader, tm_cell at, const char *complaint) {
    tm_offer(reader, "each character is a cell")->options.verbatim = true;
    return tm_fail(reader, tm_sheet_source(&reader->sheet, at).at,
                   "%s. Correct it, or add verbatim=true if each character is a cell.", complaint);
}

// The pitch is the distance from post to post, down and across. Posts may be left out, so it is the
// greatest that has every wall on a line of posts.
static bool measure_pitch(tm_reader *reader, tm_symbol post, tm_symbol beam, tm_cell *pitch) {
    const tm_sheet *sheet = &reader->sheet;
    int32_t stops = 0; // with an even pitch, a wall stops at a post or just short of one
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        const tm_row *row = &sheet->rows[at.row];
        for (at.col = 0; at.col < row->count; at.col++) {
            tm_symbol symbol = row->cells[at.col];
            bool is_post = symbol == '+' || (symbol == post && (at.row == 0 || at.col == 0));
            bool is_across = is_post || symbol == beam || (!row->filled && !reader->count[post]);
            pitch->row = tm_common_divisor(pitch->row, is_across ? at.row : 0);
            pitch->col = tm_common_divisor(pitch->col, is_post || symbol == '|' ? at.col : 0);
            bool is_stop = at.col > 0 && symbol + row->cells[at.col - 1] == beam + TM_BLANK;
            stops = tm_common_divisor(stops, is_stop ? at.col / 2 * 2 : 0);
            if ((pitch->row == 1 && beam == '-') || pitch->col == 1) {
                return ask(reader, at, "This is out of line with the walls before it");
            }
        }
    }
    pitch->col = tm_common_divisor(pitch->col, reader->count[post] || pitch->col % 2 ? 0 : stops);
    pitch->row = beam == '_' && pitch->col == 2 ? 1 : pitch->row; // a narrow room is one line high
    tm_cell last = {sheet->count - 1, sheet->cols - 1};
    return (pitch->row && pitch->col && last.row % pitch->row == 0 && last.col % pitch->col == 0) ||
           ask(reader, (tm_cell){last.row, 0}, "The last row and column must be lines of posts");
}

bool tm_parse_thin_walls(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    tm_symbol beam = beam_of(reader);
    tm_symbol corner = tm_row_symbol(sheet->rows, 0);
    tm_symbol post = tm_is_kind(reader, corner, "O*.#") && beam == '-' ? corner : '+';
    tm_cell pitch = {0, 0};
    if (!measure_pitch(reader, post, beam, &pitch) || !pitch.row || !pitch.col ||
        !tm_make_rooms(reader, (sheet->count - 1) / pitch.row, sheet->cols / pitch.col,
                       post == 'o' ? 'o' : '+')) {
        return false;
    }
    reader->roles.of[beam] = reader->roles.of['|'] = TM_ROLE_WALL;
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        for (at.col = 0; at.col < sheet->rows[at.row].count; at.col++) {
            tm_symbol symbol = sheet->rows[at.row].cells[at.col];
            // Lines of posts have even numbers in the grid, and all between two the odd one. An
            // underscore lies at the foot of its line, and the rest of the line is above it.
            int32_t row = at.row / pitch.row * 2 + (at.row % pitch.row > 0);
            int32_t col = at.col / pitch.col * 2 + (at.col % pitch.col > 0);
            row -= beam == '_' && symbol != '_' && row % 2 == 0 && row > 0;
            tm_symbol *cell = &tm_grid_row(reader->grid, row)[col];
            if (symbol == *cell || (row % 2 == 0 && col % 2 == 0)) {
                continue;
            }
            static const char weakest_first[] = " .-|_*"; // a mark in a wall is a door in it
            const char *own = strchr(weakest_first, symbol);
            const char *rival = strchr(weakest_first, *cell);
            if (!own && !rival) {
                return ask(reader, at, "This shares its cell with another mark");
            }
            *cell = !own || (rival && rival < own) ? symbol : *cell;
        }
    }
    return true;
}
