#include "contests/names.h"

#include <stdlib.h>
#include <string.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

enum { BYTE_ORDER_MARK = 0xfeff };

static bool is_padding(ucs4_t character) {
    return uc_is_property_white_space(character) || character == BYTE_ORDER_MARK;
}

static bool is_invisible(ucs4_t character) {
    return is_padding(character) || uc_is_property_default_ignorable_code_point(character);
}

// Line breaks and the overrides of text direction could disguise the names beside this one.
static bool is_control(ucs4_t character) {
    return uc_is_cntrl(character) || (character >= 0x202a && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void trim(const uint8_t **first, const uint8_t **end) {
    ucs4_t character = 0;
    while (*first < *end) {
        int size = u8_mbtouc(&character, *first, (size_t)(*end - *first));
        if (!is_padding(character)) {
            break;
        }
        *first += size;
    }
    for (const uint8_t *last;
         (last = u8_prev(&character, *end, *first)) && is_padding(character);) {
        *end = last;
    }
}

bool name_is_text(const char *text, size_t length) {
    return !u8_check((const uint8_t *)text, length) && !memchr(text, '\0', length);
}

enum name_fault name_parse(struct name *name, const char *text, size_t length) {
    const uint8_t *first = (const uint8_t *)text;
    const uint8_t *end = first + length;
    if (!name_is_text(text, length)) {
        return NAME_NOT_UTF8;
    }
    trim(&first, &end);
    bool visible = false;
    int count = 0;
    for (const uint8_t *at = first; at < end;) {
        ucs4_t character = 0;
        at += u8_mbtouc(&character, at, (size_t)(end - at));
        if (is_control(character)) {
            return NAME_HAS_CONTROL;
        }
        if (++count > MAX_NAME_CHARACTERS) {
            return NAME_TOO_LONG;
        }
        visible |= !is_invisible(character);
    }
    memcpy(name->text, first, (size_t)(end - first));
    name->text[end - first] = '\0';
    return visible ? NAME_FINE : NAME_BLANK;
}

// Drops invisible characters, and leaves one space for each run of them. Returns the new length.
static size_t squeeze(uint8_t *text, size_t length) {
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        ucs4_t character = 0;
        size_t size = (size_t)u8_mbtouc(&character, text + at, length - at);
        if (!is_invisible(character)) {
            memmove(text + kept, text + at, size);
            kept += size;
        } else if (uc_is_property_white_space(character) && kept > 0 && text[kept - 1] != ' ') {
            text[kept++] = ' ';
        }
        at += size;
    }
    return kept;
}

char *name_fold(const char *text) {
    // With the closing NUL, which passes through unchanged.
    size_t length = 0;
    uint8_t *folded =
        u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFKC, NULL, &length);
    if (folded) {
        length = squeeze(folded, length - 1);
        folded[length > 0 && folded[length - 1] == ' ' ? length - 1 : length] = '\0';
    }
    return (char *)folded;
}
