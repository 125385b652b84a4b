// The bytes of a packed batch's reply with details=true. Games in process write the same bytes as a
// server sends, so that one reader serves both.
#ifndef NATIVE_PACKED_H
#define NATIVE_PACKED_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <treasure_maze/batch.h>

// Points the arrays into a buffer. False, with an exception set, if it is not of the right size.
bool packed_arrays(tm_batch_arrays *arrays, const Py_buffer *buffer, size_t count,
                   size_t view_size);

PyObject *pack_actions(PyObject *module, PyObject *actions);
PyObject *unpack(PyObject *module, PyObject *arguments);

#endif
