// The value of a name=value pair as the JSON that it stands for, so that one reader checks both.
#ifndef REST_PAIRS_H
#define REST_PAIRS_H

#include "ops/field_types.h"

// Within a json_scope. What does not fit the form comes back as text, for its field to refuse.
json_t *pair_to_json(enum pair_form form, const char *text, size_t length);
// About the most that the values of all the pairs in this text take, before it is decoded.
size_t pairs_memory_needed(const char *text, size_t length);

#endif
