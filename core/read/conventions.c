// Settles what each symbol means, from all the symbols that the file uses.
#include "reader.h"

// A file has one symbol for its start and one for its goals: the first in the list that it uses.
typedef struct {
    tm_format format;
    const char *needs; // symbols without which the file is not of this kind
    const char *walls;
    const char *one_wall_of; // of these, only the commonest is a wall
    const char *floors;
    const char *starts;
    const char *goals;
} convention;

#define STARTS "SAP"
#define GOALS "GEBXF"

// The first that explains every symbol is taken.
static const convention conventions[] = {
    {TM_MOVINGAI, "", "@OTW", "", ".GS", "", ""},
    {TM_THIN_WALLS, "", "+O-|", "", " .", STARTS, GOALS},
    // Which digit is the wall is settled afterwards.
    {TM_MATRIX, "", "0", "", "1", "2" STARTS, "3" GOALS},
    // The server's own picture of a game, in which A is the agent.
    {TM_CHARACTERS, "P", "#", "", ".A", "P", "G"},
    // Dots that fill a maze with a G are its floor, though its walls are those of Pac-Man.
    {TM_CHARACTERS, "PG", "%", "", ".", "P", "G"},
    // Pac-Man: the dots are food, and there are capsules and ghosts, which may be numbered.
    {TM_CHARACTERS, "%P", "%", "", " OG1234", "P", ".G"},
    // A MovingAI map that has lost its header.
    {TM_CHARACTERS, "@T", "@T", "", ".", STARTS, GOALS},
    // Most others, FrozenLake and Mazebot among them.
    {TM_CHARACTERS, "", "", "#%@" TM_BLOCKS "THWX", " .F", STARTS, GOALS},
};

typedef struct {
    const convention *convention;
    uint8_t roles[TM_SYMBOL_COUNT];
    int32_t unexplained; // cells whose symbol has no role
} casting;

static void cast_all(casting *cast, const char *symbols, uint8_t role) {
    for (; *symbols; symbols++) {
        cast->roles[(tm_symbol)*symbols] = role;
    }
}

static void cast_commonest(casting *cast, const char *symbols, const tm_census *census) {
    tm_symbol commonest = 0;
    for (; *symbols; symbols++) {
        if (census->of[(tm_symbol)*symbols] > census->of[commonest]) {
            commonest = (tm_symbol)*symbols;
        }
    }
    cast->roles[commonest] = TM_ROLE_WALL;
}

// A floor symbol can serve as an end if it is alone, or if another is left to be the floor.
static bool is_spare(const casting *cast, tm_symbol symbol, const tm_census *census) {
    int32_t count = census->of[symbol];
    if (cast->roles[symbol] == TM_ROLE_FLOOR) {
        return count == 1 || tm_census_total(census, cast->convention->floors) > count;
    }
    return cast->roles[symbol] == TM_NO_ROLE;
}

static void cast_end(casting *cast, const char *symbols, uint8_t role, const tm_census *census) {
    for (; *symbols; symbols++) {
        tm_symbol symbol = (tm_symbol)*symbols;
        if (census->of[symbol] > 0 && is_spare(cast, symbol, census)) {
            cast->roles[symbol] = role;
            return;
        }
    }
}

static casting cast_roles(const convention *by, const tm_census *census) {
    casting cast = {.convention = by};
    memset(cast.roles, TM_NO_ROLE, sizeof cast.roles);
    cast_all(&cast, by->floors, TM_ROLE_FLOOR);
    cast_all(&cast, by->walls, TM_ROLE_WALL);
    cast_commonest(&cast, by->one_wall_of, census);
    cast_end(&cast, by->starts, TM_ROLE_START, census);
    cast_end(&cast, by->goals, TM_ROLE_GOAL, census);
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        cast.unexplained += cast.roles[symbol] == TM_NO_ROLE ? census->of[symbol] : 0;
    }
    return cast;
}

static bool applies(const convention *candidate, tm_format format, const tm_census *census) {
    for (const char *need = candidate->needs; *need; need++) {
        if (census->of[(tm_symbol)*need] == 0) {
            return false;
        }
    }
    return candidate->format == format;
}

// The first convention that explains the most cells.
static casting best_casting(tm_format format, const tm_census *census) {
    casting best = {.unexplained = INT32_MAX};
    for (size_t i = 0; i < sizeof conventions / sizeof *conventions; i++) {
        if (applies(&conventions[i], format, census)) {
            casting cast = cast_roles(&conventions[i], census);
            best = cast.unexplained < best.unexplained ? cast : best;
        }
    }
    return best;
}

bool tm_could_be_one_maze(const tm_census *census) {
    return best_casting(tm_format_of(census), census).unexplained == 0;
}

tm_format tm_format_of(const tm_census *census) {
    if (tm_census_total(census, "|-") > 0 && tm_census_total(census, "+O") >= 4) {
        return TM_THIN_WALLS;
    }
    bool digits_and_ends =
        tm_census_total(census, "01") > 0 && tm_census_total(census, ".#%@" TM_BLOCKS "FTHWX") == 0;
    return digits_and_ends || tm_census_is_numeric(census) ? TM_MATRIX : TM_CHARACTERS;
}

