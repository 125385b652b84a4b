// Sets of symbols that some community uses, with their roles.
#include "reader.h"

typedef struct {
    tm_format format;
    const char *needs;                      // symbols without which the file is not of this kind
    const char *symbols[TM_ROLE_TRAIL + 1]; // for each role
} convention;

#define TILES                                                                                      \
    [TM_ROLE_MUD] = "~", [TM_ROLE_PIT] = "O", [TM_ROLE_COIN] = "$", [TM_ROLE_KEY] = "K",           \
    [TM_ROLE_DOOR] = "D", [TM_ROLE_CHEST] = "C"

// The first three lists are for walls, floor and goals.
static const convention conventions[] = {
    {TM_MOVINGAI, "", {"@OTW", ".GS"}},
    // This project's own: a game, in which A is the agent; a map; and a solution.
    {TM_CHARACTERS, "P", {"#", ".A", "G", [TM_ROLE_START] = "P"}},
    {TM_CHARACTERS, "PG.", {"#", ".A", "G", TILES, [TM_ROLE_START] = "P"}},
    {TM_CHARACTERS, "SG.", {"#", ".", "G", TILES, [TM_ROLE_START] = "S"}},
    {TM_CHARACTERS, "+G", {"#", ".x", "G", TILES, [TM_ROLE_TRAIL] = "+"}},
    // FrozenLake.
    {TM_CHARACTERS, "F", {"", "Ff", "Gg", [TM_ROLE_PIT] = "Hh", [TM_ROLE_START] = "Ss"}},
    // Dots that fill a maze with a G are its floor, though its walls are those of Pac-Man.
    {TM_CHARACTERS, "PG", {"%", ".", "G", [TM_ROLE_START] = "P"}},
    // Pac-Man: the dots are food, and there are capsules and ghosts, which may be numbered.
    {TM_CHARACTERS, "%P.", {"%", " oOG1234", ".", [TM_ROLE_START] = "P"}},
    // A MovingAI map that has lost its header.
    {TM_CHARACTERS, "@T.", {"@T", ".", "G", [TM_ROLE_START] = "S"}},
};

// Others use O for their walls, or to draw a route. Pits in a straight line are a cliff.
static bool are_pits(tm_reader *reader, const tm_role_map *roles) {
    tm_role_map trail = {{['O'] = TM_ROLE_OPEN, ['S'] = TM_ROLE_OPEN, ['G'] = TM_ROLE_OPEN}};
    tm_ends ends = tm_find_ends(reader, roles);
    bool bends =
        ends.missing == 0 && ends.at[0].row != ends.at[1].row && ends.at[0].col != ends.at[1].col;
    return reader->census.of['#'] > 0
               ? !bends || tm_route_length(reader, &trail, ends.at) <= 2 * TM_FEW
               : !tm_is_frame(reader, 'O');
}

static bool follow(tm_reader *reader, const convention *kind) {
    tm_role_map roles = reader->roles;
    bool fits = kind->format == reader->format;
    for (const char *need = kind->needs; *need; need++) {
        fits &= reader->census.of[(tm_symbol)*need] > 0;
    }
    for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
        for (int role = 0; role <= TM_ROLE_TRAIL && roles.of[*symbol] == TM_NO_ROLE; role++) {
            bool taken =
                (role == TM_ROLE_START || role == TM_ROLE_TARGET) && tm_symbol_with(reader, role);
            if (kind->symbols[role] && tm_is_one_of(*symbol, kind->symbols[role]) && !taken) {
                roles.of[*symbol] = (uint8_t)role;
            }
        }
        int32_t count = reader->census.of[*symbol];
        fits &= roles.of[*symbol] != TM_NO_ROLE &&
                !(roles.of[*symbol] == TM_ROLE_KEY && count > 1) &&
                !(roles.of[*symbol] == TM_ROLE_START && count > TM_FEW) &&
                !(roles.of[*symbol] == TM_ROLE_CHEST && count > TM_MAX_CHESTS);
    }
    bool guesses_pits =
        *kind->needs == 'S' && roles.of['O'] == TM_ROLE_PIT && reader->roles.of['O'] != TM_ROLE_PIT;
    // A header vouches for a MovingAI map, whatever else is in it.
    fits = (fits && (!guesses_pits || are_pits(reader, &roles))) || reader->format == TM_MOVINGAI;
    reader->roles = fits ? roles : reader->roles;
    return fits;
}

bool tm_follow_convention(tm_reader *reader) {
    bool explained = false;
    for (size_t i = 0; !explained && i < sizeof conventions / sizeof *conventions; i++) {
        explained = follow(reader, &conventions[i]);
    }
    return explained;
}
