// What the grid itself shows: which symbols are common, what lines the border, and what is joined.
#include "reader.h"

// Counts the symbols, and sorts them into `used`.
bool tm_survey(tm_reader *reader) {
    const tm_grid *grid = reader->grid;
    int32_t *counts = reader->count;
    tm_count_symbols(counts, &(tm_row){.cells = grid->cells, .count = grid->rows * grid->cols}, 1);
    reader->box.last = (tm_cell){grid->rows - 1, grid->cols - 1};
    for (tm_cell at = {0, 0}; at.row < grid->rows; at = tm_along_border(reader->box, at)) {
        reader->border[tm_symbol_at(reader, at)]++;
    }
    int count = 0;
    for (int c = 0; c < TM_SYMBOL_COUNT && count <= TM_MAX_SYMBOLS; c++) {
        int place = count;
        for (; counts[c] && place > 0 && counts[reader->used[place - 1]] < counts[c]; place--) {
            reader->used[place] = reader->used[place - 1];
        }
        reader->used[place] = counts[c] && count < TM_MAX_SYMBOLS ? c : 0;
        count += counts[c] > 0;
    }
    return count <= TM_MAX_SYMBOLS ||
           tm_fail(reader, NULL, "A maze has at most %d different symbols.", TM_MAX_SYMBOLS);
}

int32_t tm_count_of(const tm_reader *reader, const char *kinds) {
    int32_t total = 0;
    for (int c = 0; c < TM_SYMBOL_COUNT; c++) {
        total += reader->count[c] > 0 && tm_is_kind(reader, c, kinds) ? reader->count[c] : 0;
    }
    return total;
}

bool tm_is_numeric(const tm_reader *reader) {
    int32_t lead = 0;
    for (int symbol = TM_BLANK + 1; symbol < TM_SYMBOL_COUNT; symbol++) {
        const char *name = reader->alphabet.names[symbol];
        lead += reader->count[symbol] * (isdigit((tm_symbol)name[name[0] == '-']) ? 1 : -1);
    }
    return lead > 0;
}

tm_symbol tm_symbol_with(const tm_reader *reader, const tm_role_map *roles, int role) {
    const tm_symbol *symbol = reader->used;
    while (*symbol && roles->of[*symbol] != role) {
        symbol++;
    }
    return *symbol;
}

int32_t tm_count_role(const tm_reader *reader, int role) {
    int32_t count = 0;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        count += reader->roles.of[*symbol] == role ? reader->count[*symbol] : 0;
    }
    return count;
}

int tm_border_share(const tm_reader *reader, tm_symbol symbol) {
    return reader->border[symbol] * 50 / (reader->box.last.row + reader->box.last.col);
}

bool tm_is_frame(const tm_reader *reader, tm_symbol symbol) {
    tm_cell last = reader->box.last;
    int32_t doors = 2 * (last.row + last.col) - reader->border[symbol];
    return last.row > 1 && last.col > 1 && (doors <= 2 || tm_border_share(reader, symbol) >= 90);
}

bool tm_next_cell(const tm_reader *reader, const tm_role_map *roles, int role, tm_cell *cell) {
    const tm_grid grid = *reader->grid;
    int32_t size = tm_symbol_with(reader, roles, role) ? grid.rows * grid.cols : 0;
    int32_t next = cell->row * grid.cols + cell->col + 1;
    while (next < size && roles->of[grid.cells[next]] != role) {
        next++;
    }
    *cell = (tm_cell){next / grid.cols, next % grid.cols};
    return next < size;
}

tm_ends tm_find_ends(const tm_reader *reader, const tm_role_map *roles) {
    const tm_cell *given[] = {reader->options.start, reader->options.target};
    tm_ends ends = {.gaps = {{-1, -1}, {-1, -1}}};
    for (int end = TM_START; end <= TM_TARGET; end++) {
        tm_cell *at = &ends.at[end];
        *at = given[end] ? *given[end] : (tm_cell){0, -1};
        ends.known[end] = given[end] || tm_next_cell(reader, roles, tm_end_roles[end], at);
        ends.missing += !ends.known[end];
    }
    for (tm_cell at = {0, 0}; at.row < reader->grid->rows; at = tm_along_border(reader->box, at)) {
        bool taken = ends.missing == 1 && tm_cell_equal(at, ends.at[ends.known[TM_TARGET]]);
        if (!taken && tm_can_cross(roles, tm_symbol_at(reader, at))) {
            ends.gaps[0] = ends.gap_count++ == 0 ? at : ends.gaps[0];
            ends.gaps[1] = at;
        }
    }
    ends.at[TM_START] = ends.known[TM_START] ? ends.at[TM_START] : ends.gaps[0];
    ends.at[TM_TARGET] = ends.known[TM_TARGET] ? ends.at[TM_TARGET] : ends.gaps[1];
    return ends;
}

int32_t tm_find_route(tm_reader *reader, const tm_role_map *roles, tm_cell ends[2]) {
    if (!tm_can_cross(roles, tm_symbol_at(reader, ends[0])) || !tm_symbol_at(reader, ends[1])) {
        return 0;
    }
    tm_grid plain = {0};
    size_t size = tm_grid_copy(&plain, reader->grid) ? tm_grid_size(&plain) : 0;
    for (size_t i = 0; i < size; i++) {
        plain.cells[i] = tm_can_cross(roles, plain.cells[i]) ? TM_OPEN : TM_WALL;
    }
    int32_t *moves = size > 0 ? tm_distances(&plain, ends[TM_START]) : NULL;
    int32_t least = moves ? moves[tm_grid_index(&plain, ends[1])] : tm_out_of_memory(reader);
    bool any = moves && !reader->options.target;
    for (tm_cell goal = {0, -1}; any && tm_next_cell(reader, roles, TM_ROLE_TARGET, &goal);) {
        int32_t distance = moves[tm_grid_index(&plain, goal)];
        if (distance > 0 && (least <= 0 || distance < least)) {
            least = distance;
            ends[TM_TARGET] = goal;
        }
    }
    free(moves);
    tm_grid_free(&plain);
    return tm_max(least, 0);
}
