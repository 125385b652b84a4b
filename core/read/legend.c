// Turns the caller's legend into roles, and roles into a legend that the caller can send.
#include "reader.h"

static bool state_role(tm_reader *reader, tm_span text, tm_role role) {
    tm_symbol symbol = tm_symbol_of(&reader->alphabet, text);
    uint8_t before = reader->roles.of[symbol];
    if (symbol == TM_UNREADABLE) {
        return tm_fail(reader, NULL,
                       "legend.%s must be symbols with commas between, such as #,X,space.",
                       tm_role_names[role]);
    }
    reader->roles.of[symbol] = (uint8_t)role;
    return before == TM_NO_ROLE || before == role ||
           tm_fail(reader, NULL, "'%s' is given as both %s and %s. A symbol has one role.",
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
    for (int digit = '0'; digit <= '1' && options->wall >= TM_WALL_IS_0; digit++) {
        if (reader->roles.of[digit] == TM_NO_ROLE) {
            bool is_wall = (digit == '1') == (options->wall == TM_WALL_IS_1);
            reader->roles.of[digit] = is_wall ? TM_ROLE_WALL : TM_ROLE_OPEN;
        }
    }
    return true;
}

// The label tells only what is new. The legend tells all, since one role can decide another.
void tm_offer_roles(tm_reader *reader, const tm_role_map *roles) {
    char legend[TM_ROLE_COUNT][TM_LEGEND_SIZE] = {""};
    char label[TM_LEGEND_SIZE] = "";
    for (int i = 0; i < TM_ROLE_COUNT; i++) {
        int role = (TM_ROLE_START + i) % TM_ROLE_COUNT; // the start is named before the target
        char news[TM_LEGEND_SIZE] = "";
        for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
            if (roles->of[*symbol] == role) {
                tm_append(legend[role], TM_LEGEND_SIZE, ",", reader->alphabet.names[*symbol]);
            }
            if (roles->of[*symbol] == role && reader->roles.of[*symbol] != role) {
                tm_append(news, sizeof news, " ", reader->alphabet.names[*symbol]);
            }
        }
        if (news[0]) {
            tm_append(news, sizeof news, " for ", tm_role_names[role]);
            tm_append(label, sizeof label, ", ", news);
        }
    }
    for (int i = 0; i < reader->answer_count; i++) {
        if (memcmp(reader->answers[i].options.legend, legend, sizeof legend) == 0) {
            return;
        }
    }
    tm_choice *answer = tm_offer(reader, "%s", label[0] ? label : "the symbols as usual");
    memcpy(answer->options.legend, legend, sizeof legend);
}
