#include "text.h"

enum { HUGE_NUMBER = 100000000 };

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

int tm_take_numbers(tm_span *span, const char *separators, int32_t *numbers, int most) {
    int count = 0;
    for (tm_skip(span, separators); count < most && tm_take_number(span, &numbers[count]);
         count++) {
        tm_skip(span, separators);
    }
    return count;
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
            return TM_BAD_CHARACTER;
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
    return more == 0 && character >= 0x80 ? character : TM_BAD_CHARACTER;
}

uint32_t tm_take_character(tm_span *span) {
    uint32_t character =
        tm_peek(*span, 0) == '\\' && tm_take(span, "\\u") ? take_escape(span) : take_utf8(span);
    if (character >> 10 == 0xD800 >> 10 && tm_take(span, "\\u")) { // half of a surrogate pair
        character = 0x10000 + ((character & 0x3FF) << 10 | (take_escape(span) & 0x3FF));
    }
    if (character >= 0x80 && tm_peek(*span, 0) == '\xEF') {
        tm_take(span, "\xEF\xB8\x8F"); // U+FE0F, which keyboards put after an emoji
    }
    return character;
}
