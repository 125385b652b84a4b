#include "ops/field.h"

#include <stdarg.h>
#include <stdio.h>

void fields_free(struct fields *fields) {
    while (fields->count > 0) {
        struct given_field *given = &fields->given[--fields->count];
        if (given->field->type->free) {
            given->field->type->free(&given->value);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the groups that the program declares
static const struct field *search(const struct field *const *list, const char *prefix,
                                  field_visitor *visit, void *context) {
    for (; list && *list; list++) {
        const struct field *field = *list;
        struct field_name name;
        char *end = stpcpy(stpcpy(name.text, prefix), field->name ? field->name : "");
        stpcpy(end, field->name && field->members ? "." : "");
        if (field->members) {
            field = search(field->members, name.text, visit, context);
        } else if (!visit(context, field, name.text)) {
            field = NULL;
        }
        if (field) {
            return field;
        }
    }
    return NULL;
}

const struct field *fields_search(const struct fields *fields, field_visitor *visit,
                                  void *context) {
    return search(fields->allowed, fields->prefix ? fields->prefix : "", visit, context);
}

struct naming {
    const struct field *field;
    struct field_name name;
};

static bool take_name(void *context, const struct field *field, const char *name) {
    struct naming *naming = context;
    if (field == naming->field) {
        stpcpy(naming->name.text, name);
    }
    return field == naming->field;
}

struct field_name field_name(const struct fields *fields, const struct field *field) {
    struct naming naming = {.field = field};
    if (!fields_search(fields, take_name, &naming)) {
        stpcpy(naming.name.text, field->name);
    }
    return naming.name;
}

bool field_fail(const struct fields *fields, const struct field *field, struct problem *problem,
                const char *format, ...) {
    char rest[sizeof problem->detail];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    struct field_name name = field_name(fields, field);
    return problem_fail(problem, INVALID_FIELD, name.text, "%s %s", name.text, rest);
}

static bool take_name_of_fault(void *context, const struct field *field, const char *name) {
    struct naming *naming = context;
    if (!field->name || strcmp(field->name, naming->name.text) != 0) {
        return false;
    }
    stpcpy(naming->name.text, name);
    return true;
}

bool fields_fail_fault(const struct fields *fields, const tm_fault *fault,
                       struct problem *problem) {
    if (fault->kind == TM_OUT_OF_MEMORY) {
        problem_of(problem, PLAY_SERVER_FULL);
        return false;
    }
    struct naming naming = {0};
    stpcpy(naming.name.text, fault->field);
    fields_search(fields, take_name_of_fault, &naming);
    return problem_fail(problem, fault->kind == TM_BAD_MAZE ? INVALID_MAZE : INVALID_FIELD,
                        naming.name.text, "%s %s", naming.name.text, fault->message);
}
