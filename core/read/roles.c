// Gives each symbol its role. The legend and the file's own notes come first, then a convention
// that explains all the rest, and then what is usual for each symbol, if the maze's shape agrees.
#include "reader.h"

#include <treasure_maze/world.h>

enum { MAX_MARKS = 3 };

// Gives the role to the symbols of a kind that have none, if they fill at most `most` cells.
static void give(tm_reader *reader, char kind, int role, int32_t most) {

    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        if (reader->alphabet.kinds[*symbol] == kind && reader->roles.of[*symbol] == TM_NO_ROLE &&
            reader->census.of[*symbol] <= most) {
            reader->roles.of[*symbol] = (uint8_t)role;
        }
    }
}

// The first of the kinds that the maze has takes the role, unless another has it already.
static void give_first(tm_reader *reader, const char *kinds, int role, int32_t most) {
    for (; *kinds && !tm_symbol_with(reader, role); kinds++) {
        give(reader, *kinds, role, most);
    }
}

static void give_usual_roles(tm_reader *reader) {
    const int32_t *count = reader->census.of;
    bool numbers = reader->format == TM_MATRIX;
    bool lacks_goal = tm_count_kinds(&reader->alphabet, &reader->census, TM_START_LETTERS) > 0 &&
                      tm_count_kinds(&reader->alphabet, &reader->census, "GEBF") == 0;
    for (const tm_symbol *symbol = reader->used; *symbol && !numbers; symbol++) {
        bool lone_x = tm_is_kind(reader, *symbol, "X") && count[*symbol] == 1 && lacks_goal;
        if (tm_is_kind(reader, *symbol, "#%@THWX") && reader->roles.of[*symbol] == TM_NO_ROLE &&
            !tm_symbol_with(reader, TM_ROLE_WALL) && !lone_x) {
            reader->roles.of[*symbol] = TM_ROLE_WALL;
            give(reader, reader->alphabet.kinds[*symbol], TM_ROLE_WALL,
                 tm_is_letter(*symbol) ? INT32_MAX : 0); // either case
        }
    }
    if (!numbers) {
        give(reader, ' ', TM_ROLE_OPEN, INT32_MAX);
        give(reader, '.', TM_ROLE_OPEN, INT32_MAX);
    }
    // A letter that fills much of the grid is no goal: B may be a block, E empty and G grass.
    int32_t goals = (int32_t)tm_grid_size(reader->grid) / 8;
    goals = tm_symbol_with(reader, TM_ROLE_OPEN) && goals > TM_FEW ? goals : TM_FEW;
    give_first(reader, TM_START_LETTERS, TM_ROLE_START, TM_FEW);
    give_first(reader, tm_symbol_with(reader, TM_ROLE_WALL) || numbers ? "GEBX" : "GEB",
               TM_ROLE_TARGET, goals);
    give_first(reader, "F", TM_ROLE_TARGET,
               tm_symbol_with(reader, TM_ROLE_OPEN) || numbers ? goals : 1);
    if (!numbers && !tm_symbol_with(reader, TM_ROLE_OPEN)) {
        give(reader, 'F', TM_ROLE_OPEN, INT32_MAX);
    }
    if (numbers && count['2'] <= (reader->given->has_start ? TM_FEW : 1)) {
        give_first(reader, "3", TM_ROLE_TARGET, goals);
        give_first(reader, count['3'] > 0 || reader->given->has_target ? "2" : "", TM_ROLE_START,
                   TM_FEW);
    }
}

// Lists the rarest symbols that have no role and could mark an end, in reading order.
static int find_marks(const tm_reader *reader, tm_symbol marks[MAX_MARKS]) {
    const tm_grid *grid = reader->grid;
    int count = 0;
    for (int32_t times = 1; times <= 2; times++) {
        int first = count;
        for (const tm_symbol *symbol = reader->used; *symbol && count < MAX_MARKS; symbol++) {
            bool terrain = reader->format == TM_MATRIX && tm_is_one_of(*symbol, "01 ");
            if (reader->roles.of[*symbol] != TM_NO_ROLE || reader->census.of[*symbol] != times ||
                terrain) {
                continue;
            }
            const uint8_t *at = memchr(grid->cells, *symbol, tm_grid_size(grid));
            int place = count++;
            for (; place > first &&
                   !memchr(grid->cells, marks[place - 1], (size_t)(at - grid->cells));
                 place--) {
                marks[place] = marks[place - 1];
            }
            marks[place] = *symbol;
        }
    }
    return count;
}

