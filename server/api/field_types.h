// What each field is, and how a value of each type is checked. For fields.c alone.
#ifndef API_FIELD_TYPES_H
#define API_FIELD_TYPES_H

#include "api/fields.h"
#include "api/json_input.h"

// A value on its way into a field.
struct field_input {
    const struct fields *fields;
    enum field field;
    const struct field_spec *spec;
    const json_t *json;
    struct problem *problem;
};

// How the text of a name=value pair becomes the JSON that it stands for.
enum pair_form {
    PAIR_TEXT,
    PAIR_SCALAR,          // a number or a flag if it reads as one, and otherwise text
    PAIR_LIST,            // scalars, separated by commas
    PAIR_LIST_OR_TEXT,    // a list if it has a comma or is a number
    PAIR_LINES_OR_COMMAS, // text if it has a line break, and otherwise a list of texts
    PAIR_JSON_OR_TEXT,
};

struct field_type {
    // False after setting the problem, with nothing left to free.
    bool (*read)(const struct field_input *input, union field_value *value);
    void (*free)(union field_value *value); // or NULL
    enum pair_form pair_form;
};

struct field_spec {
    const char *name;
    const struct field_type *type;
    int64_t least;
    int64_t most;
    const char *const *choices; // ended by NULL
};

extern const struct field_spec field_specs[FIELD_COUNT];

// field_lists.c
extern const struct field_type action_type, actions_type, ids_type, turns_type, name_type,
    names_type;

#define input_fail(input, ...)                                                                     \
    field_fail((input)->fields, (input)->field, (input)->problem, __VA_ARGS__)

// The index of the word that the text is, in any letter case; or -1.
int choice_index(const char *const *choices, const char *text, size_t length);

#endif
