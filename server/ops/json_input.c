#include "ops/json_input.h"

#include <string.h>

enum {
    MAX_DEPTH = 8,
    // The largest maze as a matrix, with some to spare. jansson needs 40 bytes or more for each.
    MAX_CONTAINERS = 4 * TM_MAX_SIDE,
    MAX_VALUES = (TM_MAX_SIDE + 16) * TM_MAX_SIDE,
};

static const char *skip_mark(const char *text, size_t length) {
    static const char mark[] = "\xef\xbb\xbf";
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark)
                                                                           : text;
}

const char *json_first_token(const char *text, size_t length) {
    const char *at = skip_mark(text, length);
    while (at < text + length && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n')) {
        at++;
    }
    return at;
}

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

// jansson would nest deep enough to overflow a stack, and has no bound on what it allocates.
static bool check_shape(const char *at, const char *end, enum problem_code code,
                        struct problem *problem) {
    int depth = 0;
    int containers = 0;
    int values = 0;
    for (; at < end && depth <= MAX_DEPTH && containers <= MAX_CONTAINERS; at += at < end) {
        if (*at == '"') {
            at = skip_string(at, end);
        } else if (*at == '[' || *at == '{') {
            depth++, containers++;
        } else if (*at == ']' || *at == '}') {
            depth--;
        } else {
            values += *at == ',';
        }
    }
    if (depth > MAX_DEPTH) {
        return problem_fail(problem, code, NULL, "The JSON nests too deep. Use at most %d levels.",
                            MAX_DEPTH);
    }
    if (containers > MAX_CONTAINERS || values > MAX_VALUES) {
        return problem_fail(problem, TOO_LARGE, NULL,
                            "The JSON holds too many values. Send no more than a maze of %d by %d.",
                            TM_MAX_SIDE, TM_MAX_SIDE);
    }
    return true;
}

json_t *json_parse(const char *text, size_t length, enum problem_code code,
                   struct problem *problem) {
    const char *end = text + length;
    text = skip_mark(text, length);
    if (!check_shape(text, end, code, problem)) {
        return NULL;
    }
    json_error_t error;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *json = json_loadb(text, (size_t)(end - text), flags, &error);
    if (!json && json_error_code(&error) == json_error_numeric_overflow) {
        // So that the field's own check can name the number that is too large.
        json = json_loadb(text, (size_t)(end - text), flags | JSON_DECODE_INT_AS_REAL, &error);
    }
    if (!json) {
        problem_set(problem, code, NULL,
                    "This is not valid JSON: %s. Check the quotes, commas and brackets there.",
                    error.text);
        problem->line = error.line;
        problem->column = error.column;
    }
    return json;
}

bool json_whole_number(const json_t *json, int64_t least, int64_t most, int64_t *value) {
    if (json_is_integer(json)) {
        *value = json_integer_value(json);
        return *value >= least && *value <= most;
    }
    double real = json_real_value(json);
    if (!json_is_real(json) || real < (double)least || real > (double)most) {
        return false;
    }
    *value = (int64_t)real;
    return (double)*value == real;
}

bool json_cell(const json_t *json, tm_cell *cell) {
    int64_t row = 0;
    int64_t col = 0;
    bool sound = json_array_size(json) == 2 &&
                 json_whole_number(json_array_get(json, 0), 0, TM_MAX_SIDE - 1, &row) &&
                 json_whole_number(json_array_get(json, 1), 0, TM_MAX_SIDE - 1, &col);
    *cell = (tm_cell){(int32_t)row, (int32_t)col};
    return sound;
}
