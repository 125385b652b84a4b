// Rows of symbols that are read exactly: a world's tiles, and a policy's actions.
#include <string.h>
#include <treasure_maze/policy.h>

#include "fault.h"

static const char action_letters[] = "LURD";
static const tm_cell unmarked = {-1, -1};

// Takes the first row off `rows`, without its line break.
static tm_rows take_row(tm_rows *rows) {
    const char *end = memchr(rows->text, '\n', rows->length);
    tm_rows row = {rows->text, end ? (size_t)(end - rows->text) : rows->length};
    size_t taken = row.length + (end != NULL);
    *rows = (tm_rows){rows->text + taken, rows->length - taken};
    row.length -= row.length > 0 && row.text[row.length - 1] == '\r';
    return row;
}

// The size of the rectangle that the rows make, which is at most TM_MAX_SIDE a side.
static bool measure(tm_grid *size, tm_rows rows, const char *field, tm_fault *fault) {
    *size = (tm_grid){0};
    for (; rows.length > 0; size->rows++) {
        size_t length = take_row(&rows).length;
        if (size->rows == TM_MAX_SIDE || length > TM_MAX_SIDE) {
            return tm_bad_field(fault, field, "has more than %d rows or columns.", TM_MAX_SIDE);
        }
        if (size->rows > 0 && (int32_t)length != size->cols) {
            return tm_bad_field(fault, field,
                                "has %d symbols in row %d but %d in row 0. Make the rows equal.",
                                (int)length, (int)size->rows, (int)size->cols);
        }
        size->cols = (int32_t)length;
    }
    return true;
}

static bool refuse_symbol(char symbol, tm_cell cell, const char *wanted, const char *field,
                          tm_fault *fault) {
    char quoted[] = {'"', symbol, '"', '\0'};
    bool printable = symbol >= ' ' && symbol <= '~';
    return tm_bad_field(fault, field, "has %s at [%d, %d]. Use only %s.",
                        printable ? quoted : "an unknown character", (int)cell.row, (int)cell.col,
                        wanted);
}

// TM_UNSEEN if it is not the symbol of anything that a world holds.
static tm_tile tile_of(char symbol) {
    for (tm_tile tile = TM_WALL; tile <= TM_CHEST; tile++) {
        if (tm_tile_symbol(tile) == symbol) {
            return tile;
        }
    }
    return TM_UNSEEN;
}

static bool mark_end(tm_cell *end, char symbol, tm_cell cell, tm_fault *fault) {
    if (!tm_cell_equal(*end, unmarked)) {
        return tm_bad_field(fault, "tiles", "has %c at both [%d, %d] and [%d, %d]. Keep one%s.",
                            symbol, (int)end->row, (int)end->col, (int)cell.row, (int)cell.col,
                            symbol == 'G' ? ", and write C for a lesser chest" : "");
    }
    *end = cell;
    return true;
}

static bool place_symbol(tm_maze *maze, char symbol, tm_cell cell, tm_fault *fault) {
    uint8_t *tile = &maze->grid.cells[tm_grid_index(&maze->grid, cell)];
    if (symbol == 'S' || symbol == 'G') {
        *tile = TM_OPEN;
        return mark_end(symbol == 'S' ? &maze->start : &maze->target, symbol, cell, fault);
    }
    *tile = tile_of(symbol);
    return *tile != TM_UNSEEN || refuse_symbol(symbol, cell, "S G # . ~ O $ K D C", "tiles", fault);
}

bool tm_maze_from_tiles(tm_maze *maze, tm_rows rows, tm_fault *fault) {
    tm_grid size;
    if (!measure(&size, rows, "tiles", fault)) {
        return false;
    }
    if (size.rows < TM_MIN_SIDE || size.cols < TM_MIN_SIDE) {
        return tm_bad_field(fault, "tiles", "is %d by %d. Give at least %d rows and columns.",
                            (int)size.rows, (int)size.cols, TM_MIN_SIDE);
    }
    *maze = (tm_maze){.start = unmarked, .target = unmarked};
    if (!tm_grid_init(&maze->grid, size.rows, size.cols)) {
        return tm_out_of_memory(fault);
    }
    for (tm_cell cell = {0, 0}; cell.row < size.rows; cell.row++) {
        const char *symbols = take_row(&rows).text;
        for (cell.col = 0; cell.col < size.cols; cell.col++) {
            if (!place_symbol(maze, symbols[cell.col], cell, fault)) {
                tm_grid_free(&maze->grid);
                return false;
            }
        }
    }
    return true;
}

bool tm_policy_read(uint8_t *actions, const tm_grid *grid, tm_rows rows, const char *field,
                    tm_fault *fault) {
    tm_grid size;
    if (!measure(&size, rows, field, fault)) {
        return false;
    }
    if (size.rows != grid->rows || size.cols != grid->cols) {
        return tm_bad_field(fault, field, "is %d by %d, but the maze is %d by %d.", (int)size.rows,
                            (int)size.cols, (int)grid->rows, (int)grid->cols);
    }
    for (tm_cell cell = {0, 0}; cell.row < size.rows; cell.row++) {
        const char *symbols = take_row(&rows).text;
        for (cell.col = 0; cell.col < size.cols; cell.col++) {
            char symbol = symbols[cell.col];
            const char *letter = memchr(action_letters, symbol, TM_ACTION_COUNT);
            if (!letter && tile_of(symbol) == TM_UNSEEN) {
                return refuse_symbol(symbol, cell,
                                     "L U R D, and the tile's symbol where no action is taken",
                                     field, fault);
            }
            *actions++ = letter ? (uint8_t)(letter - action_letters) : TM_NO_ACTION;
        }
    }
    return true;
}
