#include "ops/maze_words.h"

#include "ops/json_member.h"

#include <ctype.h>
#include <stdio.h>

// Whether the first `length` bytes of the text are the word, but for case and underscores.
static bool spells(const char *text, size_t length, const char *word) {
    for (const char *end = text + length; text < end; text++) {
        if (*text != '_' && tolower((unsigned char)*text) != *word++) {
            return false;
        }
    }
    return *word == '\0';
}

static tm_role role_of(const char *text, size_t length) {
    const char *const *names[TM_ROLE_COUNT] = {
        [TM_ROLE_WALL] = NAMES("wall", "walls", "obstacle", "blocked"),
        [TM_ROLE_OPEN] = NAMES("open", "empty", "floor", "free", "path", "passage", "walkable"),
        [TM_ROLE_TARGET] = NAMES("target", "goal", "end", "exit", "finish"),
        [TM_ROLE_START] = NAMES("start", "entrance", "entry"),
    };
    for (tm_role role = 0; role < TM_ROLE_COUNT; role++) {
        for (const char *const *name = names[role]; name && *name; name++) {
            if (spells(text, length, *name)) {
                return role;
            }
        }
    }
    return TM_ROLE_COUNT;
}

tm_role role_before(const char *word, const char *const *endings) {
    size_t length = strlen(word);
    for (; *endings; endings++) {
        size_t stem = length - strlen(*endings);
        if (stem <= length && strcasecmp(word + stem, *endings) == 0) {
            return role_of(word, stem);
        }
    }
    return TM_ROLE_COUNT;
}

tm_role role_named(const char *word) {
    word += strncasecmp(word, "is", 2) == 0 ? 2 : 0;
    return role_before(word, NAMES("value", "char", "symbol", "pos", "position", "point", ""));
}

static char symbol_for(tm_role role) {
    static const char symbols[TM_ROLE_COUNT + 1] = {
        [TM_ROLE_WALL] = '#', [TM_ROLE_OPEN] = '.', [TM_ROLE_TARGET] = 'G', [TM_ROLE_START] = 'S'};
    return symbols[role];
}

char cell_symbol(const json_t *cell) {
    const json_t *type = json_is_object(cell) ? first_member(cell, NAMES("type", "kind")) : cell;
    tm_role found = json_is_string(type) ? role_named(json_string_value(type)) : TM_ROLE_COUNT;
    const char *name = NULL;
    json_t *flag = NULL;
    json_object_foreach ((json_t *)cell, name, flag) {
        int64_t is_set = json_is_true(flag);
        bool is_flag = json_is_boolean(flag) || json_whole_number(flag, 0, 1, &is_set);
        tm_role role = is_flag ? role_named(name) : TM_ROLE_COUNT;
        if (is_set && (role == TM_ROLE_START || role == TM_ROLE_TARGET)) {
            return symbol_for(role);
        }
        // "path" is left out, as its flag usually marks the solution.
        if (role == TM_ROLE_WALL || (role == TM_ROLE_OPEN && !strcasestr(name, "path"))) {
            bool is_wall = (role == TM_ROLE_WALL) == is_set;
            found = found != TM_ROLE_COUNT ? found : (is_wall ? TM_ROLE_WALL : TM_ROLE_OPEN);
        }
    }
    return symbol_for(found);
}

// Counted in UTF-8's leading bytes, since a block character takes three bytes.
bool is_one_character(const json_t *json) {
    const char *text = json_string_value(json);
    size_t characters = 0;
    for (size_t i = 0; i < json_string_length(json); i++) {
        characters += (text[i] & 0xc0) != 0x80;
    }
    return characters == 1;
}

static bool is_listed(const tm_read_options *options, const char *symbol) {
    char entry[TM_SYMBOL_SIZE + 2];
    (void)snprintf(entry, sizeof entry, ",%s,", symbol);
    for (tm_role role = 0; role < TM_ROLE_COUNT; role++) {
        char list[TM_LEGEND_SIZE + 2];
        (void)snprintf(list, sizeof list, ",%.*s,", TM_LEGEND_SIZE - 1, options->legend[role]);
        if (strstr(list, entry)) {
            return true;
        }
    }
    return false;
}

void add_to_legend(tm_read_options *options, const tm_read_options *query, tm_role role,
                   const json_t *symbol) {
    char text[TM_SYMBOL_SIZE] = "";
    const char *string = json_string_value(symbol);
    int64_t number = json_is_true(symbol);
    if (json_is_boolean(symbol) || json_whole_number(symbol, -9, 9, &number)) {
        (void)snprintf(text, sizeof text, "%d", (int)number);
    } else if (string && is_one_character(symbol)) {
        const char *spelled = *string == ' ' ? "space" : string;
        (void)snprintf(text, sizeof text, "%s", *string == ',' ? "comma" : spelled);
    }
    bool is_digit = strcmp(text, "0") == 0 || strcmp(text, "1") == 0;
    if (role == TM_ROLE_COUNT || !text[0] || query->legend[role][0] || is_listed(options, text) ||
        (is_digit && (role > TM_ROLE_OPEN || query->wall != TM_WALL_UNSTATED))) {
        return;
    }
    if (is_digit && role == TM_ROLE_WALL) {
        options->wall = text[0] == '0' ? TM_WALL_IS_0 : TM_WALL_IS_1;
        return;
    }
    char *list = options->legend[role];
    size_t used = strlen(list);
    if (used + sizeof text < TM_LEGEND_SIZE) {
        (void)snprintf(list + used, TM_LEGEND_SIZE - used, "%s%s", used > 0 ? "," : "", text);
    }
}