tm_symbol tm_symbol_with(const tm_reader *reader, uint8_t role) {
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        if (reader->roles[symbol] == role && reader->census.of[symbol] > 0) {
            return (tm_symbol)symbol;
        }
    }
    return 0;
}

// Some files have E for the entrance and X for the exit, but E is as often the end.
static bool check_goal_is_no_start(tm_reader *reader) {
    tm_symbol stray = tm_symbol_with(reader, TM_NO_ROLE);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_GOAL);
    if (!tm_is_one_of(stray, GOALS) || !goal || tm_symbol_with(reader, TM_ROLE_START)) {
        return true;
    }
    return tm_invalid(reader, tm_sheet_find(&reader->sheet, stray, 1).at,
                      "'%c' and '%c' are both read as goals, and nothing marks the start. Write S "
                      "for the start, and one letter for goals.",
                      goal, stray);
}

static bool check_explained(tm_reader *reader) {
    static const char *const complaints[] = {
        [TM_MATRIX] = "has no meaning in a matrix. Cells are 0 and 1, with 2 for the start and 3 "
                      "for the goal.",
        [TM_CHARACTERS] = "does not go with the other symbols. Use one symbol for walls, one for "
                          "the start and one for goals, such as # S G, and . for floors.",
        [TM_MOVINGAI] = "is not MovingAI terrain, which is . G S for open cells and @ O T W for "
                        "walls.",
        [TM_THIN_WALLS] = "does not go with the other symbols. A thin-wall drawing has + or o, - "
                          "and |, with marks such as S and G.",
    };
    tm_symbol stray = tm_symbol_with(reader, TM_NO_ROLE);
    return !stray || tm_unexpected(reader, tm_sheet_find(&reader->sheet, stray, 1),
                                   complaints[reader->format]);
}

static bool check_ends(tm_reader *reader) {
    const tm_read_options *options = reader->options;
    const int32_t *count = reader->census.of;
    tm_symbol start = tm_symbol_with(reader, TM_ROLE_START);
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_GOAL);
    if (start && count[start] > 1 && !options->start) {
        return tm_unexpected(reader, tm_sheet_find(&reader->sheet, start, 2),
                             "marks a second start. Keep one, or choose with start=ROW,COL.");
    }
    if (goal || options->target) {
        return true;
    }
    if (start == '2') {
        return tm_ambiguous(reader, tm_sheet_find(&reader->sheet, '2', 1).at,
                            "With no 3 in the matrix, this 2 could be the start or the goal. Mark "
                            "the start 2 and the goal 3, or give target=ROW,COL.");
    }
    if (start && count['X'] == 1 && reader->roles['X'] == TM_ROLE_WALL) {
        return tm_ambiguous(reader, tm_sheet_find(&reader->sheet, 'X', 1).at,
                            "This X could be a wall or the goal. Write # for a wall or G for the "
                            "goal.");
    }
    return true;
}

// Some files have B for a block, E for empty or G for grass. Only Pac-Man has goals everywhere.
static bool check_goals_are_few(tm_reader *reader) {
    tm_symbol goal = tm_symbol_with(reader, TM_ROLE_GOAL);
    int32_t count = reader->census.of[goal];
    if (goal == '.' || count <= 4 || count * 8 <= reader->sheet.count * reader->sheet.cols) {
        return true;
    }
    return tm_ambiguous(reader, tm_sheet_find(&reader->sheet, goal, 1).at,
                        "This symbol marks a goal, but it is so common here that it could be a "
                        "wall or a floor. Write # for walls and . for floors.");
}

static bool choose_wall_digit(tm_reader *reader) {
    tm_wall_digit asked = reader->options->wall;
    bool digit_ends = tm_census_total(&reader->census, "23") > 0;
    if (asked == TM_WALL_IS_1 || (digit_ends && asked != TM_WALL_IS_0)) {
        reader->roles['0'] = TM_ROLE_FLOOR;
        reader->roles['1'] = TM_ROLE_WALL;
    }
    tm_append_symbol(reader->reading->wall, reader->roles['1'] == TM_ROLE_WALL ? '1' : '0');
    reader->wall_assumed = asked == TM_WALL_UNSTATED && !digit_ends;
    if (reader->wall_assumed && tm_census_total(&reader->census, STARTS GOALS) > 0) {
        return tm_ambiguous_wall(reader, "Letters mark the ends of this matrix");
    }
    return true;
}

static void name_walls(tm_reader *reader, const char *symbols) {
    for (; *symbols; symbols++) {
        tm_symbol symbol = (tm_symbol)*symbols;
        if (reader->roles[symbol] == TM_ROLE_WALL && reader->census.of[symbol] > 0) {
            bool post = reader->format == TM_THIN_WALLS && symbol == 'O';
            tm_append_symbol(reader->reading->wall, post ? 'o' : symbol);
        }
    }
}

bool tm_assign_roles(tm_reader *reader) {
    casting cast = best_casting(reader->format, &reader->census);
    memcpy(reader->roles, cast.roles, sizeof reader->roles);
    if (!check_goal_is_no_start(reader) || !check_explained(reader) ||
        !check_goals_are_few(reader) || !check_ends(reader)) {
        return false;
    }
    if (reader->format == TM_MATRIX) {
        return choose_wall_digit(reader);
    }
    name_walls(reader, cast.convention->walls);
    name_walls(reader, cast.convention->one_wall_of);
    return true;
}
