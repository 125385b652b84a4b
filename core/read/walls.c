// Decides which of a maze's two commonest symbols is the wall, where nothing has said so.
#include "reader.h"

// In a smaller grid, a route can come about by chance.
enum { TELLING_SIZE = 25 };

typedef struct {
    tm_symbol wall;
    tm_symbol floor;
} terrain;

static terrain inverse(terrain way) {
    return (terrain){way.floor, way.wall};
}

static tm_role_map roles_with(const tm_reader *reader, terrain way) {
    tm_role_map roles = reader->roles;
    roles.of[way.floor] = TM_ROLE_OPEN;
    roles.of[way.wall] = TM_ROLE_WALL;
    return roles;
}

static bool settle(tm_reader *reader, terrain way) {
    reader->roles = roles_with(reader, way);
    return true;
}

static bool ask(tm_reader *reader, terrain likelier) {
    if (tm_is_one_of(likelier.wall, "01") && tm_is_one_of(likelier.floor, "01")) {
        tm_offer(reader, "%c for wall", likelier.wall)->options.wall =
            TM_WALL_IS_0 + likelier.wall - '0';
        tm_offer(reader, "%c for wall", likelier.floor)->options.wall =
            TM_WALL_IS_0 + likelier.floor - '0';
        return tm_fail(
            reader, NULL,
            "Either digit could be the wall. Add wall=0 if 0 is a wall, or wall=1 if 1 is.");
    }
    const tm_role_map ways[] = {roles_with(reader, likelier),
                                roles_with(reader, inverse(likelier))};
    tm_offer_roles(reader, &ways[0]);
    tm_offer_roles(reader, &ways[1]);
    return tm_fail(reader, NULL, "Either '%s' or '%s' could be the wall. Name it in legend.wall.",
                   reader->alphabet.names[likelier.wall], reader->alphabet.names[likelier.floor]);
}

// The moves between the ends, or 0. Gaps in the border stand in for ends that are unknown.
static int32_t route_with(tm_reader *reader, terrain way) {
    tm_role_map roles = roles_with(reader, way);
    tm_ends ends = tm_find_ends(reader, &roles);
    bool gaps_serve = ends.gap_count == ends.missing && tm_grid_size(reader->grid) >= TELLING_SIZE;
    return ends.missing == 0 || gaps_serve ? tm_route_length(reader, &roles, ends.at) : 0;
}

// A frame with a route inside is a wall. But a frame of a symbol that is often floor may be an open
// field round a few obstacles that join the ends, unless the way through it is the shorter.
static bool frame_shows(tm_reader *reader, terrain way) {
    int32_t route = tm_is_frame(reader, way.wall) ? route_with(reader, way) : 0;
    return route > 1 &&
           (!tm_is_kind(reader, way.wall, "0. O_") || route_with(reader, inverse(way)) < route);
}

// With nothing marked, 0 is the wall, as in the API, if nothing in the matrix speaks against it.
static bool bears_out_0(tm_reader *reader) {
    const tm_grid *grid = reader->grid;
    const tm_choice *given = reader->given;
    tm_role_map roles = roles_with(reader, (terrain){'0', '1'});
    tm_cell start = given->has_start ? given->start : (tm_cell){0, 0};
    tm_cell target = given->has_target ? given->target : (tm_cell){grid->rows - 1, grid->cols - 1};
    if (!tm_grid_contains(grid, start) || !tm_grid_contains(grid, target)) {
        return true; // the end is at fault either way
    }
    bool dense = (size_t)reader->census.of['0'] * 3 > tm_grid_size(grid) &&
                 tm_grid_size(grid) >= TELLING_SIZE;
    bool walled_in_1 = dense && tm_border_share(reader, '1') > 75 &&
                       (tm_is_frame(reader, '1') ||
                        tm_route_length(reader, &roles, (tm_cell[]){start, target}) == 0);
    return tm_is_passable(reader, &roles, start) && tm_is_passable(reader, &roles, target) &&
           reader->border.of['0'] > 2 && !walled_in_1;
}

