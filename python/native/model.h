// A game's transition model as Python objects.
#ifndef NATIVE_MODEL_H
#define NATIVE_MODEL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <treasure_maze/game.h>

// The pair of `states` and `transitions`, as the HTTP API gives them.
PyObject *model_of(const TreasureMaze *game);

#endif
