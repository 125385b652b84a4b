// Turns the caller's legend into roles, and roles into a legend that the caller can send.
#include "reader.h"

const char *const tm_role_names[] = {"wall", "open", "target", "mud",   "pit",
                                     "coin", "key",  "door",   "chest", "start"};

bool tm_read_legend(tm_reader *reader) {
    const tm_read_options *options = &reader->options;
    uint8_t *roles = reader->roles.of;
    for (tm_role role = 0; role < TM_ROLE_COUNT; role++) {
        const char *given = options->legend[role];
        char list[TM_LEGEND_SIZE];
        tm_span rest = tm_decode(&reader->alphabet, list, given, strlen(given));
        for (tm_span name; rest.at < rest.end && tm_take_cell(&rest, ',', &name);) {
            tm_symbol symbol = tm_symbol_of(&reader->alphabet, name);
            if (symbol == TM_UNREADABLE) {
                return tm_fail(reader, NULL, "Write legend.%s as #,X,space.", tm_role_names[role]);
            }
            if (tm_has_role(reader, symbol) && roles[symbol] != role) {
                return tm_fail(reader, NULL, "'%s' can't be both %s and %s.",
                               reader->alphabet.names[symbol], tm_role_names[roles[symbol]],
                               tm_role_names[role]);
            }
            roles[symbol] = role;
        }
    }
    for (int digit = 0; digit <= 1 && options->wall >= TM_WALL_IS_0; digit++) {
        uint8_t role = digit == (options->wall == TM_WALL_IS_1) ? TM_ROLE_WALL : TM_ROLE_OPEN;
        roles['0' + digit] = roles['0' + digit] == TM_NO_ROLE ? role : roles['0' + digit];
    }
    reader->stated = reader->roles;
    return true;
}

tm_role_map tm_recast(tm_role_map roles, uint8_t from, uint8_t to) {
    for (uint8_t *role = roles.of; role < roles.of + TM_SYMBOL_COUNT; role++) {
        *role = *role == from ? to : *role;
    }
    return roles;
}

// The label tells only what is new. The legend tells all, since one role can decide another.
void tm_offer_roles(tm_reader *reader, tm_role_map roles) {
    char legend[TM_ROLE_COUNT][TM_LEGEND_SIZE] = {""};
    char label[TM_LEGEND_SIZE] = "";
    for (int i = 0; i < TM_ROLE_COUNT; i++) {
        int role = (TM_ROLE_START + i) % TM_ROLE_COUNT; // the start is named before the target
        char news[TM_LEGEND_SIZE] = "";
        for (const tm_symbol *symbol = reader->used; *symbol; symbol++) {
            const char *name = reader->alphabet.names[*symbol];
            if (roles.of[*symbol] == role) {
                tm_append(legend[role], TM_LEGEND_SIZE, ",", name);
                tm_append(news, reader->roles.of[*symbol] == role ? 0 : sizeof news, " ", name);
            }
        }
        if (news[0]) {
            tm_append(news, sizeof news, " for ", tm_role_names[role]);
            tm_append(label, sizeof label, ", ", news);
        }
    }
    tm_choice *answer = tm_offer(reader, "%s", label[0] ? label : "the symbols as usual");
    memcpy(answer->options.legend, legend, sizeof legend);
}
