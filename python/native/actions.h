// Checks a caller's actions, and packs them a byte to each. _core.pyi describes both functions.
#ifndef NATIVE_ACTIONS_H
#define NATIVE_ACTIONS_H

#include "numpy_api.h"

PyObject *pack_action(PyObject *module, PyObject *action);
PyObject *pack_actions(PyObject *module, PyObject *arguments);

#endif
