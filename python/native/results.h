// How some games stand, as the bytes of a packed batch's reply with details=true. Games in process
// write the same bytes as a server sends, so that one reader serves both.
#ifndef NATIVE_RESULTS_H
#define NATIVE_RESULTS_H

#include "numpy_api.h"

#include <treasure_maze/batch.h>

typedef struct {
    PyVarObject ob_base;
    Py_ssize_t count;
    tm_grid view_size;
    tm_batch_arrays arrays; // these point into `packed`
    float packed[];
} results_object;

static inline bool has_won(const tm_batch_arrays *arrays, Py_ssize_t index) {
    return tm_ending_status(arrays->ending[index]) == TM_WIN;
}

static inline PyObject *make_reason(const results_object *results, Py_ssize_t index) {
    uint8_t ending = results->arrays.ending[index];
    // A newer server may have more.
    return PyUnicode_FromString(ending <= TM_END_RESIGNED ? tm_ending_names[ending] : "unknown");
}

#endif
