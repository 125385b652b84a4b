// Gives each symbol its role. The legend and the file's own notes come first, then a convention
// that explains all the rest, and then what is usual for each symbol, if the maze's shape agrees.
#include "reader.h"

#include <treasure_maze/world.h>

enum { MAX_MARKS = 3 };
#define NAME_IT "Name it in legend.wall, legend.open, legend.start or legend.target."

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
    bool lacks_goal = tm_count_of(reader, TM_START_LETTERS) > 0 && tm_count_of(reader, "GEBF") == 0;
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
    give_first(reader, numbers ? "" : "F", TM_ROLE_OPEN, INT32_MAX);
    if (numbers && count['2'] <= (reader->given->has_start ? TM_FEW : 1)) {
        give_first(reader, "3", TM_ROLE_TARGET, goals);
        give_first(reader, count['3'] > 0 || reader->given->has_target ? "2" : "", TM_ROLE_START,
                   TM_FEW);
    }
}

// Lists the rarest symbols that have no role and could mark an end, in reading order.
static int find_marks(const tm_reader *reader, tm_symbol marks[MAX_MARKS]) {
    int count = 0;
    for (int32_t times = 1; times <= 2; times++) {
        tm_role_map rare = {{TM_ROLE_WALL}};
        for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
            bool terrain = reader->format == TM_MATRIX && tm_is_one_of(*symbol, "01 ");
            rare.of[*symbol] = reader->census.of[*symbol] == times && !terrain
                                   ? reader->roles.of[*symbol]
                                   : TM_ROLE_WALL;
        }
        for (tm_cell at = {0, -1};
             count < MAX_MARKS && tm_next_cell(reader, &rare, TM_NO_ROLE, &at); count++) {
            marks[count] = tm_grid_row(reader->grid, at.row)[at.col];
            rare.of[marks[count]] = TM_ROLE_WALL;
        }
    }
    return count;
}

// A symbol that appears once is an end if the caller puts one there, or the other end lacks a
// partner.
static void give_lone_marks(tm_reader *reader) {
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    for (int end = TM_START; end <= TM_TARGET; end++) {
        bool there = ends.known[end] && tm_grid_contains(reader->grid, ends.at[end]);
        tm_symbol under = there ? tm_grid_row(reader->grid, ends.at[end].row)[ends.at[end].col] : 0;
        if (reader->census.of[under] == 1 && !tm_is_one_of(under, "01") &&
            reader->roles.of[under] == TM_NO_ROLE) {
            reader->roles.of[under] = end == TM_START ? TM_ROLE_START : TM_ROLE_TARGET;
        }
    }
    tm_symbol marks[MAX_MARKS];
    if (find_marks(reader, marks) == 1) {
        bool has_goal = tm_is_kind(reader, tm_symbol_with(reader, TM_ROLE_TARGET), "GE");
        give_first(reader, tm_symbol_with(reader, TM_ROLE_START) ? "DTZ$*" : "", TM_ROLE_TARGET, 1);
        give_first(reader, has_goal ? "RIM@" : "", TM_ROLE_START, 1);
    }
}

// The symbols with either role take the other.
static tm_role_map swapped(tm_role_map roles, uint8_t one, uint8_t other) {
    for (uint8_t *role = roles.of; role < roles.of + TM_SYMBOL_COUNT; role++) {
        *role = *role == one || *role == other ? (uint8_t)(one + other - *role) : *role;
    }
    return roles;
}

static tm_role_map recast(tm_role_map roles, uint8_t from, uint8_t to) {
    for (uint8_t *role = roles.of; role < roles.of + TM_SYMBOL_COUNT; role++) {
        *role = *role == from ? to : *role;
    }
    return roles;
}

// Whether the symbols with no role are a trail from the start to the target, and little else.
static bool is_drawn_route(tm_reader *reader) {
    tm_role_map trail = recast(reader->roles, TM_ROLE_OPEN, TM_ROLE_WALL);
    int32_t cells = tm_count_role(reader, TM_NO_ROLE);
    tm_ends ends = tm_find_ends(reader, &trail);
    return cells > 2 && tm_symbol_with(reader, TM_ROLE_WALL) && ends.missing == 0 &&
           2 * tm_route_length(reader, &trail, ends.at) > cells;
}

// Offers each rare symbol for the first end that is missing. The other is the next question.
static void offer_marks(tm_reader *reader) {
    tm_symbol marks[MAX_MARKS];
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_TARGET);
    int count = ends.missing > 0 ? find_marks(reader, marks) : 0;
    for (int i = 0; i < count; i++) {
        tm_role_map ways[2] = {reader->roles};
        ways[0].of[marks[i]] = ends.known[TM_START] ? TM_ROLE_TARGET : TM_ROLE_START;
        ways[1] = swapped(ways[0], TM_ROLE_START, TM_ROLE_TARGET);
        // Entrance and exit, or begin and finish.
        bool turned = tm_is_kind(reader, goal, "EB") && tm_is_kind(reader, marks[i], "XF");
        tm_offer_roles(reader, &ways[turned]);
        if (count == 1 || goal) {
            tm_offer_roles(reader, &ways[!turned]);
        }
    }
}

