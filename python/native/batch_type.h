// Batch, the Python type that holds the core's tm_batch.
#ifndef NATIVE_BATCH_TYPE_H
#define NATIVE_BATCH_TYPE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

extern PyTypeObject batch_type;

#endif
