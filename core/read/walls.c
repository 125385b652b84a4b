// Decides which of a maze's two commonest symbols is the wall, where nothing has said so.
#include "reader.h"

// In a smaller grid, a route can come about by chance.
enum { TELLING_SIZE = 25 };

static tm_role_map with_wall(const tm_reader *reader, tm_symbol wall, tm_symbol floor) {
    tm_role_map roles = reader->roles;
    roles.of[floor] = TM_ROLE_OPEN;
    roles.of[wall] = TM_ROLE_WALL;
    return roles;
}

static bool settle(tm_reader *reader, tm_symbol wall, tm_symbol floor) {
    reader->roles = with_wall(reader, wall, floor);
    return true;
}

static bool is_marked(const tm_reader *reader) {
    return tm_symbol_with(reader, TM_ROLE_START) || tm_symbol_with(reader, TM_ROLE_TARGET);
}

// The moves between the ends if `wall` is the wall, or 0. Gaps in a frame stand in for ends.
static int32_t route_with(tm_reader *reader, tm_symbol wall, tm_symbol floor) {
    tm_role_map roles = with_wall(reader, wall, floor);
    tm_cell ends[2];
    tm_cell gaps[2];
    bool has_start = tm_find_end(reader, TM_ROLE_START, &ends[0]);
    bool has_target = tm_find_end(reader, TM_ROLE_TARGET, &ends[1]);
    if (!has_start || !has_target) {
        const tm_cell *known = has_start || has_target ? &ends[has_target] : NULL;
        if (tm_grid_size(reader->grid) < TELLING_SIZE ||
            tm_find_gaps(reader, &roles, known, gaps) != !has_start + !has_target) {
            return 0;
        }
        ends[0] = has_start ? ends[0] : gaps[0];
        ends[1] = has_target ? ends[1] : gaps[1];
    }
    return tm_route_length(reader, &roles, ends[0], ends[1]);
}

// A frame with a route inside is a wall, unless it is an open field round a few obstacles that
// happen to join the ends. With no frame, only one way round may leave a route.
static bool shape_shows(const tm_reader *reader, tm_symbol wall, int32_t route, int32_t inverse) {
    if (tm_is_frame(reader, wall)) {
        return route > 1 && (!tm_is_kind(reader, wall, "0. O_") || inverse < route);
    }
    return route > 0 && inverse == 0 && is_marked(reader) &&
           tm_grid_size(reader->grid) >= TELLING_SIZE;
}

// With nothing marked, 0 is the wall, as in the API, if nothing in the matrix speaks against it.
static bool bears_out_0(tm_reader *reader) {
    const tm_grid *grid = reader->grid;
    const tm_choice *given = reader->given;
    tm_role_map roles = with_wall(reader, '0', '1');
    tm_cell start = given->has_start ? given->start : (tm_cell){0, 0};
    tm_cell target = given->has_target ? given->target : (tm_cell){grid->rows - 1, grid->cols - 1};
    if (!tm_grid_contains(grid, start) || !tm_grid_contains(grid, target)) {
        return true; // the end is at fault either way
    }
    bool dense = (size_t)reader->census.of['0'] * 3 > tm_grid_size(grid);
    bool may_be_framed =
        tm_border_share(reader, '1') > 66 && tm_grid_size(grid) >= TELLING_SIZE && dense;
    return tm_is_passable(reader, &roles, start) && tm_is_passable(reader, &roles, target) &&
           reader->border.of['0'] > 2 &&
           !(may_be_framed &&
             (tm_is_frame(reader, '1') || tm_route_length(reader, &roles, start, target) == 0));
}

static bool ask(tm_reader *reader, tm_symbol wall, tm_symbol floor) {
    bool digits = tm_is_one_of(wall, "01") && tm_is_one_of(floor, "01");
    for (int i = 0; i < 2; i++) {
        tm_symbol one = i == 0 ? wall : floor;
        tm_role_map roles = with_wall(reader, one, i == 0 ? floor : wall);
        if (digits) {
            tm_offer(reader, "%c for wall", one)->options.wall =
                one == '0' ? TM_WALL_IS_0 : TM_WALL_IS_1;
        } else {
            tm_offer_roles(reader, &roles);
        }
    }
    if (digits) {
        return tm_ask(
            reader, NULL,
            "Either digit could be the wall. Add wall=0 if 0 is a wall, or wall=1 if 1 is.");
    }
    return tm_ask(reader, NULL, "Either '%s' or '%s' could be the wall. Name it in legend.wall.",
                  reader->alphabet.names[wall], reader->alphabet.names[floor]);
}

