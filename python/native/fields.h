// A new game's fields, from a Python dict into the core's spec.
#ifndef NATIVE_FIELDS_H
#define NATIVE_FIELDS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <treasure_maze/spec.h>

// Each of these is false with an exception set.
bool raise_fault(const tm_fault *fault);
bool read_cell(PyObject *pair, const char *field, tm_cell *cell);
// The dict is flat ("rewards.wall"), with rows joined into one string.
bool spec_from_fields(tm_spec *spec, PyObject *fields);

#endif
