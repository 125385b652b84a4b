// Gives each different character of a file, and each different cell, a symbol.
#include "text.h"

// A long note in Chinese must leave some symbols for the maze.
enum { FIRST_GIVEN = 128, LAST_FOR_LETTERS = 192, BAD_CHARACTER = 0xFFFD };

// Ranges of characters, each with the ASCII one that they are the same as. The first to fit
// decides.
static const uint32_t lookalikes[][3] = {
    {0x00A0, 0x00A0, ' '}, {0x3000, 0x3000, ' '}, {0x00D7, 0x00D7, 'x'}, // spaces; the times sign
    {0x2500, 0x2501, '-'}, {0x2550, 0x2550, '-'}, {0x2502, 0x2503, '|'}, // box drawing: lines
    {0x2551, 0x2551, '|'}, {0x250C, 0x257F, '+'},                        // and junctions
};

static tm_symbol symbol_named(tm_alphabet *alphabet, const char name[TM_SYMBOL_SIZE], char kind) {
    int symbol = FIRST_GIVEN;
    while (symbol < alphabet->count && memcmp(alphabet->names[symbol], name, TM_SYMBOL_SIZE) != 0) {
        symbol++;
    }
    if (symbol == alphabet->count) {
        if (symbol >= (kind == TM_FOREIGN_LETTER ? LAST_FOR_LETTERS : TM_UNREADABLE)) {
            return TM_UNREADABLE;
        }
        memcpy(alphabet->names[alphabet->count++], name, TM_SYMBOL_SIZE);
        alphabet->kinds[symbol] = kind;
    }
    return (tm_symbol)symbol;
}

void tm_alphabet_init(tm_alphabet *alphabet) {
    static const char shades[][TM_SYMBOL_SIZE] = {"█", "▓", "▒", "■", "⬛", "·", "░", "□", "⬜"};
    *alphabet = (tm_alphabet){.kinds[TM_UNREADABLE] = TM_FOREIGN_LETTER, .count = FIRST_GIVEN};
    for (int c = ' '; c <= '~'; c++) {
        alphabet->names[c][0] = (char)c;
        alphabet->kinds[c] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
    }
    memcpy(alphabet->names[' '], "space", sizeof "space");
    memcpy(alphabet->names[','], "comma", sizeof "comma");
    for (size_t i = 0; i < sizeof shades / sizeof *shades; i++) {
        symbol_named(alphabet, shades[i], "#####...."[i]);
    }
}

static tm_symbol character_symbol(tm_alphabet *alphabet, uint32_t c) {
    c -= c >= 0xFF01 && c <= 0xFF5E ? 0xFF01 - '!' : 0; // the full-width forms of ASCII
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        if (c >= lookalikes[i][0] && c <= lookalikes[i][1]) {
            return lookalikes[i][2];
        }
    }
    if (c < 0xA0 || (c >= 0xD800 && c <= 0xDFFF) || c == BAD_CHARACTER || c > 0x10FFFF) {
        return c <= '~' ? (tm_symbol)c : TM_UNREADABLE;
    }
    int more = 1 + (c >= 0x800) + (c >= 0x10000);
    char utf8[TM_SYMBOL_SIZE] = {(char)(0xFF80U >> more | c >> 6 * more)};
    for (int i = 1; i <= more; i++) {
        utf8[i] = (char)(0x80 | (c >> 6 * (more - i) & 0x3F));
    }
    bool is_letter = (c >= 0xC0 && c < 0x2000) || (c > 0x3040 && c < 0xD800);
    return symbol_named(alphabet, utf8, is_letter ? TM_FOREIGN_LETTER : '\0');
}

// As JSON writes it: \u2588. Gives 0 if there is none.
static uint32_t take_escape(tm_span *bytes) {
    char digits[5] = "";
    if (tm_span_size(*bytes) >= 6 && memcmp(bytes->at, "\\u", 2) == 0) {
        memcpy(digits, bytes->at + 2, 4);
    }
    uint32_t c = strspn(digits, TM_DIGITS "ABCDEFabcdef") == 4 ? strtoul(digits, NULL, 16) : 0;
    bytes->at += c > 0 ? 6 : 0;
    return c;
}

static uint32_t take_character(tm_span *bytes) {
    uint32_t c = take_escape(bytes);
    if (c > 0) { // it may be the first of a surrogate pair
        return c / 1024 == 0x36 ? 0x10000 + c % 1024 * 1024 + take_escape(bytes) % 1024 : c;
    }
    uint32_t lead = (uint8_t)*bytes->at++;
    int more = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
    for (c = lead & 0x3FU >> more;
         more > 0 && bytes->at < bytes->end && (*bytes->at & 0xC0) == 0x80; more--) {
        c = c << 6 | (*bytes->at++ & 0x3FU);
    }
    return lead < 0x80 ? lead : (more == 0 && c >= 0x80 ? c : BAD_CHARACTER);
}

tm_span tm_decode(tm_alphabet *alphabet, char *out, const char *bytes, size_t length) {
    const char *begin = out;
    for (tm_span rest = {bytes, bytes + length}; rest.at < rest.end;) {
        bool plain = *rest.at >= ' ' && *rest.at <= '~' && *rest.at != '\\';
        uint32_t c = plain ? (uint32_t)*rest.at++ : take_character(&rest);
        if (plain) {
            *out++ = (char)c;
        } else if (c == '\r' || c == '\n') {
            rest.at += c == '\r' && rest.at < rest.end && *rest.at == '\n';
            *out++ = '\0';
        } else if (c != 0xFEFF && c != 0xFE0F) { // a byte-order mark, and what follows an emoji
            *out++ = (char)character_symbol(alphabet, c);
        }
    }
    *out = '\0';
    return (tm_span){begin, out};
}

// A whole number is the same however it is dressed: 1, 1., 1,0, 1.0f and 1.000e+00.
static tm_span undressed(tm_span cell) {
    const char *at = cell.at + (*cell.at == '-');
    bool is_number = tm_skip(&at, TM_DIGITS);
    tm_span whole = {cell.at, at};
    if (at < cell.end && (tm_take(&at, ".") || tm_take(&at, ","))) {
        tm_skip(&at, "0");
    }
    if (tm_take(&at, "e+0")) {
        tm_skip(&at, "0");
    }
    return is_number && at + (*at == 'f') == cell.end ? whole : cell;
}

tm_symbol tm_symbol_of(tm_alphabet *alphabet, tm_span cell) {
    static const char *const spelled[] = {"true", "false", "space", "comma", "\t", ""};
    cell = undressed(cell);
    size_t size = tm_span_size(cell);
    if (size == 1 && alphabet->names[(tm_symbol)*cell.at][0]) {
        return (tm_symbol)*cell.at;
    }
    for (size_t i = 0; i < sizeof spelled / sizeof *spelled; i++) {
        if (tm_after(cell.at, spelled[i]) == cell.end) {
            return (tm_symbol) "10 ,  "[i];
        }
    }
    char word[TM_SYMBOL_SIZE] = "";
    if (size >= sizeof word || !tm_is_made_of(cell, TM_WORD) || strspn(cell.at, ".") > 1) {
        return TM_UNREADABLE;
    }
    memcpy(word, cell.at, size);
    return symbol_named(alphabet, word, '\0');
}

int32_t tm_symbol_value(const tm_alphabet *alphabet, tm_symbol symbol) {
    const char *at = alphabet->names[symbol];
    int32_t value = 0;
    return tm_take_numbers(&at, "", &value, 1) == 1 && !*at ? value : -1;
}
