// Finds what a note says that symbols stand for. Words are understood in a few languages; the forms
// are noticed in any.
#include "reader.h"

enum { MAX_TOKENS = 100, MARGIN = 3 }; // of breaks at either end, which save checks

// Beside the names of the roles themselves. A question mark stands for a letter with an accent.
static const char synonyms[TM_ROLE_COUNT][128] = {
    " walls obstacle obstacles blocked block barrier mur murs muro pared parede wand w?nde muri ",
    " empty free path floor passage road walkable space libre livre camino caminho chemin weg ",
    " goal end exit finish dest destination treasure fin fim meta salida saida sa?da sortie ziel ",
    [TM_ROLE_START] = " begin entrance entry source player inicio in?cio entrada d?part entr?e ",
};

typedef struct {
    enum { BREAK, EQUALS, LINK, MARK, NUMBER, WORD, FOREIGN, ROLE } kind; // a link is -> or "is"
    tm_symbol symbol; // if it is one of the maze's
    int role;
} token;

// Takes a word, or one part of a name such as `start_row` or `startX`.
static token take_word(const tm_reader *reader, const char **at) {
    const char *text = *at;
    char word[24] = " ";
    size_t length = 1;
    for (bool ends = false; !ends && tm_is_letter(&reader->alphabet, **at); ++*at) {
        ends = **at >= 'a' && (*at)[1] >= 'A' && (*at)[1] <= 'Z';
        word[length] = (char)(**at & 0x80 ? '?' : **at | 0x20);
        length += length < sizeof word - 2;
    }
    word[length] = ' ';
    for (int role = 0; role < TM_ROLE_COUNT; role++) {
        if (strstr(synonyms[role], word) || tm_after(text, tm_role_names[role]) == *at) {
            return (token){ROLE, 0, role};
        }
    }
    return (token){.kind = strchr(word, '?') ? FOREIGN
                                             : (strstr(" is are for means ", word) ? LINK : WORD)};
}

static token take_token(tm_reader *reader, const char **at) {
    token next = {.kind = MARK};
    tm_span text = {*at, NULL};
    if (tm_is_letter(&reader->alphabet, **at)) {
        next = take_word(reader, at);
    } else if (isdigit((tm_symbol)(*at)[**at == '-'])) {
        *at += 1 + strspn(*at + 1, TM_DIGITS);
        next.kind = tm_take(at, "st") ? WORD : NUMBER;
    } else if (tm_skip(at, "=:->")) {
        next.kind = tm_is_one_of(*text.at, "=:") ? EQUALS : LINK;
    } else if (!tm_take_string(at, *at + strlen(*at), &text)) {
        next.kind = tm_is_one_of(*(*at)++, ",;") ? BREAK : MARK;
    }
    tm_symbol symbol = tm_symbol_of(&reader->alphabet, text.end ? text : (tm_span){text.at, *at});
    next.symbol = reader->count[symbol] > 0 ? symbol : 0;
    return next;
}

// The role that a word on one side names, within the clause and before another symbol.
static int role_beside(const token *from, int step) {
    for (from += step; from->kind != BREAK && from->kind != ROLE && !from->symbol;) {
        from += step;
    }
    return from->kind == ROLE ? from->role : TM_NO_ROLE;
}

// `1 = wall`, `S is the start` and `WALL = 1` are obeyed. `E - вход` and `muur = 1` are hints, but
// `steps = 0` is code. A word is sought first on `side`. Gives the last token obeyed, or `used`.
static const token *define(tm_reader *reader, const token *at, const token *used, int side) {
    tm_symbol symbol = at->symbol;
    const token *after = at + 1 + (at[1].kind == EQUALS || at[1].kind == LINK);
    bool opens = at[-1].kind < NUMBER || at - 1 == used;
    bool leads = opens && after > at + 1 && after->kind == ROLE;
    bool follows = at[-1].kind == EQUALS && at[-2].kind == ROLE && at[-3].kind < WORD;
    side = leads ? 1 : (follows ? -1 : side);
    int role = role_beside(at, role_beside(at, side) == TM_NO_ROLE ? -side : side);
    bool is_place = !leads && at[1 + (at[1].kind == BREAK)].kind == NUMBER;
    bool is_mark = reader->count[symbol] <= TM_FEW && !strchr("01#", symbol) && !is_place;
    if (reader->stated.of[symbol] != TM_NO_ROLE || (tm_is_end(role) && !is_mark)) {
        return used;
    }
    if (leads || follows) {
        bool overruled = memchr(reader->stated.of, role, TM_SYMBOL_COUNT);
        reader->roles.of[symbol] = overruled ? TM_NO_ROLE : role;
        return leads ? after : at;
    }
    bool is_set = symbol != '0' && at[-3].kind < WORD && strchr(reader->notes.current, '=');
    bool worded = after->kind == FOREIGN || (opens && after->kind == WORD) ||
                  (at[-1].kind == EQUALS && at[-2].kind >= (is_set ? WORD : FOREIGN));
    bool suits = role == TM_NO_ROLE ? worded : !isdigit(symbol) == (role > TM_ROLE_OPEN);
    if (suits && ((opens && after > at + 1) || strchr("01SPGEBF", symbol))) {
        reader->notes.hint_at[symbol] = reader->notes.current;
        reader->notes.hints.of[symbol] = role;
    }
    return used;
}

bool tm_read_definitions(tm_reader *reader, const char *note, int *end) {
    token tokens[MARGIN + MAX_TOKENS + MARGIN] = {0};
    int count = MARGIN;
    tm_take(&note, "1. "); // a numbered title
    for (tm_skip(&note, " \t"); *note && count < MARGIN + MAX_TOKENS; tm_skip(&note, " \t")) {
        token next = take_token(reader, &note);
        tm_take(&note, next.kind != LINK ? "" : (tm_after(note, " the ") ? " the " : " a "));
        *end = *end == TM_NO_ROLE && next.kind == ROLE && tm_is_end(next.role) ? next.role : *end;
        if (next.kind != MARK || next.symbol) {
            tokens[count++] = next;
        }
    }
    const token *used = NULL;
    for (const token *next = tokens; next < tokens + count; next++) {
        used = next->symbol ? define(reader, next, used, tokens[MARGIN].symbol ? 1 : -1) : used;
    }
    return used != NULL;
}
