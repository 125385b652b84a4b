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
    tm_census_add(&census, grid->cells, tm_grid_size(grid));
    reader->census = census;
    for (tm_cell at = {0, 0}; at.row < grid->rows; at = along_border(grid, at)) {
        reader->border.of[grid->cells[tm_grid_index(grid, at)]]++;
    }
    for (int symbol = 0, count = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        if (census.of[symbol] == 0) {
            continue;
        }
        if (count == TM_MAX_SYMBOLS) {
            return tm_fail(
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

int32_t tm_count_role(const tm_reader *reader, int role) {
    int32_t count = 0;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        count += reader->roles.of[*symbol] == role ? reader->census.of[*symbol] : 0;
    }
    return count;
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

bool tm_next_cell(const tm_reader *reader, const tm_role_map *roles, int role, tm_cell *cell) {
    const tm_grid *grid = reader->grid;
    int32_t size = (int32_t)tm_grid_size(grid);
    int32_t from = cell->row * grid->cols + cell->col + 1;
    int32_t next = size;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        const uint8_t *found = roles->of[*symbol] == role
                                   ? memchr(grid->cells + from, *symbol, (size_t)(next - from))
                                   : NULL;
        next = found ? (int32_t)(found - grid->cells) : next;
    }
    *cell = (tm_cell){next / grid->cols, next % grid->cols};
    return next < size;
}

static bool can_cross(uint8_t role) {
    return role != TM_ROLE_WALL && role != TM_ROLE_PIT && role != TM_ROLE_CHEST;
}

bool tm_is_passable(const tm_reader *reader, const tm_role_map *roles, tm_cell cell) {
    const tm_grid *grid = reader->grid;
    return tm_grid_contains(grid, cell) &&
           can_cross(roles->of[grid->cells[tm_grid_index(grid, cell)]]);
}

// The start of a solution's trail is its one cell with a single neighbour on it.
static bool find_trail_tip(const tm_reader *reader, const tm_role_map *roles, tm_cell *tip) {
    const tm_grid *grid = reader->grid;
    int32_t tips = 0;
    for (tm_cell at = {0, -1}; tm_next_cell(reader, roles, TM_ROLE_TRAIL, &at);) {
        int neighbours = 0;
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            tm_cell next = tm_cell_step(at, action);
            int role =
                roles
                    ->of[tm_grid_contains(grid, next) ? grid->cells[tm_grid_index(grid, next)] : 0];
            neighbours += role == TM_ROLE_TRAIL || role == TM_ROLE_TARGET;
        }
        *tip = neighbours == 1 && tips++ == 0 ? at : *tip;
    }
    return tips == 1;
}

tm_ends tm_find_ends(const tm_reader *reader, const tm_role_map *roles) {
    const tm_choice *given = reader->given;
    tm_ends ends = {.at = {given->has_start ? given->start : (tm_cell){0, -1},
                           given->has_target ? given->target : (tm_cell){0, -1}}};
    ends.known[TM_START] = given->has_start ||
                           tm_next_cell(reader, roles, TM_ROLE_START, &ends.at[TM_START]) ||
                           find_trail_tip(reader, roles, &ends.at[TM_START]);
    ends.known[TM_TARGET] =
        given->has_target || tm_next_cell(reader, roles, TM_ROLE_TARGET, &ends.at[TM_TARGET]);
    ends.missing = !ends.known[TM_START] + !ends.known[TM_TARGET];
    for (tm_cell at = {0, 0}; at.row < reader->grid->rows; at = along_border(reader->grid, at)) {
        bool taken = ends.missing == 1 && tm_cell_equal(at, ends.at[ends.known[TM_TARGET]]);
        if (!taken && tm_is_passable(reader, roles, at)) {
            ends.gaps[0] = ends.gap_count++ == 0 ? at : ends.gaps[0];
            ends.gaps[1] = at;
        }
    }
    for (int end = TM_START; end <= TM_TARGET; end++) {
        ends.at[end] = ends.known[end] ? ends.at[end] : ends.gaps[end];
    }
    return ends;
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

int32_t tm_route_length(tm_reader *reader, const tm_role_map *roles, const tm_cell ends[2]) {
    int32_t *distances =
        tm_is_passable(reader, roles, ends[1]) ? tm_distances_with(reader, roles, ends[0]) : NULL;
    int32_t length = distances ? distances[tm_grid_index(reader->grid, ends[1])] : TM_NO_ROUTE;
    free(distances);
    return length == TM_NO_ROUTE ? 0 : length;
}
