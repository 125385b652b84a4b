// Turns the caller's legend into roles, and roles into a legend that the caller can send.
#include "reader.h"

#include <stdio.h>

static bool state_role(tm_reader *reader, tm_span text, tm_role role) {
    tm_symbol symbol = tm_symbol_of(&reader->alphabet, text);
    uint8_t before = reader->roles.of[symbol];
    if (symbol == TM_UNREADABLE) {
        return tm_invalid(reader, NULL,
                          "legend.%s must be symbols with commas between, such as #,X,space.",
                          tm_role_names[role]);
    }
    reader->roles.of[symbol] = (uint8_t)role;
    return before == TM_NO_ROLE || before == role ||
           tm_invalid(reader, NULL, "'%s' is given as both %s and %s. A symbol has one role.",
                      reader->alphabet.names[symbol], tm_role_names[before], tm_role_names[role]);
}

bool tm_read_legend(tm_reader *reader) {
    const tm_read_options *options = &reader->given->options;
    for (tm_role role = 0; role < TM_ROLE_COUNT; role++) {
        const char *list = options->legend[role];
        tm_span symbol;
        for (tm_span rest = {list, list + strlen(list)}; tm_take_cell(&rest, ',', &symbol);) {
            if (!state_role(reader, symbol, role)) {
                return false;
            }
        }
    }
    if (options->wall == TM_WALL_IS_0 || options->wall == TM_WALL_IS_1) {
        for (int digit = '0'; digit <= '1'; digit++) {
            bool is_wall = (digit == '1') == (options->wall == TM_WALL_IS_1);
            uint8_t *role = &reader->roles.of[digit];
            *role = *role == TM_NO_ROLE ? (uint8_t)(is_wall ? TM_ROLE_WALL : TM_ROLE_OPEN) : *role;
        }
    }
    return true;
}

static void append(char *text, size_t size, const char *separator, const char *more) {
    size_t used = strlen(text);
    if (used + strlen(separator) + strlen(more) < size) {
        (void)sprintf(text + used, "%s%s", used > 0 ? separator : "", more);
    }
}

// The label tells only what is new. The legend tells all, since one role can decide another.
void tm_offer_roles(tm_reader *reader, const tm_role_map *roles) {
    static const tm_role order[] = {TM_ROLE_WALL, TM_ROLE_OPEN, TM_ROLE_START, TM_ROLE_TARGET,
                                    TM_ROLE_MUD,  TM_ROLE_PIT,  TM_ROLE_COIN,  TM_ROLE_KEY,
                                    TM_ROLE_DOOR, TM_ROLE_CHEST};
    char legend[TM_ROLE_COUNT][TM_LEGEND_SIZE] = {""};
    char label[TM_LEGEND_SIZE] = "";
    for (const tm_role *role = order; role < order + TM_ROLE_COUNT; role++) {
        char news[TM_LEGEND_SIZE] = "";
        for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
            if (roles->of[*symbol] == *role) {
                append(legend[*role], TM_LEGEND_SIZE, ",", reader->alphabet.names[*symbol]);
            }
            if (roles->of[*symbol] == *role && reader->roles.of[*symbol] != *role) {
                append(news, sizeof news, " ", reader->alphabet.names[*symbol]);
            }
        }
        if (news[0]) {
            append(news, sizeof news, " for ", tm_role_names[*role]);
            append(label, sizeof label, ", ", news);
        }
    }
    tm_choice *answer = tm_offer(reader, "%s", label[0] ? label : "the symbols as usual");
    memcpy(answer->options.legend, legend, sizeof legend);
}