// Each on its own merits, then all as floor or all as walls, and as this project's tiles.
static void offer_terrain(tm_reader *reader) {
    enum { LIKELY, OPEN, WALLS, TILES, WAYS };
    tm_role_map open = recast(reader->roles, TM_NO_ROLE, TM_ROLE_OPEN);
    tm_role_map ways[WAYS] = {open, open, recast(reader->roles, TM_NO_ROLE, TM_ROLE_WALL), open};
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        int32_t count = reader->census.of[*symbol];
        bool lines_border =
            reader->border.of[*symbol] * 2 > count || tm_is_kind(reader, *symbol, "XW");
        bool wall = tm_is_kind(reader, *symbol, "#%+-|=") || (count > 2 && lines_border);
        ways[LIKELY].of[*symbol] = ways[wall ? WALLS : OPEN].of[*symbol];
    }
    for (tm_tile tile = TM_MUD; tile <= TM_CHEST; tile++) {
        tm_symbol symbol = (tm_symbol)tm_tile_symbol(tile);
        bool unknown = reader->roles.of[symbol] == TM_NO_ROLE && reader->census.of[symbol] > 0;
        ways[TILES].of[symbol] = unknown ? (uint8_t)tile : open.of[symbol];
    }
    for (int way = LIKELY; way < WAYS; way++) {
        tm_offer_roles(reader, &ways[way]);
    }
}

static bool is_end(uint8_t role) {
    return role == TM_ROLE_START || role == TM_ROLE_TARGET;
}

// The last symbol of which a note may say something other than its role, or 0.
static tm_symbol find_disputed(const tm_reader *reader) {
    const tm_notes *notes = &reader->notes;
    bool ends_given = reader->given->has_start && reader->given->has_target;
    tm_symbol last = 0;
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        uint8_t role = reader->roles.of[*symbol];
        if (notes->hint_at[*symbol] && notes->hints.of[*symbol] != role &&
            !(is_end(role) && ends_given) &&
            (!last || notes->hint_at[*symbol] > notes->hint_at[last])) {
            last = *symbol;
        }
    }
    return last;
}

// Offers the roles as they are, and with the symbol's turned round. What a note says comes first.
static void offer_both_ways(tm_reader *reader, tm_symbol symbol) {
    const tm_role_map ways[] = {reader->roles,
                                is_end(reader->roles.of[symbol])
                                    ? swapped(reader->roles, TM_ROLE_START, TM_ROLE_TARGET)
                                    : swapped(reader->roles, TM_ROLE_WALL, TM_ROLE_OPEN)};
    bool turned =
        reader->notes.hint_at[symbol] && reader->notes.hints.of[symbol] == ways[1].of[symbol];
    tm_offer_roles(reader, &ways[turned]);
    tm_offer_roles(reader, &ways[!turned]);
}

// In Portuguese, Spanish and French, E is the way in and S the way out. Mazes are mostly drawn to
// be run from the top left, so doors that lie the other way round are in doubt.
static bool may_enter_at_e(const tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    tm_ends ends = tm_find_ends(reader, &reader->roles);
    tm_cell start = ends.at[TM_START];
    tm_cell target = ends.at[TM_TARGET];
    bool across = target.col == 0 && start.col == reader->grid->cols - 1;
    bool down = target.row == 0 && start.row == reader->grid->rows - 1;
    return reader->roles.of['S'] == TM_ROLE_START && reader->roles.of['E'] == TM_ROLE_TARGET &&
           !reader->given->has_start && !reader->given->has_target &&
           options->wall != TM_WALL_USUALLY_0 && ends.gap_count == 2 && (across || down) &&
           target.row <= start.row && target.col <= start.col;
}

static bool ask_about(tm_reader *reader, tm_symbol symbol) {
    return tm_fail(reader, tm_sheet_find(&reader->sheet, symbol).at,
                   "Nothing says what '%s' stands for. " NAME_IT, reader->alphabet.names[symbol]);
}

bool tm_assign_roles(tm_reader *reader) {
    bool stated = tm_symbol_with(reader, TM_ROLE_START) || tm_symbol_with(reader, TM_ROLE_TARGET);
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
            reader->roles = recast(reader->roles, TM_NO_ROLE, TM_ROLE_OPEN);
        }
    }
    if (reader->census.of['?'] > 2 && reader->roles.of['?'] == TM_NO_ROLE) {
        return tm_fail(reader, tm_sheet_find(&reader->sheet, '?').at,
                       "'?' is a cell hidden by fog, so this is only part of a maze.");
    }
    tm_symbol unknown = tm_symbol_with(reader, TM_NO_ROLE);
    if (unknown) {
        offer_marks(reader);
        offer_terrain(reader);
        return ask_about(reader, unknown);
    }
    tm_symbol disputed = find_disputed(reader);
    if (disputed) {
        offer_both_ways(reader, disputed);
        return tm_fail(reader, reader->notes.hint_at[disputed],
                       "This note may say what '%s' stands for, but is not understood. " NAME_IT,
                       reader->alphabet.names[disputed]);
    }
    if (!stated && may_enter_at_e(reader)) {
        offer_both_ways(reader, 'E');
        return tm_fail(reader, tm_sheet_find(&reader->sheet, 'E').at,
                       "'E' could be the end, or the entrance with 'S' for the way out. " NAME_IT);
    }
    return true;
}
