// The fields that several of a contest's operations take, and the types that only they use.
#ifndef OPS_CONTEST_FIELDS_H
#define OPS_CONTEST_FIELDS_H

#include "contests/names.h"
#include "ops/call.h"

// Gives a list of one struct name.
extern const struct field_type name_type;
// Gives `secret`.
extern const struct field_type secret_type;

extern const struct field name_field, closes_at_field, table_format_field;

// `number` counts from 1 within a list, and is 0 for a name by itself.
bool read_name(const struct field_input *input, const struct json_t *json, size_t number,
               struct name *name);

// NULL if absent.
static inline const struct name *field_as_name(const struct fields *fields,
                                               const struct field *field) {
    return field_list(fields, field).items;
}

static inline bool wants_csv(const struct call *call) {
    return field_number(&call->fields, &table_format_field, false);
}

// NULL after refusing.
const struct name *required_name(struct call *call);
// Gives closesAt, or 0 if it is absent or "none". False after refusing one that is past or far off.
bool read_closing_time(struct call *call, int64_t *closes_at);

#endif
