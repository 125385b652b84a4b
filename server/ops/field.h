// A field that an operation takes, and the checked values that a call has for its fields. A field
// is known by its address, and is declared in the file that uses it.
#ifndef OPS_FIELD_H
#define OPS_FIELD_H

#include "contests/keys.h"
#include "games/games.h"
#include "games/reset.h"
#include "ops/problem.h"

#include <treasure_maze/world.h>

// A maze as lines of text for the core's reader.
struct maze_text {
    char *text; // NULL for a named world
    uint32_t length;
    bool rows_only;
    uint8_t world; // its index in tm_world_names
};

struct field_list {
    void *items;
    size_t count;
};

union field_value {
    int64_t number; // also a flag, a choice, a time or an action
    double real;
    struct start_choice place;
    struct field_list list;
    struct {
        struct field_list list; // the same as the one above
        bool is_text;
    } list_or_text;
    struct address address;
    struct secret secret;
    struct maze_text maze;
};

// A value on its way into a field.
struct field_input {
    const struct fields *fields;
    const struct field *field;
    const struct json_t *json;
    struct problem *problem;
};

// How a value that came as bare text, as in a name=value pair, becomes the JSON that it stands for.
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
    // Writes the members of a field's JSON Schema. NULL for a type that no tool takes.
    void (*describe)(struct buffer *out, const struct field *field);
};

struct field {
    const char *name;
    const struct field_type *type;
    int64_t least;
    int64_t most;
    const char *const *choices; // ended by NULL
    const char *help;           // an MCP tool offers only the fields that have this
    // A group has these in place of a type. If it has a name, they go within an object of that
    // name, as in "game.rows".
    const struct field *const *members;
};

// A list of fields and groups, for an operation or a group.
#define FIELDS(...) ((const struct field *const[]){__VA_ARGS__, NULL})

// More than any operation takes.
enum { MAX_GIVEN_FIELDS = 96 };

struct fields {
    const struct field *const *allowed;
    const char *prefix;  // what their names follow, as in "games[2]."; or NULL
    bool has_empty_pair; // a stray & in a body of pairs
    size_t count;
    struct given_field {
        const struct field *field;
        union field_value value;
    } given[MAX_GIVEN_FIELDS];
};

void fields_free(struct fields *fields);

// NULL if absent. Most calls give one field or two, so a search is quickest.
static inline const union field_value *field_value(const struct fields *fields,
                                                   const struct field *field) {
    for (size_t i = 0; i < fields->count; i++) {
        if (fields->given[i].field == field) {
            return &fields->given[i].value;
        }
    }
    return NULL;
}

static inline bool field_given(const struct fields *fields, const struct field *field) {
    return field_value(fields, field) != NULL;
}

static inline int64_t field_number(const struct fields *fields, const struct field *field,
                                   int64_t absent) {
    const union field_value *value = field_value(fields, field);
    return value ? value->number : absent;
}

static inline double field_real(const struct fields *fields, const struct field *field,
                                double absent) {
    const union field_value *value = field_value(fields, field);
    return value ? value->real : absent;
}

static inline struct field_list field_list(const struct fields *fields, const struct field *field) {
    const union field_value *value = field_value(fields, field);
    return value ? value->list : (struct field_list){0};
}

// NULL if absent.
static inline const tm_cell *field_cell(const struct fields *fields, const struct field *field) {
    const union field_value *value = field_value(fields, field);
    return value ? &value->place.cell : NULL;
}

struct field_name {
    char text[64];
};

// Visits each allowed field in order, with its name as the caller spells it, until one visit is
// true. Returns that field, or NULL.
typedef bool field_visitor(void *context, const struct field *field, const char *name);
const struct field *fields_search(const struct fields *fields, field_visitor *visit, void *context);

// As the caller spells it.
struct field_name field_name(const struct fields *fields, const struct field *field);

// Sets an invalid_field problem whose detail begins with the field's name. Always false.
bool field_fail(const struct fields *fields, const struct field *field, struct problem *problem,
                const char *format, ...) __attribute__((format(printf, 4, 5)));

// The same for what the core refused.
bool fields_fail_fault(const struct fields *fields, const tm_fault *fault, struct problem *problem);

#define input_fail(input, ...)                                                                     \
    field_fail((input)->fields, (input)->field, (input)->problem, __VA_ARGS__)

#endif