// A symbol that appears once is an end if the caller puts one there, or the other end lacks a
// partner.
static void give_lone_marks(tm_reader *reader) {
    const tm_grid *grid = reader->grid;
    static const tm_role ends[] = {TM_ROLE_START, TM_ROLE_TARGET};
    for (int i = 0; i < 2; i++) {
        tm_cell end;
        if (tm_find_end(reader, ends[i], &end) && tm_grid_contains(grid, end)) {
            tm_symbol under = grid->cells[tm_grid_index(grid, end)];
            bool lone = reader->census.of[under] == 1 && !tm_is_one_of(under, "01");
            reader->roles.of[under] =
                lone && reader->roles.of[under] == TM_NO_ROLE ? ends[i] : reader->roles.of[under];
        }
    }
    tm_symbol marks[MAX_MARKS];
    tm_symbol start = tm_symbol_with(reader, TM_ROLE_START);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_TARGET);
    if (find_marks(reader, marks) != 1 || reader->census.of[marks[0]] != 1) {
        return;
    }
    if (start && !goal && tm_is_kind(reader, marks[0], "DTZ$*")) {
        reader->roles.of[marks[0]] = TM_ROLE_TARGET;
    } else if (tm_is_kind(reader, goal, "GE") && !start && tm_is_kind(reader, marks[0], "RIM@")) {
        reader->roles.of[marks[0]] = TM_ROLE_START;
    }
}

static tm_role_map with_the_rest_as(const tm_reader *reader, uint8_t role) {
    tm_role_map roles = reader->roles;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        roles.of[*symbol] = roles.of[*symbol] == TM_NO_ROLE ? role : roles.of[*symbol];
    }
    return roles;
}

// Whether the symbols with no role are a trail from the start to the target, and little else.
static bool is_drawn_route(tm_reader *reader) {
    tm_role_map trail = reader->roles;
    int32_t cells = 0;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        cells += trail.of[*symbol] == TM_NO_ROLE ? reader->census.of[*symbol] : 0;
        trail.of[*symbol] = trail.of[*symbol] == TM_ROLE_OPEN ? TM_ROLE_WALL : trail.of[*symbol];
    }
    tm_cell start;
    tm_cell target;
    return cells > 2 && tm_symbol_with(reader, TM_ROLE_WALL) &&
           tm_find_end(reader, TM_ROLE_START, &start) &&
           tm_find_end(reader, TM_ROLE_TARGET, &target) &&
           2 * tm_route_length(reader, &trail, start, target) > cells;
}

// Offers the two as the ends, and then the other way round. Either may be 0.
static void offer_ends(tm_reader *reader, tm_symbol start, tm_symbol target) {
    for (int turn = 0; turn < 2; turn++) {
        tm_role_map roles = reader->roles;
        roles.of[turn ? target : start] = TM_ROLE_START;
        roles.of[turn ? start : target] = TM_ROLE_TARGET;
        tm_offer_roles(reader, &roles);
    }
}

// The ways in which rare symbols could mark the ends that are still missing.
static void offer_marks(tm_reader *reader) {
    tm_symbol marks[MAX_MARKS];
    int count = find_marks(reader, marks);
    tm_symbol start = tm_symbol_with(reader, TM_ROLE_START);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_TARGET);
    bool needs_start = !start && !reader->given->has_start;
    bool needs_goal = !goal && !reader->given->has_target;
    for (int i = 0; i < count; i++) {
        if (needs_start && needs_goal && count > 1) {
            for (int other = i + 1; other < count; other++) {
                offer_ends(reader, marks[i], marks[other]);
            }
        } else if (needs_start && tm_is_kind(reader, goal, "EB") &&
                   tm_is_kind(reader, marks[i], "XF")) {
            offer_ends(reader, goal, marks[i]); // entrance and exit, or begin and finish
        } else if (needs_start) {
            offer_ends(reader, marks[i], goal);
        } else if (needs_goal) {
            offer_ends(reader, start, marks[i]);
        }
    }
}

