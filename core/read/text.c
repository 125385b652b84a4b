#include "text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, HUGE_NUMBER = 100000000 };

// In the order of TM_BLOCKS.
static const struct {
    uint32_t character;
    const char *utf8;
} blocks[] = {{0x2588, "█"}, {0x2593, "▓"}, {0x2592, "▒"}, {0x25A0, "■"}, {0x2B1B, "⬛"}};

// Characters that mean the same as an ASCII one. The first range that fits decides.
static const struct {
    uint32_t first;
    uint32_t last;
    tm_symbol symbol;
} lookalikes[] = {
    {0x00A0, 0x00A0, ' '}, // no-break space
    {0x3000, 0x3000, ' '}, // ideographic space
    {0x00B7, 0x00B7, '.'}, // ·
    {0x2591, 0x2591, '.'}, // ░
    {0x25A1, 0x25A1, '.'}, // □
    {0x2B1C, 0x2B1C, '.'}, // ⬜
    {0x2500, 0x2501, '-'}, // ─ ━
    {0x2550, 0x2550, '-'}, // ═
    {0x2502, 0x2503, '|'}, // │ ┃
    {0x2551, 0x2551, '|'}, // ║
    {0x250C, 0x257F, '+'}, // corners and junctions
};

bool tm_take(tm_span *span, const char *prefix) {
    size_t length = 0;
    for (; prefix[length]; length++) {
        if (tm_upper(tm_peek(*span, length)) != tm_upper(prefix[length])) {
            return false;
        }
    }
    span->at += length;
    return true;
}

bool tm_take_last(tm_span *span, const char *suffix) {
    size_t length = strlen(suffix);
    bool there = tm_span_size(*span) >= length && memcmp(span->end - length, suffix, length) == 0;
    span->end -= there ? length : 0;
    return there;
}

tm_span tm_take_line(tm_span *text) {
    tm_span line = {text->at, text->at};
    while (line.end < text->end && *line.end != '\n' && *line.end != '\r') {
        line.end++;
    }
    text->at = line.end;
    tm_take(text, "\r");
    tm_take(text, "\n");
    return line;
}

bool tm_take_number(tm_span *span, int32_t *number) {
    const char *from = span->at;
    int32_t value = 0;
    for (; tm_is_digit(tm_peek(*span, 0)); span->at++) {
        value = value < HUGE_NUMBER ? value * 10 + (*span->at - '0') : value;
    }
    *number = value;
    return span->at > from;
}

bool tm_take_string(tm_span *span, tm_span *content) {
    char quote = tm_peek(*span, 0);
    if (quote != '"' && quote != '\'') {
        return false;
    }
    for (const char *at = span->at + 1; at < span->end && *at != '\n' && *at != '\r'; at++) {
        if (*at == quote) {
            *content = (tm_span){span->at + 1, at};
            span->at = at + 1;
            return true;
        }
    }
    return false;
}

static uint32_t take_escape(tm_span *span) {
    static const char digits[] = "0123456789ABCDEF";
    uint32_t character = 0;
    for (int i = 0; i < 4; i++) {
        int digit = tm_upper(tm_peek(*span, 0));
        if (!tm_is_one_of(digit, digits)) {
            return REPLACEMENT_CHARACTER;
        }
        character = character * 16 + (uint32_t)(strchr(digits, digit) - digits);
        span->at++;
    }
    return character;
}

static uint32_t take_utf8(tm_span *span) {
    uint32_t lead = (unsigned char)*span->at++;
    if (lead < 0x80) {
        return lead;
    }
    int more = (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & (0x3FU >> more);
    for (; more > 0 && (tm_peek(*span, 0) & 0xC0) == 0x80; more--) {
        character = character << 6 | (*span->at++ & 0x3FU);
    }
    return more == 0 && character >= 0x80 ? character : REPLACEMENT_CHARACTER;
}

uint32_t tm_take_character(tm_span *span) {
    uint32_t character = tm_take(span, "\\u") ? take_escape(span) : take_utf8(span);
    if (character >= 0x80) {
        tm_take(span, "\xEF\xB8\x8F"); // U+FE0F, which keyboards put after an emoji
    }
    return character;
}

static tm_symbol symbol_beyond_ascii(uint32_t character) {
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        if (blocks[i].character == character) {
            return (tm_symbol)TM_BLOCKS[i];
        }
    }
    for (size_t i = 0; i < sizeof lookalikes / sizeof *lookalikes; i++) {
        if (character >= lookalikes[i].first && character <= lookalikes[i].last) {
            return lookalikes[i].symbol;
        }
    }
    return TM_UNKNOWN;
}

tm_symbol tm_symbol_of(uint32_t character) {
    if (character >= 0xFF01 && character <= 0xFF5E) { // the full-width forms of ASCII
        character -= 0xFF01 - '!';
    }
    if (character >= 0x80) {
        return symbol_beyond_ascii(character);
    }
    if (character == '\t') {
        return TM_BLANK;
    }
    int upper = tm_upper((int)character);
    bool known = tm_is_digit(upper) || tm_is_one_of(upper, " .#%@+-|" TM_LETTERS);
    return known ? (tm_symbol)upper : TM_UNKNOWN;
}

void tm_append_symbol(char *string, tm_symbol symbol) {
    const char ascii[] = {(char)symbol, '\0'};
    const char *utf8 = tm_is_one_of(symbol, TM_BLOCKS) ? blocks[symbol - TM_BLOCKS[0]].utf8 : ascii;
    memcpy(string + strlen(string), utf8, strlen(utf8) + 1);
}
