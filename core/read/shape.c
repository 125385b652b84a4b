// What the grid itself shows: which symbols are common, what lines the border, and what is joined.
#include "reader.h"

#include <treasure_maze/solve.h>

static int32_t perimeter(const tm_grid *grid) {
    return 2 * (grid->rows + grid->cols) - 4;
}

// The next cell of the border in reading order. It is below the grid when there are no more.
static tm_cell along_border(const tm_grid *grid, tm_cell at) {
    at.col += at.row == 0 || at.row == grid->rows - 1 ? 1 : grid->cols - 1;
    return at.col < grid->cols ? at : (tm_cell){at.row + 1, 0};
}

bool tm_take_census(tm_reader *reader) {
    const tm_grid *grid = reader->grid;
    tm_census census = {{0}};
    for (size_t i = 0, size = tm_grid_size(grid); i < size; i++) {
        census.of[grid->cells[i]]++;
    }
    reader->census = census;
    for (tm_cell at = {0, 0}; at.row < grid->rows; at = along_border(grid, at)) {
        reader->border.of[grid->cells[tm_grid_index(grid, at)]]++;
    }
    for (int symbol = 0, count = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        if (census.of[symbol] == 0) {
            continue;
        }
        if (count == TM_MAX_SYMBOLS) {
            return tm_invalid(
                reader, NULL,
                "The rows have more than %d different symbols, which is too many for a maze.",
                TM_MAX_SYMBOLS);
        }
        int place = count++;
        for (; place > 0 && census.of[reader->used[place - 1]] < census.of[symbol]; place--) {
            reader->used[place] = reader->used[place - 1];
        }
        reader->used[place] = (tm_symbol)symbol;
    }
    return true;
}

tm_symbol tm_symbol_with(const tm_reader *reader, int role) {
    const tm_symbol *symbol = reader->used;
    while (*symbol && reader->roles.of[*symbol] != role) {
        symbol++;
    }
    return *symbol;
}

int tm_border_share(const tm_reader *reader, tm_symbol symbol) {
    return reader->border.of[symbol] * 100 / perimeter(reader->grid);
}

bool tm_is_frame(const tm_reader *reader, tm_symbol symbol) {
    const tm_grid *grid = reader->grid;
    return grid->rows > 2 && grid->cols > 2 &&
           (reader->border.of[symbol] >= perimeter(grid) - 2 ||
            tm_border_share(reader, symbol) >= 90);
}

bool tm_next_cell(const tm_reader *reader, int role, tm_cell *cell) {
    const tm_grid *grid = reader->grid;
    int32_t size = tm_symbol_with(reader, role) ? (int32_t)tm_grid_size(grid) : 0;
    for (int32_t i = cell->row * grid->cols + cell->col + 1; i < size; i++) {
        if (reader->roles.of[grid->cells[i]] == role) {
            *cell = (tm_cell){i / grid->cols, i % grid->cols};
            return true;
        }
    }
    return false;
}

bool tm_find_end(const tm_reader *reader, tm_role role, tm_cell *end) {
    const tm_choice *given = reader->given;
    if (role == TM_ROLE_START ? given->has_start : given->has_target) {
        *end = role == TM_ROLE_START ? given->start : given->target;
        return true;
    }
    *end = (tm_cell){0, -1};
    return tm_next_cell(reader, role, end);
}

static bool can_cross(uint8_t role) {
    return role != TM_ROLE_WALL && role != TM_ROLE_PIT && role != TM_ROLE_CHEST;
}

bool tm_is_passable(const tm_reader *reader, const tm_role_map *roles, tm_cell cell) {
    const tm_grid *grid = reader->grid;
    return tm_grid_contains(grid, cell) &&
           can_cross(roles->of[grid->cells[tm_grid_index(grid, cell)]]);
}

int32_t tm_find_gaps(const tm_reader *reader, const tm_role_map *roles, const tm_cell *except,
                     tm_cell gaps[2]) {
    const tm_grid *grid = reader->grid;
    int32_t count = 0;
    for (tm_cell at = {0, 0}; at.row < grid->rows; at = along_border(grid, at)) {
        if (tm_is_passable(reader, roles, at) && !(except && tm_cell_equal(at, *except))) {
            gaps[0] = count++ == 0 ? at : gaps[0];
            gaps[1] = at;
        }
    }
    return count;
}

int32_t *tm_distances_with(tm_reader *reader, const tm_role_map *roles, tm_cell from) {
    if (!tm_is_passable(reader, roles, from)) {
        return NULL;
    }
    tm_grid plain;
    int32_t *distances = NULL;
    if (tm_grid_copy(&plain, reader->grid)) {
        for (size_t i = 0, size = tm_grid_size(&plain); i < size; i++) {
            plain.cells[i] = can_cross(roles->of[plain.cells[i]]) ? TM_OPEN : TM_WALL;
        }
        distances = tm_distances(&plain, from);
        tm_grid_free(&plain);
    }
    if (!distances) {
        tm_out_of_memory(reader);
    }
    return distances;
}

int32_t tm_route_length(tm_reader *reader, const tm_role_map *roles, tm_cell from, tm_cell to) {
    int32_t *distances =
        tm_is_passable(reader, roles, to) ? tm_distances_with(reader, roles, from) : NULL;
    int32_t length = distances ? distances[tm_grid_index(reader->grid, to)] : TM_NO_ROUTE;
    free(distances);
    return length == TM_NO_ROUTE ? 0 : length;
}