// Each on its own merits, then all as floor or all as walls, and as this project's tiles.
static void offer_terrain(tm_reader *reader) {
    tm_role_map likely = reader->roles;
    tm_role_map open = with_the_rest_as(reader, TM_ROLE_OPEN);
    tm_role_map walls = with_the_rest_as(reader, TM_ROLE_WALL);
    tm_role_map tiles = open;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        int32_t count = reader->census.of[*symbol];
        bool lines_border =
            reader->border.of[*symbol] * 2 > count || tm_is_kind(reader, *symbol, "XW");
        bool wall = tm_is_kind(reader, *symbol, "#%+-|=") || (count > 2 && lines_border);
        likely.of[*symbol] = wall ? walls.of[*symbol] : open.of[*symbol];
    }
    for (tm_tile tile = TM_MUD; tile <= TM_CHEST; tile++) {
        tm_symbol symbol = (tm_symbol)tm_tile_symbol(tile);
        tiles.of[symbol] = open.of[symbol] == walls.of[symbol] ? open.of[symbol] : (uint8_t)tile;
    }
    tm_offer_roles(reader, &likely);
    const tm_role_map *others[] = {&open, &walls, &tiles};
    for (int i = 0; i < 3; i++) {
        if (memcmp(others[i], &likely, sizeof likely) != 0 &&
            (i == 0 || memcmp(others[i], &open, sizeof open) != 0)) {
            tm_offer_roles(reader, others[i]);
        }
    }
}

static bool ask_about(tm_reader *reader, tm_symbol symbol) {
    return tm_ask(reader, tm_sheet_find(&reader->sheet, symbol).at,
                  "Nothing says what '%s' stands for. Name it in legend.wall, legend.open, "
                  "legend.start or legend.target.",
                  reader->alphabet.names[symbol]);
}

static bool ask_about_the_rest(tm_reader *reader, tm_symbol symbol) {
    if (reader->census.of['?'] > 2 && reader->roles.of['?'] == TM_NO_ROLE) {
        return tm_invalid(reader, tm_sheet_find(&reader->sheet, '?').at,
                          "'?' is a cell hidden by fog, so this is only part of a maze.");
    }
    offer_marks(reader);
    offer_terrain(reader);
    return ask_about(reader, symbol);
}

// The note could bear out the role that its symbol usually has, or turn it round.
static bool ask_about_definition(tm_reader *reader) {
    uint8_t role = reader->roles.of[reader->notes.defined];
    bool is_end = role == TM_ROLE_START || role == TM_ROLE_TARGET;
    if (is_end && reader->given->has_start && reader->given->has_target) {
        return true;
    }
    tm_role_map turned = reader->roles;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        uint8_t *other = &turned.of[*symbol];
        if (is_end ? *other == TM_ROLE_START || *other == TM_ROLE_TARGET : *other <= TM_ROLE_OPEN) {
            *other = (uint8_t)((is_end ? TM_ROLE_START + TM_ROLE_TARGET : TM_ROLE_OPEN) - *other);
        }
    }
    tm_offer_roles(reader, &reader->roles);
    tm_offer_roles(reader, &turned);
    return tm_ask(reader, reader->notes.definition,
                  "This note says what '%s' stands for, in words that are not understood. Name it "
                  "in legend.wall, legend.open, legend.start or legend.target.",
                  reader->alphabet.names[reader->notes.defined]);
}

bool tm_assign_roles(tm_reader *reader) {
    if (!tm_follow_convention(reader)) {
        give_usual_roles(reader);
        give_lone_marks(reader);
        if (!tm_choose_wall(reader)) { // a stray symbol is worth more to the caller than the wall
            const tm_symbol *stray = reader->used;
            while (*stray && (reader->roles.of[*stray] != TM_NO_ROLE ||
                              tm_is_one_of(*stray, "01") || reader->census.of[*stray] > TM_FEW)) {
                stray++;
            }
            return *stray && ask_about(reader, *stray);
        }
        if (is_drawn_route(reader)) {
            reader->roles = with_the_rest_as(reader, TM_ROLE_OPEN);
        }
    }
    tm_symbol unknown = tm_symbol_with(reader, TM_NO_ROLE);
    if (unknown) {
        return ask_about_the_rest(reader, unknown);
    }
    return !reader->notes.definition || ask_about_definition(reader);
}
