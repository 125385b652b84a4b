#include "ops/field_reader.h"

#include "ops/field_types.h"

#include <stdio.h>

enum { MAX_NAME_LENGTH = 64 };

// What follows `word` in `text`, or NULL if the text does not begin with it.
static const char *after(const char *word, const char *text) {
    while (*word && *word == *text) {
        word++, text++;
    }
    return *word ? NULL : text;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the groups that the program declares
static const struct field *find_in(const struct field *const *list, const char *name) {
    for (; list && *list; list++) {
        const struct field *field = *list;
        const char *rest = field->name ? after(field->name, name) : name;
        if (rest && !field->members && !*rest) {
            return field;
        }
        if (rest && field->members && (!field->name || *rest++ == '.') &&
            (field = find_in(field->members, rest))) {
            return field;
        }
    }
    return NULL;
}

const struct field *fields_find(const struct fields *fields, const char *name) {
    const struct field *field = find_in(fields->allowed, name);
    return field || strcmp(name, observe_field.name) != 0 ? field : &observe_field;
}

static bool is_within(void *parent, const struct field *field, const char *name) {
    (void)field;
    const char *rest = after(parent, name);
    return rest && *rest == '.';
}

// The first field within the object of this name, such as "rewards"; or NULL.
static const struct field *find_within(const struct fields *fields, const char *name) {
    return fields_search(&(struct fields){.allowed = fields->allowed}, is_within, (void *)name);
}

static bool list_name(void *list, const struct field *field, const char *name) {
    (void)field;
    buffer_put(list, ((struct buffer *)list)->length > 0 ? ", " : "");
    buffer_put(list, name);
    return false;
}

bool fields_fail_unknown(const struct fields *fields, const char *name, struct problem *problem) {
    char whole[sizeof problem->field];
    (void)snprintf(whole, sizeof whole, "%s%s", fields->prefix ? fields->prefix : "", name);
    const struct field *member = find_within(fields, name);
    if (member) {
        return problem_fail(
            problem, INVALID_FIELD, whole,
            "%s must be an object. In name=value pairs, name each member, as in %s.", whole,
            field_name(fields, member).text);
    }
    char storage[2 * sizeof problem->detail];
    struct buffer known = BUFFER_ON(storage);
    if (!fields->prefix && !find_in(fields->allowed, observe_field.name)) {
        buffer_put(&known, observe_field.name);
    }
    fields_search(&(struct fields){.allowed = fields->allowed}, list_name, &known);
    problem_set(problem, UNKNOWN_FIELD, whole,
                "\"%.*s\" is not a field of this call. It takes: %.*s.", MAX_NAME_LENGTH, whole,
                (int)known.length, known.data);
    buffer_free(&known);
    return false;
}

bool fields_read_value(struct fields *fields, const struct field *field, const json_t *json,
                       struct problem *problem) {
    if (field_given(fields, field)) {
        return field_fail(fields, field, problem, "is given twice. Give it once.");
    }
    if (fields->count == MAX_GIVEN_FIELDS) {
        return field_fail(fields, field, problem, "is one field too many. Give fewer.");
    }
    struct given_field *given = &fields->given[fields->count];
    if (!field->type->read(&(struct field_input){fields, field, json, problem}, &given->value)) {
        return false;
    }
    given->field = field;
    fields->count++;
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): only into the objects that the allowed fields' names have
static bool read_members(struct fields *fields, json_t *object, const char *parent,
                         struct problem *problem) {
    const char *key = NULL;
    json_t *json = NULL;
    json_object_foreach (object, key, json) {
        char dotted[2 * MAX_NAME_LENGTH];
        const char *name = key;
        if (parent) {
            (void)snprintf(dotted, sizeof dotted, "%s.%s", parent, key);
            name = dotted;
        }
        const struct field *field = fields_find(fields, name);
        bool sound = false;
        if (field) {
            sound = json_is_null(json) || fields_read_value(fields, field, json, problem);
        } else if ((json_is_object(json) || json_is_null(json)) && find_within(fields, name)) {
            sound = read_members(fields, json, name, problem);
        } else {
            fields_fail_unknown(fields, name, problem);
        }
        if (!sound) {
            return false;
        }
    }
    return true;
}

bool fields_read_object(struct fields *fields, const json_t *object, struct problem *problem) {
    return read_members(fields, (json_t *)object, NULL, problem);
}
