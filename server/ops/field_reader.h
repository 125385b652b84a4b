// The one reader of fields, whichever binding they come by. Nested JSON is read under dotted names,
// as name=value pairs give it. `fields` is to be freed even after a failure.
#ifndef OPS_FIELD_READER_H
#define OPS_FIELD_READER_H

#include "ops/field.h"

#include <jansson.h>

// The allowed field of this name, or NULL. `observe` is always allowed, so that a client can send
// it with every call.
const struct field *fields_find(const struct fields *fields, const char *name);
// Sets the problem of a name that fields_find does not know. Always false.
bool fields_fail_unknown(const struct fields *fields, const char *name, struct problem *problem);

// These two check values and add them to `fields`. False after setting the problem.
bool fields_read_value(struct fields *fields, const struct field *field, const json_t *json,
                       struct problem *problem);
bool fields_read_object(struct fields *fields, const json_t *object, struct problem *problem);

#endif
