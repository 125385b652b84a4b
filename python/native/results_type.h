// Results, the Python type that holds a results_object.
#ifndef NATIVE_RESULTS_TYPE_H
#define NATIVE_RESULTS_TYPE_H

#include "results.h"

extern PyTypeObject results_type;

// Results whose arrays are for the caller to fill. NULL, with an exception set, if memory runs out.
results_object *new_results(Py_ssize_t count, tm_grid view_size);

#endif