static bool choose_between(tm_reader *reader, tm_symbol a, tm_symbol b) {
    bool digits = a == '1' && b == '0';
    bool numbered =
        digits && (reader->census.of['2'] * (reader->roles.of['2'] == TM_ROLE_START) > 0 ||
                   reader->census.of['3'] * (reader->roles.of['3'] == TM_ROLE_TARGET) > 0);
    if (digits && !numbered && reader->given->options.wall == TM_WALL_USUALLY_0) {
        return settle(reader, '0', '1');
    }
    int32_t route_a = route_with(reader, a, b);
    if (numbered && route_a > 0 && !tm_is_frame(reader, b)) {
        return settle(reader, a, b); // those who write 2 and 3 mostly take 1
    }
    int32_t route_b = route_with(reader, b, a);
    if (shape_shows(reader, a, route_a, route_b) ||
        (numbered && route_b <= 1 && (route_a > 0 || !tm_is_frame(reader, b)))) {
        return settle(reader, a, b);
    }
    if (shape_shows(reader, b, route_b, route_a) ||
        (digits && !is_marked(reader) && !reader->used[2] && bears_out_0(reader))) {
        return settle(reader, b, a);
    }
    // The likelier wall lines the border, or else is not in the first corner.
    bool framed = tm_border_share(reader, a) > 75 || tm_border_share(reader, b) > 75;
    bool a_first =
        framed ? reader->border.of[a] > reader->border.of[b] : reader->grid->cells[0] != a;
    return a_first ? ask(reader, a, b) : ask(reader, b, a);
}

// The commonest symbol, other than `except`, that has no role and is too common to be a mark.
static tm_symbol find_terrain(const tm_reader *reader, tm_symbol except) {
    const tm_symbol *symbol = reader->used;
    while (*symbol &&
           (reader->roles.of[*symbol] != TM_NO_ROLE || *symbol == except || *symbol == '?')) {
        symbol++;
    }
    return reader->census.of[*symbol] > 2 || tm_is_one_of(*symbol, "01") ? *symbol : 0;
}

bool tm_choose_wall(tm_reader *reader) {
    const int32_t *count = reader->census.of;
    tm_symbol wall = tm_symbol_with(reader, TM_ROLE_WALL);
    tm_symbol floor = tm_symbol_with(reader, TM_ROLE_OPEN);
    tm_symbol other = find_terrain(reader, 0);
    tm_symbol second = find_terrain(reader, other);
    bool binary =
        (count['0'] + count['1'] > 0 && !second) ||
        (count['0'] > 0 && count['1'] > 0 &&
         (tm_is_one_of(other, "01") && (tm_is_one_of(second, "01") || count[second] <= 4)));
    if (reader->format == TM_MATRIX && binary && !wall && !floor &&
        (!other || tm_is_one_of(other, "01"))) {
        bool stated = reader->roles.of['0'] != TM_NO_ROLE || reader->roles.of['1'] != TM_NO_ROLE;
        return stated || choose_between(reader, '1', '0');
    }
    if (!wall && !floor) {
        return !second || choose_between(reader, other, second);
    }
    bool stated = reader->given->options.legend[TM_ROLE_WALL][0] ||
                  reader->given->options.legend[TM_ROLE_OPEN][0];
    if (!other) { // dots may be walls, where spaces are the floor
        tm_symbol dot = reader->used[reader->used[0] == TM_BLANK];
        bool doubt = !wall && !stated && count[TM_BLANK] > 2 && tm_is_kind(reader, dot, ".");
        return !doubt || choose_between(reader, dot, TM_BLANK);
    }
    if (!floor) {
        bool sure = stated || tm_is_kind(reader, wall, "#%01") ||
                    tm_border_share(reader, wall) > 66 || route_with(reader, wall, other) > 0;
        bool contradicted =
            !stated && tm_is_frame(reader, other) && route_with(reader, other, wall) > 0;
        return sure && !contradicted ? settle(reader, wall, other) : ask(reader, wall, other);
    }
    bool lines_border = tm_border_share(reader, other) > 50;
    if (!wall && (lines_border || (!second && route_with(reader, floor, other) == 0))) {
        return settle(reader, other, floor);
    }
    return true;
}