// `way` is the usual one, if there is any: for digits, 1 is the wall.
static bool choose_between(tm_reader *reader, terrain way) {
    tm_symbol start = tm_symbol_with(reader, TM_ROLE_START);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_TARGET);
    bool digits = way.wall == '1' && way.floor == '0';
    bool numbered = digits && (start == '2' || goal == '3');
    if (digits && !numbered && reader->given->options.wall == TM_WALL_USUALLY_0) {
        return settle(reader, inverse(way));
    }
    if (frame_shows(reader, inverse(way)) ||
        (digits && !start && !goal && !reader->used[2] && bears_out_0(reader))) {
        return settle(reader, inverse(way));
    }
    if ((numbered && tm_is_frame(reader, '1')) || frame_shows(reader, way)) {
        return settle(reader, way);
    }
    // 2 and 3 usually go with 1 for the wall, so one sign of it is enough. Otherwise it takes both.
    bool blocked = route_with(reader, inverse(way)) <= numbered;
    bool telling = numbered || (start && goal && tm_grid_size(reader->grid) >= TELLING_SIZE);
    if (numbered && !tm_is_frame(reader, '0') ? blocked || route_with(reader, way) > 0
                                              : telling && blocked && route_with(reader, way) > 0) {
        return settle(reader, way);
    }
    // The likelier wall lines the border, or else is not in the first corner.
    bool inverted = tm_border_share(reader, way.floor) > 75 ||
                    (tm_border_share(reader, way.wall) <= 75 && reader->grid->cells[0] == way.wall);
    return ask(reader, inverted ? inverse(way) : way);
}

// The commonest symbol, other than `except`, that has no role and is too common to be a mark.
static tm_symbol find_terrain(const tm_reader *reader, tm_symbol except) {
    const tm_symbol *symbol = reader->used;
    while (*symbol &&
           (reader->roles.of[*symbol] != TM_NO_ROLE || *symbol == except || *symbol == '?' ||
            (reader->census.of[*symbol] <= 2 && !tm_is_one_of(*symbol, "01")))) {
        symbol++;
    }
    return *symbol;
}

static bool is_stated(const tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    return options->legend[TM_ROLE_WALL][0] || options->legend[TM_ROLE_OPEN][0];
}

// A symbol that is usually the wall makes the other the floor, if the shape agrees.
static bool take_floor(tm_reader *reader, terrain way) {
    bool usual = tm_is_kind(reader, way.wall, "#%01") || tm_border_share(reader, way.wall) > 66 ||
                 route_with(reader, way) > 0;
    return is_stated(reader) || (usual && !frame_shows(reader, inverse(way))) ? settle(reader, way)
                                                                              : ask(reader, way);
}

bool tm_choose_wall(tm_reader *reader) {
    tm_symbol wall = tm_symbol_with(reader, TM_ROLE_WALL);
    tm_symbol floor = tm_symbol_with(reader, TM_ROLE_OPEN);
    tm_symbol first = find_terrain(reader, 0);
    tm_symbol second = find_terrain(reader, first);
    if (!wall && !floor) {
        bool binary = tm_is_one_of(first, "01") && (!second || tm_is_one_of(second, "01"));
        return (!binary && !second) ||
               choose_between(reader, binary ? (terrain){'1', '0'} : (terrain){first, second});
    }
    if (!first) { // dots may be walls, where spaces are the floor
        tm_symbol dot = reader->used[reader->used[0] == TM_BLANK];
        bool doubt = !wall && !is_stated(reader) && reader->census.of[TM_BLANK] > 2 &&
                     tm_is_kind(reader, dot, ".");
        return !doubt || choose_between(reader, (terrain){dot, TM_BLANK});
    }
    if (!floor) {
        return take_floor(reader, (terrain){wall, first});
    }
    // Beside a floor it is the wall, unless it could be a route that is drawn.
    terrain way = {first, floor};
    bool is_wall = !wall && (tm_border_share(reader, first) > 50 ||
                             (!second && route_with(reader, inverse(way)) == 0));
    return !is_wall || settle(reader, way);
}
