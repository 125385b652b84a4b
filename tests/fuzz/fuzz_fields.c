// Reads any bytes as the body and as the query of routes that between them take every type of
// field.
#include "../unit/rest/reading.h"
#include "fuzz.h"
#include "ops/json_survey.h"
#include "rest/reply.h"

#include <ctype.h>

static void check_problem(const struct problem *problem) {
    assert_true(problem->detail[0] != '\0');
    assert_true(problem->code != INVALID_FIELD || problem->field[0] != '\0');
    struct http_reply reply = {0};
    reply_problem(&reply, problem);
    assert_false(reply.body.failed);
    assert_in_range(reply.status, 400, 422);
    http_reply_clear(&reply);
}

static struct buffer read_checked(const struct field *const *allowed, const char *query,
                                  const char *body, size_t length) {
    struct problem problem;
    struct buffer text = read_as_text(allowed, query, body, length, &problem);
    if (text.failed) {
        check_problem(&problem);
    }
    return text;
}

// A body may also be JSON, or have a byte-order mark or white space around it.
static bool is_plain_pairs(const char *text, size_t length) {
    return strlen(text) == length && isalpha((unsigned char)text[0]) &&
           !isspace((unsigned char)text[length - 1]);
}

// In memory of its own, since a sanitizer cannot see an overrun within the JSON arena.
static void check_condensing(const char *text, size_t length) {
    if (length == 0 || json_survey(text, length).cells == 0) {
        return;
    }
    char *copy = malloc(JSON_CONDENSED_ROOM * length);
    assert_true(json_condense(copy, text, length, false) <= length);
    assert_true(json_condense(copy, text, length, true) <= JSON_CONDENSED_ROOM * length);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const patterns[] = {
        "/api/games/{id}/act", "/api/games/{id}/reset", "/api/games", "/api/batch",
        "/api/solve",          "/api/contests",
    };
    char *query = strndup((const char *)data, size);
    for (size_t i = 0; i < COUNT(patterns); i++) {
        const struct field *const *allowed = fields_of_route(patterns[i]);
        struct buffer from_body = read_checked(allowed, "", (const char *)data, size);
        struct buffer from_query = read_checked(allowed, query, "", 0);
        if (is_plain_pairs(query, size)) {
            assert_int_equal(from_body.failed, from_query.failed);
            assert_int_equal(from_body.length, from_query.length);
            assert_memory_equal(from_body.data, from_query.data, from_body.length);
        }
        buffer_free(&from_body);
        buffer_free(&from_query);
    }
    check_condensing((const char *)data, size);
    free(query);
    return 0;
}
