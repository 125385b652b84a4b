// Finds the fields in a query and a body. Nested JSON is read under dotted names, as pairs give it.
#include "api/pairs.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_NAME_LENGTH = 64 };

static const char game_prefix[] = "game.";

struct reader {
    struct fields *fields;
    struct problem *problem;
};

// Steps through a set: `for (field_set rest = set; rest; rest &= rest - 1)`.
static enum field first_of(field_set set) {
    return (enum field)__builtin_ctzll(set);
}

static bool is_within_game(const struct fields *fields, enum field field) {
    return field > FIELD_GAME && (fields->allowed & WITH(GAME));
}

struct field_name field_name(const struct fields *fields, enum field field) {
    struct field_name name;
    stpcpy(stpcpy(name.text, is_within_game(fields, field) ? game_prefix : ""),
           field_specs[field].name);
    return name;
}

bool field_fail(const struct fields *fields, enum field field, struct problem *problem,
                const char *format, ...) {
    char rest[sizeof problem->detail];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    struct field_name name = field_name(fields, field);
    return problem_fail(problem, INVALID_FIELD, name.text, "%s %s", name.text, rest);
}

static field_set with_values(const struct fields *fields) {
    return fields->allowed & ~WITH(GAME);
}

// FIELD_COUNT if the route has none of this name.
static enum field find(const struct fields *fields, const char *name) {
    bool prefixed = strncmp(name, game_prefix, strlen(game_prefix)) == 0;
    name += prefixed ? strlen(game_prefix) : 0;
    for (field_set rest = with_values(fields); rest; rest &= rest - 1) {
        enum field field = first_of(rest);
        if (is_within_game(fields, field) == prefixed &&
            strcmp(name, field_specs[field].name) == 0) {
            return field;
        }
    }
    return FIELD_COUNT;
}

// The first field within the object of this name, such as "rewards"; or FIELD_COUNT.
static enum field find_within(const struct fields *fields, const char *name) {
    size_t length = strlen(name);
    for (field_set rest = with_values(fields); rest; rest &= rest - 1) {
        struct field_name member = field_name(fields, first_of(rest));
        if (strncmp(member.text, name, length) == 0 && member.text[length] == '.') {
            return first_of(rest);
        }
    }
    return FIELD_COUNT;
}

static bool fail_unknown(const struct reader *reader, const char *name) {
    const struct fields *fields = reader->fields;
    enum field member = find_within(fields, name);
    if (member != FIELD_COUNT) {
        return problem_fail(
            reader->problem, INVALID_FIELD, name,
            "%s must be an object. In name=value pairs, name each member, as in %s.", name,
            field_name(fields, member).text);
    }
    char known[FIELD_COUNT * (sizeof(struct field_name) + 2)];
    char *end = known;
    for (field_set rest = with_values(fields); rest; rest &= rest - 1) {
        end = stpcpy(stpcpy(end, end > known ? ", " : ""), field_name(fields, first_of(rest)).text);
    }
    return problem_fail(reader->problem, UNKNOWN_FIELD, name,
                        "\"%.*s\" is not a field of this call. It takes: %s.", MAX_NAME_LENGTH,
                        name, known);
}

static bool read_value(const struct reader *reader, enum field field, const json_t *json) {
    struct fields *fields = reader->fields;
    if (field_given(fields, field)) {
        return field_fail(fields, field, reader->problem, "is given twice. Give it once.");
    }
    const struct field_spec *spec = &field_specs[field];
    const struct field_input input = {fields, field, spec, json, reader->problem};
    if (!spec->type->read(&input, &fields->values[field])) {
        return false;
    }
    fields->present |= (field_set)1 << field;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): only into "game" and "rewards", so at most twice
static bool read_object(const struct reader *reader, json_t *object, const char *parent) {
    const char *key = NULL;
    json_t *json = NULL;
    json_object_foreach (object, key, json) {
        char dotted[2 * MAX_NAME_LENGTH];
        const char *name = key;
        if (parent) {
            (void)snprintf(dotted, sizeof dotted, "%s.%s", parent, key);
            name = dotted;
        }
        enum field field = find(reader->fields, name);
        bool sound = false;
        if (field != FIELD_COUNT) {
            sound = json_is_null(json) || read_value(reader, field, json);
        } else if ((json_is_object(json) || json_is_null(json)) &&
                   find_within(reader->fields, name) != FIELD_COUNT) {
            sound = read_object(reader, json, name);
        } else {
            fail_unknown(reader, name);
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

static bool read_json(const struct reader *reader, const struct buffer *body) {
    json_t *json = json_parse(body->data, body->length, MALFORMED_BODY, reader->problem);
    if (json && !json_is_object(json)) {
        return problem_fail(reader->problem, MALFORMED_BODY, NULL,
                            "The body must be a JSON object, such as {\"action\": \"down\"}.");
    }
    return json && read_object(reader, json, NULL);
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
    enum field field = strlen(name) == name_length ? find(reader->fields, name) : FIELD_COUNT;
    if (field == FIELD_COUNT) {
        return name_length > 0 && (value || in_query) ? fail_unknown(reader, name)
                                                      : fail_malformed_pair(reader);
    }
    if (!value) {
        return field_fail(reader->fields, field, reader->problem, "has no value. Write %s=VALUE.",
                          name);
    }
    size_t length = http_form_decode(value);
    return read_value(reader, field,
                      pair_to_json(field_specs[field].type->pair_form, value, length));
}

static bool read_pairs(const struct reader *reader, char *text, bool in_query) {
    for (char *pair = NULL; (pair = strsep(&text, "&"));) {
        if (*pair && !read_pair(reader, pair, in_query)) {
            return false;
        }
    }
    return true;
}

// The body says what it is: curl -d labels everything as pairs, JSON included.
static bool read_body_fields(const struct reader *reader, struct buffer *body) {
    char *first = (char *)json_first_token(body->data, body->length);
    char *end = body->data + body->length;
    if (first < end && (*first == '{' || *first == '[' || *first == '"')) {
        return read_json(reader, body);
    }
    while (end > first && (end[-1] == '\n' || end[-1] == '\r')) {
        end--;
    }
    *end = '\0'; // a buffer always has a byte to spare
    return first + strlen(first) == end ? read_pairs(reader, first, false)
                                        : fail_malformed_pair(reader);
}

bool fields_read(struct fields *fields, field_set allowed, struct http_request *request,
                 bool read_body, struct problem *problem) {
    fields->allowed = allowed | WITH(OBSERVE);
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

void fields_free(struct fields *fields) {
    for (; fields->present; fields->present &= fields->present - 1) {
        enum field field = first_of(fields->present);
        if (field_specs[field].type->free) {
            field_specs[field].type->free(&fields->values[field]);
        }
    }
}
