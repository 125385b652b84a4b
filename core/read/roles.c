// Gives each symbol its role. The legend and the file's own notes come first, then a convention
// that explains all the rest, and then what is usual for each symbol, if the maze's shape agrees.
#include "reader.h"

// Whether the symbols with no role are a trail from the start to the target, and little else.
static bool is_drawn_route(tm_reader *reader) {
    tm_role_map trail = tm_recast(reader->roles, TM_ROLE_OPEN, TM_ROLE_WALL);
    tm_ends ends = tm_find_ends(reader, &trail);
    return reader->count[tm_symbol_with(reader, &trail, TM_NO_ROLE)] > 2 &&
           tm_count_role(reader, TM_ROLE_WALL) && ends.missing == 0 &&
           2 * tm_find_route(reader, &trail, ends.at) > tm_count_role(reader, TM_NO_ROLE);
}

// Offers ways to share the two ends among their present symbols and the rarest that have no role.
static void offer_ends(tm_reader *reader) {
    static const int pairs[][2] = {{0, 1}, {1, 0}, {0, 2}, {2, 1}, {2, 0}, {1, 2}};
    tm_symbol marks[3] = {tm_symbol_with(reader, &reader->roles, TM_ROLE_START),
                          tm_symbol_with(reader, &reader->roles, TM_ROLE_TARGET)};
    for (const tm_symbol *c = memchr(reader->used, 0, sizeof reader->used); c-- > reader->used;) {
        tm_symbol *vacant = memchr(marks, 0, sizeof marks);
        if (vacant && !tm_has_role(reader, *c) && reader->count[*c] <= TM_FEW) {
            *vacant = *c;
        }
    }
    // Where no symbol is usual for the start, the one that comes first is the likelier.
    const char *first = tm_sheet_find(&reader->sheet, marks[0]).at;
    bool turned = !tm_has_role(reader, *marks) && marks[1] &&
                  first > tm_sheet_find(&reader->sheet, marks[1]).at;
    for (int i = 0; i < (marks[2] ? 6 : 2) && (marks[0] || marks[1]); i++) {
        tm_role_map roles = reader->stated;
        roles.of[marks[pairs[i ^ turned][0]]] = TM_ROLE_START;
        roles.of[marks[pairs[i ^ turned][1]]] = TM_ROLE_TARGET;
        tm_offer_roles(reader, roles);
    }
}

// Offers the symbols with no role: each on its merits, all as floor, and the common ones as walls.
static void offer_terrain(tm_reader *reader) {
    for (int way = 0; way < 3; way++) {
        tm_role_map roles = tm_recast(reader->roles, TM_NO_ROLE, TM_ROLE_OPEN);
        for (const tm_symbol *c = reader->used; *c && way != 1; c++) {
            bool solid = way == 2 || reader->border[*c] * 2 > reader->count[*c];
            bool is_wall = (solid && reader->count[*c] > 2) || tm_is_kind(reader, *c, "#%+-|=_X1");
            roles.of[*c] = is_wall && !tm_has_role(reader, *c) ? TM_ROLE_WALL : roles.of[*c];
        }
        tm_offer_roles(reader, roles);
    }
}

static bool ask(tm_reader *reader, tm_symbol symbol, const char *note, const char *doubt) {
    return tm_fail(reader, note ? note : tm_sheet_find(&reader->sheet, symbol).at,
                   "%s what '%s' stands for. Name it in legend.wall, legend.start or the like.",
                   doubt, reader->alphabet.names[symbol]);
}

// A note that is too loose to be obeyed must at least agree with the roles.
static bool check_hint(tm_reader *reader, tm_symbol symbol) {
    const tm_notes *notes = &reader->notes;
    uint8_t role = reader->roles.of[symbol];
    bool overruled = tm_is_end(role) && reader->options.start && reader->options.target;
    if (!notes->hint_at[symbol] || notes->hints.of[symbol] == role || overruled) {
        return true;
    }
    uint8_t other = tm_is_end(role) ? tm_end_roles[role == TM_ROLE_START] : role == TM_ROLE_WALL;
    tm_role_map turned = tm_recast(reader->roles, other, role);
    turned.of[symbol] = other;
    tm_offer_roles(reader, notes->hints.of[symbol] == other ? turned : reader->roles);
    tm_offer_roles(reader, notes->hints.of[symbol] == other ? reader->roles : turned);
    return ask(reader, symbol, notes->hint_at[symbol], "This note is not understood, but may say");
}

// In Portuguese, Spanish and French, E is the way in and S the way out. Mazes are mostly drawn to
// be run from the top left, so doors that lie the other way round are in doubt.
static bool may_enter_at_e(const tm_reader *reader, const tm_ends *ends) {
    int32_t down = ends->at[TM_START].row - ends->at[TM_TARGET].row;
    int32_t across = ends->at[TM_START].col - ends->at[TM_TARGET].col;
    return reader->roles.of['S'] == TM_ROLE_START && reader->roles.of['E'] == TM_ROLE_TARGET &&
           tm_min(down, across) >= 0 && ends->gap_count == 2;
}

bool tm_assign_roles(tm_reader *reader) {
    bool stated = tm_count_role(reader, TM_ROLE_START) || tm_count_role(reader, TM_ROLE_TARGET);
    if (reader->count['?'] > 2 && !tm_has_role(reader, '?')) {
        return tm_unexpected(reader, tm_sheet_find(&reader->sheet, '?'), "is hidden by fog.");
    }
    tm_give_usual_roles(reader);
    bool has_wall = tm_choose_wall(reader);
    if (tm_symbol_with(reader, &reader->roles, TM_NO_ROLE) && is_drawn_route(reader)) {
        reader->roles = tm_recast(reader->roles, TM_NO_ROLE, TM_ROLE_OPEN);
    }
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    tm_symbol unknown = tm_symbol_with(reader, &reader->roles, TM_NO_ROLE);
    if (!has_wall) { // a stray value tells the caller more than the wall does
        return unknown && reader->format == TM_MATRIX && ask(reader, unknown, NULL, "Nothing says");
    }
    if (unknown) {
        (ends.missing > 0 && !stated ? offer_ends : offer_terrain)(reader); // the likelier first
        (ends.missing > 0 || stated ? offer_terrain : offer_ends)(reader);
        return ask(reader, unknown, NULL, "Nothing says");
    }
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        if (!check_hint(reader, *symbol)) {
            return false;
        }
    }
    stated |= reader->options.start || reader->options.wall == TM_WALL_USUALLY_0;
    if (!stated && !reader->options.target && may_enter_at_e(reader, &ends)) {
        offer_ends(reader);
        return ask(reader, 'E', NULL, "It could be the entrance: nothing says");
    }
    return true;
}
