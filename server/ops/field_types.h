// The types of field that hold a single value, and that more than one area uses.
#ifndef OPS_FIELD_TYPES_H
#define OPS_FIELD_TYPES_H

#include "ops/field.h"
#include "ops/json_input.h"

#include <treasure_maze/parameters.h>

// These give `number`: a choice as its index, a time in Unix milliseconds.
extern const struct field_type integer_type, flag_type, choice_type, time_type;
// Gives `real`, from `least` to `most`.
extern const struct field_type real_type;
// Gives `place`. A field that has `random_word` as its choices takes that as well as a cell.
extern const struct field_type place_type;
extern const char *const random_word[];

// Each of these follows the name: `{"turn", INTEGER_FIELD(0, 9)}`.
#define INTEGER_FIELD(from, to) .type = &integer_type, .least = (from), .most = (to)
#define REAL_FIELD(from, to) .type = &real_type, .least = (from), .most = (to)
#define CHOICE_FIELD(words) .type = &choice_type, .choices = (words)
#define FLAG_FIELD .type = &flag_type // NOLINT(bugprone-macro-parentheses): a designator

// Every operation takes this one, whether it lists it or not.
extern const struct field observe_field;

// The index of the word that a string is, in any letter case; or -1.
int choice_of(const char *const *choices, const json_t *json);
// NULL unless it is a string that C can hold.
const char *json_plain_text(const json_t *json);

#endif
