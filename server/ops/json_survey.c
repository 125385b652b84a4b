#include "ops/json_survey.h"

#include <string.h>

struct walk {
    struct json_survey survey;
    const char *end;
    char *copy;         // the end of the copy so far; NULL if none is wanted
    const char *copied; // how far the text has been copied
    bool keep_places;
    bool has_other_rows;
};

// Returns the closing quote, or `end`.
static const char *skip_string(const char *opening, const char *end) {
    for (const char *at = opening; (at = memchr(at + 1, '"', (size_t)(end - at - 1)));) {
        const char *before = at;
        while (before[-1] == '\\') {
            before--;
        }
        if ((at - before) % 2 == 0) {
            return at;
        }
    }
    return end;
}

static bool names_a_maze(const char *opening, const char *closing) {
    static const char *const endings[] = {"\"maze", ".maze", "\"map", "\"grid", NULL};
    for (const char *const *ending = endings; *ending; ending++) {
        size_t length = strlen(*ending);
        if ((size_t)(closing - opening) >= length &&
            memcmp(closing - length, *ending, length) == 0) {
            return true;
        }
    }
    return false;
}

static const char *skip_space(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
        at++;
    }
    return at;
}

// If a list holds only 0 and 1 (or 0.0 and 1.0), counts them, writes them to `digits` unless that
// is NULL, and returns its closing bracket. Otherwise returns NULL.
static const char *read_row(const char *at, const char *end, char *digits, size_t *count) {
    size_t cells = 0;
    do {
        at = skip_space(at + 1, end);
        if (at == end || (*at | 1) != '1') {
            return NULL;
        }
        if (digits) {
            digits[cells] = *at;
        }
        cells++;
        at = skip_space(at + (end - at > 2 && at[1] == '.' && at[2] == '0' ? 3 : 1), end);
    } while (at < end && *at == ',');
    *count = cells;
    return at < end && *at == ']' ? at : NULL;
}

// Adds the white space that brings a copy of `written` bytes to where the row ends.
static char *pad(char *copy, const char *row, const char *end, size_t written) {
    const char *line = row + written;
    for (const char *at = row; (at = memchr(at, '\n', (size_t)(end - at)));) {
        *copy++ = '\n';
        line = ++at;
    }
    return (char *)memset(copy, ' ', (size_t)(end - line)) + (end - line);
}

// Anywhere else a list is a fault, which jansson should find as it was written.
static bool begins_item(const char *opening) {
    do {
        opening--;
    } while (skip_space(opening, opening + 1) != opening);
    return *opening == ',' || *opening == '[';
}

// Returns the row's closing bracket, or NULL if it is no row of 0s and 1s.
static const char *take_row(struct walk *walk, const char *opening) {
    char *quote = walk->copy ? walk->copy + (opening - walk->copied) : NULL;
    size_t count = 0;
    const char *closing = read_row(opening, walk->end, quote ? quote + 1 : NULL, &count);
    if (!closing || !begins_item(opening)) {
        return NULL;
    }
    walk->survey.containers++;
    walk->survey.cells += count;
    if (quote) {
        memcpy(walk->copy, walk->copied, (size_t)(opening - walk->copied));
        quote[0] = quote[count + 1] = '"';
        walk->copy = quote + count + 2;
        walk->copied = closing + 1;
        if (walk->keep_places) {
            walk->copy = pad(walk->copy, opening, walk->copied, count + 2);
        }
    }
    return closing;
}

static void walk_through(struct walk *walk, const char *at) {
    struct json_survey *survey = &walk->survey;
    const char *end = walk->end;
    const char *string = at; // the last one, from quote to quote
    const char *string_end = at;
    int depth = 0;
    int rows_depth = -1; // within a list of a maze's rows
    for (; at < end && depth <= JSON_MAX_DEPTH; at += at < end) {
        const char *row_end = NULL;
        if (*at == '"') {
            string = at;
            at = string_end = skip_string(at, end);
            survey->string_bytes += (size_t)(string_end - string);
        } else if (*at == '[' && depth == rows_depth && depth < JSON_MAX_DEPTH &&
                   (row_end = take_row(walk, at))) {
            at = row_end;
        } else if (*at == '[' || *at == '{') {
            walk->has_other_rows |= depth == rows_depth;
            depth++, survey->containers++;
        } else if (*at == ']' || *at == '}') {
            rows_depth = depth-- == rows_depth ? -1 : rows_depth;
        } else if (*at == ':') {
            const char *value = skip_space(at + 1, end);
            bool opens_rows = value < end && *value == '[' && names_a_maze(string, string_end);
            rows_depth = opens_rows ? depth + 1 : rows_depth;
            survey->members++;
        } else {
            survey->values += *at == ',';
        }
    }
    survey->is_too_deep = depth > JSON_MAX_DEPTH;
}

struct json_survey json_survey(const char *text, size_t length) {
    struct walk walk = {.end = text + length};
    walk_through(&walk, text);
    // Beside a row such as [0, 10], the string "01" would not mean the same as [0, 1].
    if (walk.has_other_rows) {
        walk.survey.values += walk.survey.cells;
        walk.survey.cells = 0;
    }
    return walk.survey;
}

size_t json_condense(char *copy, const char *text, size_t length, bool keep_places) {
    struct walk walk = {
        .end = text + length, .copy = copy, .copied = text, .keep_places = keep_places};
    walk_through(&walk, text);
    return (size_t)((char *)mempcpy(walk.copy, walk.copied, (size_t)(walk.end - walk.copied)) -
                    copy);
}
