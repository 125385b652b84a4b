#include "rest/request_fields.h"

#include "ops/field_reader.h"
#include "rest/pairs.h"
#include "rest/recent_bodies.h"

struct reader {
    struct fields *fields;
    struct problem *problem;
};

static bool read_json(const struct reader *reader, const struct buffer *body) {
    json_t *json = json_parse(body->data, body->length, MALFORMED_BODY, reader->problem);
    if (json && !json_is_object(json)) {
        return problem_fail(reader->problem, MALFORMED_BODY, NULL,
                            "The body must be a JSON object, such as {\"action\": \"down\"}.");
    }
    return json && fields_read_object(reader->fields, json, reader->problem);
}

static bool recall_or_read_json(const struct reader *reader, const struct buffer *body) {
    bool is_alone = reader->fields->count == 0;
    if (is_alone && recent_bodies_recall(body, reader->fields)) {
        return true;
    }
    bool sound = read_json(reader, body);
    if (sound && is_alone) {
        recent_bodies_note(body, reader->fields);
    }
    return sound;
}

static bool fail_malformed_pair(const struct reader *reader) {
    return problem_fail(reader->problem, MALFORMED_BODY, NULL,
                        "Send a JSON object, or name=value pairs joined by &. A maze file goes to "
                        "/api/solve or /api/games/import.");
}

static bool read_pair(const struct reader *reader, char *name, bool in_query) {
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    size_t name_length = http_form_decode(name);
    const struct field *field =
        strlen(name) == name_length ? fields_find(reader->fields, name) : NULL;
    if (!field) {
        return name_length > 0 && (value || in_query)
                   ? fields_fail_unknown(reader->fields, name, reader->problem)
                   : fail_malformed_pair(reader);
    }
    if (!value) {
        return field_fail(reader->fields, field, reader->problem, "has no value. Write %s=VALUE.",
                          name);
    }
    size_t length = http_form_decode(value);
    return fields_read_value(reader->fields, field,
                             pair_to_json(field->type->pair_form, value, length), reader->problem);
}

static bool read_pairs(const struct reader *reader, char *text, bool in_query) {
    for (char *pair = NULL; (pair = strsep(&text, "&"));) {
        reader->fields->has_empty_pair |=
            !*pair && !in_query && (text || reader->fields->count > 0);
        if (*pair && !read_pair(reader, pair, in_query)) {
            return false;
        }
    }
    return true;
}

// The body says what it is: curl -d labels everything as pairs, JSON included.
static bool is_json(const struct buffer *body) {
    const char *first = json_first_token(body->data, body->length);
    return first < body->data + body->length && (*first == '{' || *first == '[' || *first == '"');
}

size_t request_fields_cost(const struct buffer *body) {
    return (is_json(body) ? json_memory_needed : pairs_memory_needed)(body->data, body->length);
}

static bool read_body_fields(const struct reader *reader, struct buffer *body) {
    char *first = (char *)json_first_token(body->data, body->length);
    char *end = body->data + body->length;
    if (is_json(body)) {
        return recall_or_read_json(reader, body);
    }
    while (end > first && (end[-1] == '\n' || end[-1] == '\r')) {
        end--;
    }
    *end = '\0'; // a buffer always has a byte to spare
    return first + strlen(first) == end ? read_pairs(reader, first, false)
                                        : fail_malformed_pair(reader);
}

bool request_read_fields(struct http_request *request, bool read_body, struct fields *fields,
                         struct problem *problem) {
    const struct reader reader = {fields, problem};
    struct json_scope scope = json_scope_begin();
    bool sound =
        read_pairs(&reader, request->query, true) &&
        (!read_body || request->body.length == 0 || read_body_fields(&reader, &request->body));
    if (!json_scope_end(scope)) {
        problem_of(problem, PLAY_SERVER_FULL);
        return false;
    }
    return sound;
}
