// Turns the sheet into a grid of roles: cell for cell, or from a drawing with thin walls.
#include "reader.h"

static bool make_grid(tm_reader *reader, int32_t rows, int32_t cols) {
    const tm_sheet *sheet = &reader->sheet;
    if (rows > TM_MAX_SIDE) {
        return tm_too_big(reader, sheet->rows[sheet->count - 1].source.at, "rows");
    }
    if (cols > TM_MAX_SIDE) {
        return tm_too_big(reader, sheet->rows[0].source.at, "columns");
    }
    if (cols < TM_MIN_SIDE) {
        return tm_invalid(reader, sheet->rows[0].source.at, "A maze needs at least 2 columns.");
    }
    return tm_grid_init(&reader->reading->maze.grid, rows, cols) || tm_out_of_memory(reader);
}

static bool paint_cells(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    if (!make_grid(reader, sheet->count, sheet->cols)) {
        return false;
    }
    uint8_t *out = reader->reading->maze.grid.cells;
    for (int32_t i = 0; i < sheet->count; i++, out += sheet->cols) {
        const tm_row row = sheet->rows[i];
        for (int32_t col = 0; col < row.count; col++) {
            out[col] = reader->roles[row.cells[col]];
        }
        memset(out + row.count, TM_ROLE_FLOOR, (size_t)(sheet->cols - row.count));
    }
    return true;
}

// The pitch is the distance from post to post, down and across. Box characters leave out some
// posts, so it is the greatest that has every wall on a line of posts.
static bool measure_pitch(tm_reader *reader, tm_cell *pitch) {
    const tm_sheet *sheet = &reader->sheet;
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        const tm_row *row = &sheet->rows[at.row];
        for (at.col = 0; at.col < row->count; at.col++) {
            if (tm_is_one_of(row->cells[at.col], "+O-")) {
                pitch->row = tm_common_divisor(at.row, pitch->row);
            }
            if (tm_is_one_of(row->cells[at.col], "+O|")) {
                pitch->col = tm_common_divisor(at.col, pitch->col);
            }
            if (pitch->row == 1 || pitch->col == 1) {
                return tm_unexpected(reader, tm_sheet_source(sheet, at),
                                     "is out of line with the posts and walls before it.");
            }
        }
    }
    return true;
}

static bool is_closed(const tm_sheet *sheet, tm_cell pitch) {
    return pitch.row > 0 && pitch.col > 0 && (sheet->count - 1) % pitch.row == 0 &&
           (sheet->cols - 1) % pitch.col == 0;
}

// Lines of posts have even numbers in the grid, and all between two of them the odd one.
static int32_t block_of(int32_t offset, int32_t pitch) {
    return offset / pitch * 2 + (offset % pitch > 0);
}

static bool paint_mark(tm_reader *reader, tm_cell at, tm_cell block) {
    tm_grid *grid = &reader->reading->maze.grid;
    uint8_t *cell = &grid->cells[tm_grid_index(grid, block)];
    uint8_t role = reader->roles[reader->sheet.rows[at.row].cells[at.col]];
    if (role == TM_ROLE_FLOOR || role == *cell) {
        return true;
    }
    if (*cell != TM_ROLE_FLOOR) {
        return tm_unexpected(reader, tm_sheet_source(&reader->sheet, at),
                             "shares its cell with a wall or another mark.");
    }
    *cell = role;
    return true;
}

static void paint_posts(tm_grid *grid) {
    uint8_t *cell = grid->cells;
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t col = 0; col < grid->cols; col++) {
            *cell++ = row % 2 == 0 && col % 2 == 0 ? TM_ROLE_WALL : TM_ROLE_FLOOR;
        }
    }
}

static bool paint_thin_walls(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    tm_cell pitch = {0, 0};
    if (!measure_pitch(reader, &pitch)) {
        return false;
    }
    if (!is_closed(sheet, pitch)) {
        return tm_invalid(
            reader, sheet->rows[sheet->count - 1].source.at,
            "A thin-wall drawing must end in a line of posts, at the bottom and on the "
            "right, with nothing outside them.");
    }
    if (!make_grid(reader, block_of(sheet->count - 1, pitch.row) + 1,
                   block_of(sheet->cols - 1, pitch.col) + 1)) {
        return false;
    }
    paint_posts(&reader->reading->maze.grid);
    for (tm_cell at = {0, 0}; at.row < sheet->count; at.row++) {
        for (at.col = 0; at.col < sheet->rows[at.row].count; at.col++) {
            tm_cell block = {block_of(at.row, pitch.row), block_of(at.col, pitch.col)};
            if (!paint_mark(reader, at, block)) {
                return false;
            }
        }
    }
    return true;
}

bool tm_paint_grid(tm_reader *reader) {
    return reader->format == TM_THIN_WALLS ? paint_thin_walls(reader) : paint_cells(reader);
}
