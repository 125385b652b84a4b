#include "actions.h"

#include <treasure_maze/grid.h>

static PyObject *refuse_action(void) {
    PyErr_SetString(PyExc_ValueError, "an action is 0 (left), 1 (up), 2 (right) or 3 (down).");
    return NULL;
}

PyObject *pack_action(PyObject *module, PyObject *action) {
    (void)module;
    long number = PyBool_Check(action) ? -1 : PyLong_AsLong(action);
    if (number < 0 || number >= TM_ACTION_COUNT) {
        return refuse_action();
    }
    return PyBytes_FromStringAndSize(&(char){(char)number}, 1);
}

static PyObject *narrow(const uint64_t *actions, Py_ssize_t count) {
    PyObject *packed = PyBytes_FromStringAndSize(NULL, count);
    if (!packed) {
        return NULL;
    }
    char *restrict bytes = PyBytes_AS_STRING(packed);
    uint64_t all_bits = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        all_bits |= actions[i];
        bytes[i] = (char)actions[i];
    }
    if (all_bits >= TM_ACTION_COUNT) {
        Py_DECREF(packed);
        return refuse_action();
    }
    return packed;
}

static PyObject *pack_array(PyArrayObject *actions, Py_ssize_t count) {
    if (PyArray_NDIM(actions) != 1 || PyArray_DIM(actions, 0) != count ||
        !PyArray_ISINTEGER(actions)) {
        return PyErr_Format(PyExc_ValueError,
                            "Give one whole number from 0 to 3 for each of %zd games.", count);
    }
    PyObject *wide =
        PyArray_FROM_OTF((PyObject *)actions, NPY_INT64, NPY_ARRAY_IN_ARRAY | NPY_ARRAY_FORCECAST);
    PyObject *packed = wide ? narrow(PyArray_DATA((PyArrayObject *)wide), count) : NULL;
    Py_XDECREF(wide);
    return packed;
}

PyObject *pack_actions(PyObject *module, PyObject *arguments) {
    (void)module;
    PyObject *actions = NULL;
    Py_ssize_t count = 0;
    if (!PyArg_ParseTuple(arguments, "On", &actions, &count)) {
        return NULL;
    }
    PyObject *array = PyArray_FROM_O(actions);
    PyObject *packed = array ? pack_array((PyArrayObject *)array, count) : NULL;
    Py_XDECREF(array);
    return packed;
}
