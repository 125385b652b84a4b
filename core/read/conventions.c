// The roles that symbols usually have: all together in some community's files, or one by one.
#include "reader.h"

typedef struct {
    const char *needs;                  // symbols without which the file is not of this kind
    const char *symbols[TM_ROLE_COUNT]; // for each role: walls, floor, goals, tiles and start
} convention;

#define TILES "~", "O", "$", "K", "D", "C"

static const convention conventions[] = {
    // This project's own: a game, in which A is the agent; a map; and a solution.
    {"P", {"#", ".A", "G", [TM_ROLE_START] = "P"}},
    {"PG.", {"#", ".A", "G", TILES, "P"}},
    {"SG.", {"#", ".", "G", TILES, "S"}},
    {"+G", {"#", ".x+", "G", TILES}},
    {"F", {"", "Ff", "Gg", [TM_ROLE_PIT] = "Hh", [TM_ROLE_START] = "Ss"}}, // FrozenLake
    // Dots that fill a maze with a G are its floor, though its walls are those of Pac-Man.
    {"PG", {"%", ".", "G", [TM_ROLE_START] = "P"}},
    // Pac-Man: the dots are food, and there are capsules and ghosts, which may be numbered.
    {"%P.", {"%", " oOG1234", ".", [TM_ROLE_START] = "P"}},
    {"@T.", {"@T", ".", "G", [TM_ROLE_START] = "S"}}, // a MovingAI map that has lost its header
};

// A solution begins at the one cell of its trail that has a single neighbour on it.
static bool start_at_tip(tm_reader *reader) {
    const tm_role_map trail = {{['+'] = TM_ROLE_OPEN}};
    int32_t tips = 0;
    for (tm_cell at = {0, -1}; tm_next_cell(reader, &trail, TM_ROLE_OPEN, &at);) {
        int neighbours = 0;
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            neighbours += tm_is_one_of(tm_symbol_at(reader, tm_cell_step(at, action)), "+G");
        }
        reader->trail_tip = neighbours == 1 && tips++ == 0 ? at : reader->trail_tip;
    }
    reader->options.start = tips == 1 ? &reader->trail_tip : NULL;
    return tips == 1;
}

// Others use O for their outer wall, or to draw a long route.
static bool has_false_pits(tm_reader *reader, const tm_role_map *roles) {
    const tm_role_map trail = {{['O'] = TM_ROLE_OPEN, ['S'] = TM_ROLE_OPEN, ['G'] = TM_ROLE_OPEN}};
    tm_ends ends = tm_find_ends(reader, roles);
    return reader->count['#'] ? tm_find_route(reader, &trail, ends.at) > 2 * TM_FEW
                              : tm_is_frame(reader, 'O');
}

// Takes the convention's roles if they explain every symbol.
static void follow(tm_reader *reader, const convention *kind) {
    const int32_t most[] = {[TM_ROLE_KEY] = 1, [TM_ROLE_CHEST] = TM_MAX_CHESTS, TM_FEW};
    tm_role_map roles = reader->roles;
    for (int role = 0; role < TM_ROLE_COUNT; role++) {
        bool taken = !kind->symbols[role] || (tm_is_end(role) && tm_count_role(reader, role));
        for (const tm_symbol *c = (const tm_symbol *)kind->symbols[role]; !taken && *c; c++) {
            bool few = !most[role] || reader->count[*c] <= most[role];
            roles.of[*c] = roles.of[*c] == TM_NO_ROLE && few ? role : roles.of[*c];
        }
    }
    bool guess = *kind->needs == 'S' && reader->count['O'] && !tm_has_role(reader, 'O');
    if (reader->format == TM_CHARACTERS && roles.of['.'] != TM_ROLE_WALL &&
        !kind->needs[strspn(kind->needs, (char *)reader->used)] &&
        !tm_symbol_with(reader, &roles, TM_NO_ROLE) && !(guess && has_false_pits(reader, &roles)) &&
        (*kind->needs != '+' || reader->options.start || start_at_tip(reader))) {
        reader->roles = roles;
    }
}

// The first of the kinds that the maze has takes the role, in either letter case, if it fills at
// most `most` cells. Only the floor is shared with a symbol that has the role already.
static void give(tm_reader *reader, const char *kinds, uint8_t role, int32_t most) {
    for (; *kinds && (role == TM_ROLE_OPEN || !tm_count_role(reader, role)); kinds++) {
        for (const tm_symbol *c = reader->used; *c; c++) {
            bool suits = reader->alphabet.kinds[*c] == *kinds && reader->count[*c] <= most;
            reader->roles.of[*c] = suits && !tm_has_role(reader, *c) ? role : reader->roles.of[*c];
        }
    }
}

static void give_one_by_one(tm_reader *reader, bool numbers) {
    const int32_t all = reader->grid->rows * reader->grid->cols;
    const int32_t *count = reader->count;
    give(reader, "SAP", TM_ROLE_START, TM_FEW);
    bool has_start = tm_count_role(reader, TM_ROLE_START);
    bool lone_x = has_start && tm_count_of(reader, "X") == 1 && !tm_count_of(reader, "GEBF");
    for (const tm_symbol *at = reader->used; *at && !numbers; at++) { // the commonest first
        const char kind[] = {reader->alphabet.kinds[*at], '\0'};
        give(reader, strpbrk(kind, lone_x ? "#%@THW" : "#%@THWX") ? kind : "", TM_ROLE_WALL, all);
    }
    // Beside spaces, and with no other wall, dots may be the wall.
    bool has_wall = tm_count_role(reader, TM_ROLE_WALL) || numbers;
    give(reader, has_wall || count[TM_BLANK] <= 2 ? " ." : " ", TM_ROLE_OPEN, numbers ? 0 : all);
    // A letter that fills much of the grid is no goal: B may be a block, E empty and G grass.
    bool has_floor = tm_count_role(reader, TM_ROLE_OPEN);
    int32_t goals = tm_max(has_floor ? all / 8 : 0, TM_FEW);
    give(reader, "GE", TM_ROLE_TARGET, 1);
    give(reader, has_wall ? "GEBX" : "GEB", TM_ROLE_TARGET, goals);
    give(reader, "F", TM_ROLE_TARGET, has_floor || numbers ? goals : 1);
    give(reader, "F", TM_ROLE_OPEN, numbers ? 0 : all);
    // These are ends only beside their usual partners.
    give(reader, "TZ$*", TM_ROLE_TARGET, has_start);
    give(reader, "RIM@", TM_ROLE_START, tm_count_of(reader, "GE") == 1);
    if (numbers && strspn((const char *)reader->used, "0123") > 1) {
        give(reader, "3", TM_ROLE_TARGET, count['2'] == 1 || reader->options.start ? goals : 0);
        give(reader, "2", TM_ROLE_START, count['3'] || reader->options.target ? 1 : 0);
    }
}

void tm_give_usual_roles(tm_reader *reader) {
    for (size_t i = 0; i < sizeof conventions / sizeof *conventions; i++) {
        follow(reader, &conventions[i]);
    }
    give_one_by_one(reader, reader->format == TM_MATRIX);
    // A symbol that appears once is an end if the caller puts one there.
    const tm_cell *given[] = {reader->options.start, reader->options.target};
    for (int end = TM_START; end <= TM_TARGET; end++) {
        tm_symbol mark = given[end] ? tm_symbol_at(reader, *given[end]) : 0;
        if (reader->count[mark] == 1 && !tm_has_role(reader, mark) && !strchr("01", mark)) {
            reader->roles.of[mark] = tm_end_roles[end];
        }
    }
}
