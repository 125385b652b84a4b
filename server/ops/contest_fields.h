// The types of field that only contests take.
#ifndef OPS_CONTEST_FIELDS_H
#define OPS_CONTEST_FIELDS_H

#include "ops/field.h"

// These give a list of struct name, the first with just one.
extern const struct field_type name_type, names_type;
// Gives `secret`.
extern const struct field_type secret_type;

#endif
