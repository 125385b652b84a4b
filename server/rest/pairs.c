#include "rest/pairs.h"

#include <ctype.h>

// More than a body of 1 MiB can list. Where a body may be larger, no list is this long.
enum { MAX_ITEMS = 1 << 19, MAX_NUMBER_LENGTH = 40 };

static json_t *as_text(const char *text, size_t length) {
    return json_stringn_nocheck(text, length);
}

// People also write .5 and 007, which JSON does not allow.
static json_t *as_number(const char *text, size_t length) {
    char copy[MAX_NUMBER_LENGTH + 1] = "";
    if (length == 0 || length > MAX_NUMBER_LENGTH || strspn(text, "+-.0123456789eE") < length) {
        return NULL;
    }
    if (length == 1) {
        return isdigit((unsigned char)*text) ? json_integer(*text - '0') : NULL;
    }
    memcpy(copy, text, length);
    char *end = NULL;
    double number = strtod(copy, &end);
    return end == copy + length ? json_real(number) : NULL;
}

static json_t *as_scalar(const char *text, size_t length) {
    static const char *const flags[] = {"false", "true", NULL};
    for (; length > 0 && isspace((unsigned char)*text); length--) {
        text++;
    }
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    json_t *number = as_number(text, length);
    if (number) {
        return number;
    }
    int flag = tm_choice_index(flags, text, length);
    return flag >= 0 ? json_boolean(flag) : as_text(text, length);
}

static json_t *as_list(const char *text, size_t length, json_t *(*as_item)(const char *, size_t)) {
    json_t *list = json_array();
    for (const char *end = text + length; list && text < end;) {
        const char *comma = memchr(text, ',', (size_t)(end - text));
        comma = comma ? comma : end;
        if (json_array_size(list) == MAX_ITEMS) {
            break;
        }
        json_array_append_new(list, as_item(text, (size_t)(comma - text)));
        text = comma + 1;
    }
    return list;
}

// NULL unless it is a list in JSON's own brackets.
static json_t *as_bracketed(const char *text, size_t length) {
    struct problem unused;
    return *text == '[' ? json_parse(text, length, MALFORMED_BODY, &unused) : NULL;
}

json_t *pair_to_json(enum pair_form form, const char *text, size_t length) {
    json_t *bracketed =
        form == PAIR_TEXT || form == PAIR_SCALAR ? NULL : as_bracketed(text, length);
    if (bracketed) {
        return bracketed;
    }
    switch (form) {
    case PAIR_SCALAR:
        return as_scalar(text, length);
    case PAIR_LIST:
        return as_list(text, length, as_scalar);
    case PAIR_LIST_OR_TEXT:
        return strchr(text, ',') || isdigit((unsigned char)*text) ? as_list(text, length, as_scalar)
                                                                  : as_text(text, length);
    case PAIR_LINES_OR_COMMAS:
        return strpbrk(text, "\r\n") ? as_text(text, length) : as_list(text, length, as_text);
    default:
        return as_text(text, length);
    }
}

size_t pairs_memory_needed(const char *text, size_t length) {
    bool has_brackets = memmem(text, length, "=[", 2) || memmem(text, length, "=%5", 3);
    size_t values = length / 2; // each takes a comma too
    return length + (has_brackets || values < MAX_ITEMS ? values : MAX_ITEMS) * JSON_VALUE_BYTES;
}
