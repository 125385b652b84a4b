// Decides which of a maze's two commonest symbols is the wall, where nothing has said so.
#include "reader.h"

// In a smaller grid, a route can come about by chance.
static bool is_telling(const tm_reader *reader) {
    return tm_grid_size(reader->grid) >= 25;
}

static tm_role_map with_wall(tm_role_map roles, tm_symbol wall, tm_symbol floor) {
    roles.of[floor] = TM_ROLE_OPEN;
    roles.of[wall] = TM_ROLE_WALL;
    return roles;
}

// The moves between the ends, or 0. Gaps in the border stand in for ends that are unknown.
static int32_t route_with(tm_reader *reader, tm_symbol solid, tm_symbol open) {
    tm_role_map roles = with_wall(reader->roles, solid, open);
    tm_ends ends = tm_find_ends(reader, &roles);
    bool gaps_serve = ends.gap_count == ends.missing && is_telling(reader);
    return ends.missing == 0 || gaps_serve ? tm_find_route(reader, &roles, ends.at) : 0;
}

// A frame with a route inside is a wall. But a frame of a symbol that is often floor may be an open
// field round a few obstacles that join the ends, unless the way through it is the shorter.
static bool frame_shows(tm_reader *reader, tm_symbol frame, tm_symbol inside) {
    int32_t route = tm_is_frame(reader, frame) ? route_with(reader, frame, inside) : 0;
    return route > 1 &&
           (!tm_is_kind(reader, frame, "0. O_") || route_with(reader, inside, frame) < route);
}

// With nothing marked, 0 is the wall, as in the API, if nothing in the matrix speaks against it.
static bool bears_out_0(tm_reader *reader) {
    const tm_read_options *given = &reader->options;
    tm_cell ends[] = {given->start ? *given->start : reader->box.first,
                      given->target ? *given->target : reader->box.last};
    tm_role_map roles = with_wall(reader->roles, '0', '1');
    bool hemmed = is_telling(reader) && reader->count['0'] * 2 > reader->count['1'] &&
                  tm_border_share(reader, '1') > 75;
    bool on_1 = tm_symbol_at(reader, ends[0]) != '0' && tm_symbol_at(reader, ends[1]) != '0';
    return given->wall == TM_WALL_USUALLY_0 ||
           (on_1 && !reader->used[2] && reader->border['0'] > 2 &&
            (!hemmed || (!tm_is_frame(reader, '1') && tm_find_route(reader, &roles, ends))));
}

// Where the wall or the floor has its role, whether the other symbol has the other.
static bool completes(tm_reader *reader, tm_symbol wall, tm_symbol floor) {
    int share = tm_border_share(reader, wall);
    if (reader->stated.of[wall] != TM_NO_ROLE || reader->stated.of[floor] != TM_NO_ROLE) {
        return true;
    }
    if (reader->roles.of[floor] == TM_ROLE_OPEN) { // the other may be a route that is drawn
        return share > 50 || !route_with(reader, floor, wall);
    }
    bool usual = tm_is_kind(reader, wall, "#%01") || share > 66 || route_with(reader, wall, floor);
    return usual && !frame_shows(reader, floor, wall);
}

// Where neither has a role, gives 1 if the first is the wall, -1 if the second is, and 0 if in
// doubt.
static int weigh(tm_reader *reader, tm_symbol one, tm_symbol other, bool digits) {
    const uint8_t *roles = reader->roles.of;
    bool numbered = digits && (roles['2'] == TM_ROLE_START || roles['3'] == TM_ROLE_TARGET);
    if ((digits && !numbered && bears_out_0(reader)) || frame_shows(reader, other, one)) {
        return -1;
    }
    if (tm_is_frame(reader, one) && (numbered || frame_shows(reader, one, other))) {
        return 1;
    }
    // 2 and 3 usually go with 1 for the wall, so one sign of it is enough. Otherwise it takes both.
    int signs = (route_with(reader, other, one) <= numbered) + (route_with(reader, one, other) > 0);
    bool marked = tm_count_role(reader, TM_ROLE_START) && tm_count_role(reader, TM_ROLE_TARGET);
    return numbered ? signs > tm_is_frame(reader, other)
                    : signs == 2 && marked && is_telling(reader);
}

bool tm_choose_wall(tm_reader *reader) {
    // What has no role yet, and is too common to be a mark, may be the wall or the floor.
    tm_symbol wall = tm_symbol_with(reader, &reader->roles, TM_ROLE_WALL);
    tm_symbol floor = tm_symbol_with(reader, &reader->roles, TM_ROLE_OPEN);
    bool known = wall || floor;
    for (const tm_symbol *c = reader->used; *c && !(wall && floor); c++) {
        if (!tm_has_role(reader, *c) && (reader->count[*c] > 2 || strchr("01", *c))) {
            *(wall ? &floor : &wall) = *c;
        }
    }
    bool digits = !known && tm_is_one_of(wall, "01") && strchr("01", floor);
    const tm_symbol two[] = {digits ? '1' : wall, digits ? '0' : floor};
    if (!two[0] || !two[1] || (tm_has_role(reader, wall) && tm_has_role(reader, floor))) {
        return true;
    }
    int verdict = known ? completes(reader, wall, floor) : weigh(reader, two[0], two[1], digits);
    // In doubt, the likelier wall lines the border, or else is not in the first corner.
    bool cornered = tm_border_share(reader, two[0]) <= 75 && *reader->grid->cells == two[0];
    bool turned = verdict ? verdict < 0 : cornered || tm_border_share(reader, two[1]) > 75;
    bool is_trail = !verdict && tm_has_role(reader, two[1]);
    if (!verdict && !is_trail) {
        tm_offer_roles(reader, with_wall(reader->stated, two[turned], two[!turned]));
        tm_offer_roles(reader, with_wall(reader->stated, two[!turned], two[turned]));
    }
    reader->roles = is_trail ? reader->roles : with_wall(reader->roles, two[turned], two[!turned]);
    return verdict || is_trail ||
           tm_fail(reader, NULL, "Either '%s' or '%s' could be the wall. Say which with %s.",
                   reader->alphabet.names[two[0]], reader->alphabet.names[two[1]],
                   digits ? "wall=0 or wall=1" : "legend.wall");
}
