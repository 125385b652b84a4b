// The table of every operation.
#ifndef OPS_OPERATIONS_H
#define OPS_OPERATIONS_H

#include "ops/operation.h"

// NULL if there is none.
const struct operation *operation_named(const char *name);

#endif
