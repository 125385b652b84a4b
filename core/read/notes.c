// Reads the text round the maze for what it says: the size, the meaning of a symbol, or the place
// of an end. Words are understood in a few languages; the forms are noticed in any.
#include "reader.h"

enum { MAX_NUMBERS = 6, MAX_NOTE = 400, MAX_NOTES = 4096 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const vocabulary[TM_ROLE_COUNT] = {
    [TM_ROLE_WALL] =
        " wall walls obstacle obstacles blocked block barrier mur murs muro pared parede wand ",
    [TM_ROLE_OPEN] = " open empty free path floor passage road corridor walkable space libre livre "
                     "vide camino caminho chemin weg frei ",
    [TM_ROLE_START] = " start starting begin entrance entry source player inicio início entrada "
                      "depart départ entree entrée eingang ",
    [TM_ROLE_TARGET] = " goal end exit finish target dest destination treasure fin fim meta salida "
                       "saida saída sortie ziel ausgang ",
    [TM_ROLE_MUD] = " mud ",
    [TM_ROLE_PIT] = " pit hole ",
    [TM_ROLE_COIN] = " coin ",
    [TM_ROLE_KEY] = " key ",
    [TM_ROLE_DOOR] = " door ",
    [TM_ROLE_CHEST] = " chest ",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

typedef struct {
    tm_reader *reader;
    tm_role_map stated;        // by the caller, who overrules the file
    int32_t bare[MAX_NUMBERS]; // from lines of nothing but numbers, other than the size
    int bare_count;
    const char *bare_at;
    int sides_stated;
    int count; // of the lines read
} notes;

static bool is_in_word(char byte) {
    return tm_is_letter(byte) || (byte & 0x80);
}

// Takes a word, or one part of a name such as `start_row` or `startX`, and gives its role.
static int take_word(tm_span *text) {
    char word[24] = " ";
    size_t length = 1;
    for (bool lower = false; is_in_word(tm_peek(*text, 0)); text->at++) {
        if (lower && *text->at >= 'A' && *text->at <= 'Z') {
            break;
        }
        lower = *text->at >= 'a';
        word[length] = (char)(*text->at | (tm_is_letter(*text->at) ? 0x20 : 0));
        length += length < sizeof word - 2;
    }
    word[length] = ' ';
    int role = 0;
    while (role < TM_ROLE_COUNT && !strstr(vocabulary[role], word)) {
        role++;
    }
    return role;
}

// Takes a symbol of the maze that stands alone, perhaps in quotes, or else gives 0.
static tm_symbol take_symbol(tm_reader *reader, tm_span *text) {
    tm_span cell = {text->at, text->at};
    if (text->at < text->end && !tm_take_string(text, &cell)) {
        tm_take(text, "-");
        if (!tm_skip(text, TM_DIGITS) && text->at == cell.at) {
            tm_take_character(text);
        }
        cell.end = text->at;
    }
    tm_symbol symbol = tm_symbol_of(&reader->alphabet, cell);
    bool alone = cell.at < cell.end && !is_in_word(tm_peek(*text, 0));
    return alone && reader->census.of[symbol] > 0 ? symbol : 0;
}

static bool define(notes *in, tm_symbol symbol, int role) {
    tm_reader *reader = in->reader;
    bool is_end = role == TM_ROLE_START || role == TM_ROLE_TARGET;
    bool overruled = memchr(in->stated.of, role, sizeof in->stated.of) != NULL;
    if (!symbol || role == TM_NO_ROLE ||
        (is_end && (reader->census.of[symbol] > 4 || tm_is_one_of(symbol, "01#")))) {
        return false;
    }
    if (reader->roles.of[symbol] == TM_NO_ROLE && !overruled) {
        reader->roles.of[symbol] = (uint8_t)role;
    }
    return true;
}

static void hint(notes *in, const char *at, tm_symbol symbol, int role) {
    if (in->stated.of[symbol] == TM_NO_ROLE) {
        in->reader->notes.hint_at[symbol] = at;
        in->reader->notes.hints.of[symbol] = (uint8_t)role;
    }
}

// `1 = wall`, `S: start` or `1 is a wall`.
static bool read_symbol_first(notes *in, tm_span text) {
    const char *at = text.at;
    tm_symbol symbol = take_symbol(in->reader, &text);
    tm_skip(&text, " \t");
    bool defines = tm_skip(&text, "=:");
    if (!symbol ||
        !(defines || tm_skip(&text, "-") || tm_take(&text, "is ") || tm_take(&text, "for "))) {
        return false;
    }
    tm_skip(&text, "> \t");
    (void)(tm_take(&text, "a ") || tm_take(&text, "an ") || tm_take(&text, "the "));
    bool has_word = is_in_word(tm_peek(text, 0));
    if (define(in, symbol, take_word(&text))) {
        return true;
    }
    if (defines && has_word) {
        hint(in, at, symbol, TM_NO_ROLE);
    }
    return false;
}

// `WALL = 1` or `start: S`, but not `start: 2, 3`.
static bool read_word_first(notes *in, tm_span text) {
    int role = take_word(&text);
    tm_skip(&text, " \t");
    bool defines = tm_skip(&text, "=:");
    tm_skip(&text, " \t");
    tm_symbol symbol = defines ? take_symbol(in->reader, &text) : 0;
    tm_skip(&text, " \t,;");
    return !tm_is_digit(tm_peek(text, 0)) && define(in, symbol, role);
}

// A clause with one digit or capital in it may define that, if it opens with it, as `E - вход`
// does, or names a role that suits it, as `walls are 1` does. But `A` is a word, and so is `1st`.
static void read_hint(notes *in, tm_span clause) {
    tm_skip(&clause, "#%/*- \t");
    const char *first = clause.at;
    const char *name = NULL;
    int names = 0;
    int words = 0;
    int role = TM_NO_ROLE;
    for (const char *at = first; at < clause.end; at = clause.at) {
        bool number = tm_skip(&clause, TM_DIGITS);
        int meaning =
            is_in_word(*at) || tm_is_letter(tm_peek(clause, 0)) ? take_word(&clause) : TM_NO_ROLE;
        if (number || (clause.at == at + 1 && *at > 'A' && *at <= 'Z')) {
            name = names++ == 0 && clause.at == at + 1 ? at : NULL;
        }
        words += clause.at > at + 1;
        role = role == TM_NO_ROLE ? meaning : role;
        clause.at += clause.at == at;
    }
    bool suits = role == TM_NO_ROLE ? name == first && words > 0
                                    : name && tm_is_digit(*name) == (role <= TM_ROLE_OPEN);
    if (suits && tm_is_one_of(*name, "01SPGEBF")) {
        hint(in, name, (tm_symbol)*name, role);
    }
}

static bool read_definitions(notes *in, tm_span line) {
    bool found = false;
    bool after_word = false;
    for (const char *at = line.at; at < line.end; at++) {
        if (*at != ' ' && (at == line.at || tm_is_one_of(at[-1], " \t,;("))) {
            tm_span rest = {at, line.end};
            found |= read_symbol_first(in, rest) || (!after_word && read_word_first(in, rest));
        }
        after_word =
            *at == ' ' ? after_word : is_in_word(*at) && at > line.at && is_in_word(at[-1]);
    }
    for (tm_span clause; !found && tm_take_cell(&line, ',', &clause);) {
        read_hint(in, clause);
    }
    return found;
}

// A drawing's size may count its rooms, without the walls between them.
static bool is_size(const tm_reader *reader, const int32_t *sides, int count) {
    const tm_grid *grid = reader->grid;
    bool rooms = reader->format != TM_MATRIX && grid->rows % 2 == 1 && grid->cols % 2 == 1;
    for (int32_t by = 1; by <= 1 + rooms; by++) {
        int32_t rows = grid->rows / by;
        int32_t cols = grid->cols / by;
        if ((sides[0] == rows && (count == 1 || sides[1] == cols)) ||
            (sides[0] == cols && (count == 1 || sides[1] == rows))) {
            return true;
        }
    }
    return false;
}

static void add_pairs(tm_notes *found, const char *at, const int32_t *numbers, int count) {
    found->place = found->place ? found->place : at;
    for (int i = 0; i + 1 < count; i += 2, found->pair_count++) {
        if (found->pair_count < 2) {
            memcpy(found->pairs[found->pair_count], numbers + i, sizeof *found->pairs);
        }
    }
}

static void read_bare_numbers(notes *in, const char *at, const int32_t *numbers, int count) {
    int sides = count == 1 ? 1 : 2;
    bool sized =
        in->bare_count == 0 && in->sides_stated + sides <= 2 && is_size(in->reader, numbers, sides);
    in->sides_stated += sized ? sides : 0;
    for (int i = sized ? sides : 0; i < count && in->bare_count < MAX_NUMBERS; i++) {
        in->bare_at = in->bare_at ? in->bare_at : at;
        in->bare[in->bare_count++] = numbers[i];
    }
}

// Whether the line's numbers were taken up.
static bool read_numbers(notes *in, tm_span line, bool whole) {
    tm_reader *reader = in->reader;
    int32_t numbers[MAX_NUMBERS + 1];
    int count = 0;
    int end = TM_NO_ROLE; // the first that it names
    bool paired = false;
    for (tm_span rest = line; rest.at < rest.end && count <= MAX_NUMBERS;) {
        if (tm_take_number(&rest, &numbers[count])) {
            count++;
            tm_span after = rest;
            paired |=
                (tm_skip(&after, " \t") && tm_is_digit(tm_peek(after, 0))) || tm_skip(&after, ",;");
        } else if (is_in_word(*rest.at)) {
            int role = take_word(&rest);
            end =
                end == TM_NO_ROLE && (role == TM_ROLE_START || role == TM_ROLE_TARGET) ? role : end;
        } else {
            rest.at++;
        }
    }
    if (count == 0 || count > MAX_NUMBERS) {
        return false;
    }
    bool bare = whole && tm_is_made_of(line, TM_DIGITS " \t,;xX*×()[]");
    if (bare && reader->given->options.first_line > 0 &&
        (count == 3 || count > 4 || count == reader->grid->cols ||
         numbers[0] > 2 * reader->grid->rows + 2 * reader->grid->cols)) {
        return false; // a row of another grid
    }
    if (bare) {
        read_bare_numbers(in, line.at, numbers, count);
        return true;
    }
    int32_t longer = tm_max(reader->grid->rows, reader->grid->cols);
    paired &= count == 2 || (count == 4 && reader->grid->cols != 4);
    bool placed = end != TM_NO_ROLE ? paired || tm_holds_any(line, "=:")
                                    : paired && numbers[0] <= longer && numbers[1] <= longer &&
                                          !is_size(reader, numbers, 2);
    if (placed) {
        reader->notes.target_first |= reader->notes.pair_count == 0 && end == TM_ROLE_TARGET;
        add_pairs(&reader->notes, line.at, numbers, count);
    }
    return false;
}

// Reads the text between two rows. What shares a line with a row is a comment on it.
static void read_between(notes *in, tm_span text) {
    tm_reader *reader = in->reader;
    tm_reading *reading = reader->reading;
    while (text.at < text.end && in->count < MAX_NOTES) {
        tm_span line = tm_take_line(&text);
        bool heading =
            reader->heading.at && line.at < reader->heading.end && line.end > reader->heading.at;
        if (heading || tm_is_made_of(line, " \t,;[]{}()\"'")) {
            continue;
        }
        bool whole = (line.at == reader->text.at || tm_is_one_of(line.at[-1], TM_LINE_BREAKS)) &&
                     (line.end == reader->text.end || tm_is_one_of(*line.end, TM_LINE_BREAKS));
        line.end = tm_span_size(line) > MAX_NOTE ? line.at + MAX_NOTE : line.end;
        in->count++;
        bool used = read_definitions(in, line) || read_numbers(in, line, whole);
        if (whole && !used && reading->ignored_count < TM_MAX_IGNORED) {
            reading->ignored[reading->ignored_count++] = tm_line_at(reader, line.at);
        }
    }
}

bool tm_read_notes(tm_reader *reader) {
    const tm_sheet *sheet = &reader->sheet;
    notes in = {.reader = reader, .stated = reader->roles};
    for (int32_t i = 0; i <= sheet->count; i++) {
        tm_span between = {i > 0 ? sheet->rows[i - 1].source.end : reader->text.at,
                           i < sheet->count ? sheet->rows[i].source.at : reader->text.end};
        // A list of rooms is all heading, and has no rows.
        read_between(&in, sheet->count > 0 ? between : (tm_span){between.at, reader->heading.at});
    }
    if (in.bare_count > 1) {
        add_pairs(&reader->notes, in.bare_at, in.bare, in.bare_count);
    }
    // Two places explain themselves. Other numbers may be a false size, or a row cut short.
    if (in.bare_count == 0 || in.bare_count == 4 || reader->format == TM_WALL_BITS ||
        sheet->rows->quoted || reader->given->options.first_line > 0) {
        return true;
    }
    tm_offer_rows(reader, 0, sheet->count - 1);
    return tm_fail(reader, in.bare_at,
                   "This line is neither a row of the maze nor its size, which is %d rows of %d "
                   "cells. Correct it, or leave it out with lines=FIRST-LAST.",
                   reader->grid->rows, reader->grid->cols);
}
