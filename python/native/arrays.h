// NumPy arrays of results. Each function gives NULL, with an exception set, if memory runs out.
#ifndef NATIVE_ARRAYS_H
#define NATIVE_ARRAYS_H

#include "results.h"

// These two share the results' memory. The rest are new.
PyObject *view_rewards(results_object *results);
PyObject *view_tiles(results_object *results);

// Whether each game has one of the flags.
PyObject *make_flags(const results_object *results, uint8_t flags);
PyObject *make_wins(const results_object *results);
PyObject *make_reasons(const results_object *results);
PyObject *make_states(const results_object *results, tm_grid maze_size);

// A row for every game, or only the row of the game at `index`.
enum { EVERY_GAME = -1 };
PyObject *make_action_masks(const results_object *results, Py_ssize_t index);
PyObject *make_positions(const results_object *results, Py_ssize_t index);
PyObject *make_ways_to_treasure(const results_object *results, Py_ssize_t index);

#endif
