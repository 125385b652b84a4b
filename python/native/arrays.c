// The loops read from copies and write through `restrict`, so that the compiler can vectorise them.
#include "arrays.h"

#include <treasure_maze/policy.h>

static PyObject *view(results_object *results, int dimensions, int type, void *items) {
    npy_intp shape[] = {results->count, results->view_size.rows, results->view_size.cols};
    PyObject *array = PyArray_SimpleNewFromData(dimensions, shape, type, items);
    if (array && PyArray_SetBaseObject((PyArrayObject *)array, Py_NewRef(results)) < 0) {
        Py_CLEAR(array);
    }
    return array;
}

PyObject *view_rewards(results_object *results) {
    return view(results, 1, NPY_FLOAT32, results->arrays.reward);
}

PyObject *view_tiles(results_object *results) {
    return view(results, 3, NPY_UINT8, results->arrays.flags + results->count);
}

// An array that is yet to be filled for the games from `first` to `end`: none, if it is NULL.
typedef struct {
    PyObject *array;
    void *items;
    Py_ssize_t first;
    Py_ssize_t end;
} blank;

// With a `width` of 0, a game has one item rather than a row of them.
static blank make_blank(const results_object *results, Py_ssize_t index, npy_intp width, int type) {
    npy_intp shape[] = {results->count, width};
    bool is_one = index != EVERY_GAME;
    PyObject *array = PyArray_SimpleNew(!is_one + (width > 0), shape + is_one, type);
    if (!array) {
        return (blank){0};
    }
    return (blank){array, PyArray_DATA((PyArrayObject *)array), is_one ? index : 0,
                   is_one ? index + 1 : results->count};
}

PyObject *make_flags(const results_object *results, uint8_t flags) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, EVERY_GAME, 0, NPY_BOOL);
    npy_bool *restrict items = out.items;
    for (Py_ssize_t i = 0; i < out.end; i++) {
        items[i] = (in.flags[i] & flags) != 0;
    }
    return out.array;
}

PyObject *make_wins(const results_object *results) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, EVERY_GAME, 0, NPY_BOOL);
    npy_bool *restrict items = out.items;
    for (Py_ssize_t i = 0; i < out.end; i++) {
        items[i] = has_won(&in, i);
    }
    return out.array;
}

PyObject *make_reasons(const results_object *results) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, EVERY_GAME, 0, NPY_OBJECT);
    PyObject **items = out.items;
    for (Py_ssize_t i = 0; i < out.end; i++) {
        items[i] = in.ending[i] == TM_END_NONE ? Py_NewRef(Py_None) : make_reason(results, i);
        if (!items[i]) {
            Py_DECREF(out.array);
            return NULL;
        }
    }
    return out.array;
}

PyObject *make_states(const results_object *results, tm_grid maze_size) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, EVERY_GAME, 0, NPY_INT64);
    int64_t *restrict items = out.items;
    for (Py_ssize_t i = 0; i < out.end; i++) {
        tm_cell cell = {in.row[i], in.col[i]};
        items[i] = (int64_t)tm_policy_index(&maze_size, cell, in.flags[i] & TM_FLAG_HAS_KEY);
    }
    return out.array;
}

PyObject *make_action_masks(const results_object *results, Py_ssize_t index) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, index, TM_ACTION_COUNT, NPY_INT8);
    int8_t masks[TM_ALL_ACTIONS + 1][TM_ACTION_COUNT];
    for (unsigned actions = 0; actions <= TM_ALL_ACTIONS; actions++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            masks[actions][action] = (int8_t)(actions >> action & 1);
        }
    }
    int8_t *restrict items = out.items;
    for (Py_ssize_t i = out.first; i < out.end; i++, items += TM_ACTION_COUNT) {
        memcpy(items, masks[in.valid_actions[i] & TM_ALL_ACTIONS], TM_ACTION_COUNT);
    }
    return out.array;
}

PyObject *make_positions(const results_object *results, Py_ssize_t index) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, index, 2, NPY_INT32);
    int32_t *restrict items = out.items;
    for (Py_ssize_t i = out.first; i < out.end; i++) {
        *items++ = in.row[i];
        *items++ = in.col[i];
    }
    return out.array;
}

PyObject *make_ways_to_treasure(const results_object *results, Py_ssize_t index) {
    const tm_batch_arrays in = results->arrays;
    const blank out = make_blank(results, index, 2, NPY_INT32);
    int32_t *restrict items = out.items;
    for (Py_ssize_t i = out.first; i < out.end; i++) {
        *items++ = in.target_row[i] - in.row[i];
        *items++ = in.target_col[i] - in.col[i];
    }
    return out.array;
}
