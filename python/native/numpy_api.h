// Python's and NumPy's C interfaces. NumPy's is a table of functions, which module.c imports.
#ifndef NATIVE_NUMPY_API_H
#define NATIVE_NUMPY_API_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#define NPY_NO_DEPRECATED_API NPY_1_7_API_VERSION
#define PY_ARRAY_UNIQUE_SYMBOL treasure_maze_numpy
#ifndef IMPORTS_NUMPY
#define NO_IMPORT_ARRAY
#endif
#include <numpy/arrayobject.h>

#endif
