#include "symbols.h"

enum { FIRST_GIVEN = 128 };

// Characters that are the same as an ASCII one. The first range that fits decides.
static const struct {
    uint32_t first;
    uint32_t last;
    char same_as;
} lookalikes[] = {
    {'\t', '\t', ' '},     {0x00A0, 0x00A0, ' '}, {0x3000, 0x3000, ' '}, // wide and no-break spaces
    {0x2500, 0x2501, '-'}, {0x2550, 0x2550, '-'}, {0x2502, 0x2503, '|'}, // box drawing: lines
    {0x2551, 0x2551, '|'}, {0x250C, 0x257F, '+'},                        // and junctions
};

static tm_symbol symbol_named(tm_alphabet *alphabet, const char name[TM_SYMBOL_SIZE]) {
    int symbol = FIRST_GIVEN;
    while (symbol < alphabet->count && memcmp(alphabet->names[symbol], name, TM_SYMBOL_SIZE) != 0) {
        symbol++;
    }
    if (symbol == alphabet->count && symbol < TM_UNREADABLE) {
        memcpy(alphabet->names[alphabet->count++], name, TM_SYMBOL_SIZE);
    }
    return (tm_symbol)symbol;
}

void tm_alphabet_init(tm_alphabet *alphabet) {
    static const char shades[][TM_SYMBOL_SIZE] = {"█", "▓", "▒", "■", "⬛", "·", "░", "□", "⬜"};
    *alphabet = (tm_alphabet){.count = FIRST_GIVEN};
    for (int symbol = ' '; symbol <= '~'; symbol++) {
        alphabet->names[symbol][0] = (char)symbol;
        alphabet->kinds[symbol] = (char)tm_upper(symbol);
    }
    memcpy(alphabet->names[' '], "space", sizeof "space");
    memcpy(alphabet->names[','], "comma", sizeof "comma");
    for (size_t i = 0; i < sizeof shades / sizeof *shades; i++) {
        alphabet->kinds[symbol_named(alphabet, shades[i])] = "#####...."[i];
    }
}

static tm_symbol character_symbol(tm_alphabet *alphabet, uint32_t character) {
    if (character >= 0xFF01 && character <= 0xFF5E) { // the full-width forms of ASCII
        character -= 0xFF01 - '!';
    }
    if (character >= ' ' && character <= '~') {
        return (tm_symbol)character;
    }
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        if (character >= lookalikes[i].first && character <= lookalikes[i].last) {
            return (tm_symbol)lookalikes[i].same_as;
        }
    }
    bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < 0xA0 || surrogate || character == TM_BAD_CHARACTER || character > 0x10FFFF) {
        return TM_UNREADABLE;
    }
    char utf8[TM_SYMBOL_SIZE] = "";
    int more = 1 + (character >= 0x800) + (character >= 0x10000);
    utf8[0] = (char)(0xFF80U >> more | character >> 6 * more);
    for (int i = 1; i <= more; i++) {
        utf8[i] = (char)(0x80 | (character >> 6 * (more - i) & 0x3F));
    }
    return symbol_named(alphabet, utf8);
}

// A whole number is the same however it is dressed: 1, 1., 1,0, 1.0f and 1.000e+00.
static tm_span undressed(tm_span cell) {
    tm_span rest = cell;
    tm_take(&rest, "-");
    bool is_number = tm_skip(&rest, TM_DIGITS);
    tm_span whole = {cell.at, rest.at};
    if (tm_take(&rest, ".") || tm_take(&rest, ",")) {
        tm_skip(&rest, "0");
    }
    if (tm_take(&rest, "e+0")) {
        tm_skip(&rest, "0");
    }
    tm_take(&rest, "f");
    return is_number && rest.at == rest.end ? whole : cell;
}

tm_symbol tm_symbol_of(tm_alphabet *alphabet, tm_span cell) {
    if (cell.at == cell.end) {
        return TM_BLANK;
    }
    cell = *cell.at == '-' || tm_is_digit(*cell.at) ? undressed(cell) : cell;
    tm_span rest = cell;
    uint32_t character = tm_take_character(&rest);
    if (rest.at == rest.end) {
        return character_symbol(alphabet, character);
    }
    if (tm_is_word(cell, "true") || tm_is_word(cell, "false")) {
        return tm_is_word(cell, "true") ? '1' : '0';
    }
    if (tm_is_word(cell, "space") || tm_is_word(cell, "comma")) {
        return tm_is_word(cell, "space") ? TM_BLANK : ',';
    }
    char word[TM_SYMBOL_SIZE] = "";
    for (size_t i = 0; i < tm_span_size(cell); i++) {
        bool plain = tm_is_letter(cell.at[i]) || tm_is_one_of(cell.at[i], TM_DIGITS "+-._");
        if (!plain || i == TM_SYMBOL_SIZE - 1 || tm_begins_with(cell, "..")) {
            return TM_UNREADABLE;
        }
        word[i] = cell.at[i];
    }
    return symbol_named(alphabet, word);
}

int32_t tm_symbol_value(const tm_alphabet *alphabet, tm_symbol symbol) {
    const char *name = alphabet->names[symbol];
    tm_span text = {name, name + strlen(name)};
    int32_t value = 0;
    return tm_take_number(&text, &value) && text.at == text.end ? value : -1;
}

void tm_census_add(tm_census *census, const tm_symbol *symbols, size_t count) {
    for (size_t i = 0; i < count; i++) {
        census->of[symbols[i]]++;
    }
}

int32_t tm_count_kinds(const tm_alphabet *alphabet, const tm_census *census, const char *kinds) {
    int32_t total = 0;
    for (int symbol = 0; symbol < TM_SYMBOL_COUNT; symbol++) {
        total += tm_is_one_of(alphabet->kinds[symbol], kinds) ? census->of[symbol] : 0;
    }
    return total;
}

bool tm_is_numeric(const tm_alphabet *alphabet, const tm_census *census) {
    int32_t lead = 0;
    for (int symbol = TM_BLANK + 1; symbol < TM_SYMBOL_COUNT; symbol++) {
        const char *name = alphabet->names[symbol];
        lead += tm_is_digit(name[name[0] == '-']) ? census->of[symbol] : -census->of[symbol];
    }
    return lead > 0;
}
