#include "ops/json_input.h"

#include "ops/json_survey.h"

#include <string.h>

enum {
    // The largest maze as a matrix, with some to spare.
    MAX_CONTAINERS = 4 * TM_MAX_SIDE,
    MAX_VALUES = (TM_MAX_SIDE + 16) * TM_MAX_SIDE,
    // What jansson takes in an arena, where a table that has grown leaves its old selves behind.
    MEMBER_BYTES = 256,
    STRING_COPIES = 3,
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

// jansson would nest deep enough to overflow a stack, and has no bound on what it allocates.
static bool check_shape(const struct json_survey *survey, enum problem_code code,
                        struct problem *problem) {
    if (survey->is_too_deep) {
        return problem_fail(problem, code, NULL, "The JSON nests too deep. Use at most %d levels.",
                            JSON_MAX_DEPTH);
    }
    if (survey->containers > MAX_CONTAINERS || survey->values + survey->cells > MAX_VALUES) {
        return problem_fail(problem, TOO_LARGE, NULL,
                            "The JSON holds too many values. Send no more than a maze of %d by %d.",
                            TM_MAX_SIDE, TM_MAX_SIDE);
    }
    return true;
}

// What a failure leaves in the arena is dropped, so that the next try needs no more memory.
static json_t *try_to_load(const char *text, size_t length, size_t flags, json_error_t *error) {
    struct json_scope scope = json_scope_begin();
    json_t *json = json_loadb(
        text, length, flags | JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_ALLOW_NUL, error);
    if (!json) {
        json_scope_rewind(scope);
    }
    return json;
}

static json_t *load(const char *text, size_t length, json_error_t *error) {
    json_t *json = try_to_load(text, length, 0, error);
    if (!json && json_error_code(error) == json_error_numeric_overflow) {
        // So that the field's own check can name the number that is too large.
        json = try_to_load(text, length, JSON_DECODE_INT_AS_REAL, error);
    }
    return json;
}

static json_t *load_condensed(const char *text, size_t length, json_error_t *error) {
    char *copy = json_arena_allocate(JSON_CONDENSED_ROOM * length);
    if (!copy) {
        return NULL;
    }
    json_t *json = load(copy, json_condense(copy, text, length, false), error);
    return json ? json : load(copy, json_condense(copy, text, length, true), error);
}

json_t *json_parse(const char *text, size_t length, enum problem_code code,
                   struct problem *problem) {
    const char *end = text + length;
    text = skip_mark(text, length);
    length = (size_t)(end - text);
    struct json_survey survey = json_survey(text, length);
    if (!check_shape(&survey, code, problem)) {
        return NULL;
    }
    json_error_t error = {0};
    json_t *json =
        survey.cells > 0 ? load_condensed(text, length, &error) : load(text, length, &error);
    if (!json) {
        problem_set(problem, code, NULL,
                    "This is not valid JSON: %s. Check the quotes, commas and brackets there.",
                    error.text);
        problem->line = error.line;
        problem->column = error.column;
    }
    return json;
}

size_t json_memory_needed(const char *text, size_t length) {
    struct json_survey survey = json_survey(text, length);
    if (!check_shape(&survey, MALFORMED_BODY, &(struct problem){0})) {
        return 0;
    }
    return survey.values * JSON_VALUE_BYTES + (survey.members + survey.containers) * MEMBER_BYTES +
           (survey.string_bytes + survey.cells) * STRING_COPIES +
           (survey.cells > 0 ? JSON_CONDENSED_ROOM * length : 0);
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
