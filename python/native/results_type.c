// _core.pyi describes each attribute. Each is made when it is read, so a caller pays only for those
// that it wants.
#include "results_type.h"

#include "arrays.h"

#include <treasure_maze/parameters.h>

enum { BYTES_BEFORE_VIEWS = sizeof(float) + 4 * sizeof(uint16_t) + 1, BYTES_AFTER_VIEWS = 2 };
enum { ENDED_FLAGS = TM_FLAG_TERMINATED | TM_FLAG_TRUNCATED };

static Py_ssize_t bytes_for_each(tm_grid view_size) {
    return BYTES_BEFORE_VIEWS + (Py_ssize_t)tm_grid_size(&view_size) + BYTES_AFTER_VIEWS;
}

results_object *new_results(Py_ssize_t count, tm_grid view_size) {
    results_object *self =
        PyObject_NewVar(results_object, &results_type, count * bytes_for_each(view_size));
    if (!self) {
        return NULL;
    }
    uint16_t *places = (uint16_t *)(self->packed + count);
    uint8_t *views = (uint8_t *)self->packed + count * BYTES_BEFORE_VIEWS;
    uint8_t *details = views + (size_t)count * tm_grid_size(&view_size);
    self->count = count;
    self->view_size = view_size;
    self->arrays = (tm_batch_arrays){
        .reward = self->packed,
        .row = places,
        .col = places + count,
        .target_row = places + 2 * count,
        .target_col = places + 3 * count,
        .flags = views - count,
        .views = views < details ? views : NULL,
        .valid_actions = details,
        .ending = details + count,
    };
    return self;
}

static PyObject *results_from_bytes(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)type;
    (void)keywords;
    const char *packed = NULL;
    Py_ssize_t length = 0;
    int count = 0;
    tm_grid view = {0};
    if (!PyArg_ParseTuple(arguments, "y#i(ii)", &packed, &length, &count, &view.rows, &view.cols)) {
        return NULL;
    }
    if (count < 1 || view.rows < 0 || view.cols < 0 || length % count != 0 ||
        length / count != bytes_for_each(view)) {
        return PyErr_Format(PyExc_ValueError, "%zd bytes are not the results of %d games.", length,
                            count);
    }
    results_object *self = new_results(count, view);
    if (self) {
        memcpy(self->packed, packed, (size_t)length);
    }
    return (PyObject *)self;
}

static results_object *results_of(PyObject *self) {
    return (results_object *)self;
}

static bool has_any(const results_object *results, uint8_t flags) {
    uint8_t all = 0;
    for (Py_ssize_t i = 0; i < results->count; i++) {
        all |= results->arrays.flags[i];
    }
    return all & flags;
}

#define GETTER(name, value)                                                                        \
    static PyObject *get_##name(PyObject *self, void *unused) {                                    \
        (void)unused;                                                                              \
        results_object *results = results_of(self);                                                \
        return value;                                                                              \
    }

GETTER(reward, view_rewards(results))
GETTER(tiles, view_tiles(results))
GETTER(terminated, make_flags(results, TM_FLAG_TERMINATED))
GETTER(truncated, make_flags(results, TM_FLAG_TRUNCATED))
GETTER(ended, make_flags(results, ENDED_FLAGS))
GETTER(was_reset, make_flags(results, TM_FLAG_WAS_RESET))
GETTER(has_key, make_flags(results, TM_FLAG_HAS_KEY))
GETTER(failed, make_flags(results, TM_FLAG_FAILED))
GETTER(won, make_wins(results))
GETTER(reason, make_reasons(results))
GETTER(action_mask, make_action_masks(results, EVERY_GAME))
GETTER(position, make_positions(results, EVERY_GAME))
GETTER(to_treasure, make_ways_to_treasure(results, EVERY_GAME))
GETTER(any_ended, PyBool_FromLong(has_any(results, ENDED_FLAGS)))
GETTER(any_failed, PyBool_FromLong(has_any(results, TM_FLAG_FAILED)))

static PyObject *results_states(PyObject *self, PyObject *arguments) {
    tm_grid size = {0};
    return PyArg_ParseTuple(arguments, "ii", &size.rows, &size.cols)
               ? make_states(results_of(self), size)
               : NULL;
}

static bool read_index(const results_object *results, PyObject *number, Py_ssize_t *index) {
    *index = PyLong_AsSsize_t(number);
    if (*index < 0 || *index >= results->count) {
        PyErr_SetString(PyExc_IndexError, "the results have no such game");
        return false;
    }
    return true;
}

static PyObject *results_outcome_of(PyObject *self, PyObject *number) {
    const results_object *results = results_of(self);
    Py_ssize_t index = 0;
    if (!read_index(results, number, &index)) {
        return NULL;
    }
    // Rewards have four decimals, which a float only comes near.
    double reward = (double)tm_reward_of(results->arrays.reward[index]) / TM_REWARD_UNIT;
    uint8_t flags = results->arrays.flags[index];
    return Py_BuildValue("(dNN)", reward, PyBool_FromLong(flags & TM_FLAG_TERMINATED),
                         PyBool_FromLong(flags & TM_FLAG_TRUNCATED));
}

// Takes over the reference to `value`, which may be NULL with an exception set. The key is made
// from its name on first use, and kept.
static bool put(PyObject *dict, PyObject **key, const char *name, PyObject *value) {
    *key = *key || !value ? *key : PyUnicode_InternFromString(name);
    bool done = value && *key && PyDict_SetItem(dict, *key, value) == 0;
    Py_XDECREF(value);
    return done;
}

static bool fill_info(PyObject *info, const results_object *results, Py_ssize_t index) {
    static PyObject *keys[6];
    uint8_t flags = results->arrays.flags[index];
    return put(info, &keys[0], "action_mask", make_action_masks(results, index)) &&
           put(info, &keys[1], "position", make_positions(results, index)) &&
           put(info, &keys[2], "to_treasure", make_ways_to_treasure(results, index)) &&
           put(info, &keys[3], "has_key", PyBool_FromLong(flags & TM_FLAG_HAS_KEY)) &&
           (!(flags & ENDED_FLAGS) ||
            (put(info, &keys[4], "reason", make_reason(results, index)) &&
             put(info, &keys[5], "is_success", PyBool_FromLong(has_won(&results->arrays, index)))));
}

static PyObject *results_info_of(PyObject *self, PyObject *number) {
    Py_ssize_t index = 0;
    PyObject *info = read_index(results_of(self), number, &index) ? PyDict_New() : NULL;
    if (info && !fill_info(info, results_of(self), index)) {
        Py_CLEAR(info);
    }
    return info;
}

static PyObject *results_reduce(PyObject *self, PyObject *unused) {
    (void)unused;
    const results_object *results = results_of(self);
    return Py_BuildValue("(O(y#n(ii)))", Py_TYPE(self), (const char *)results->packed,
                         Py_SIZE(self), results->count, results->view_size.rows,
                         results->view_size.cols);
}

#define ATTRIBUTE(name)                                                                            \
    { #name, .get = get_##name }

static PyGetSetDef attributes[] = {
    ATTRIBUTE(reward),      ATTRIBUTE(tiles),     ATTRIBUTE(terminated),  ATTRIBUTE(truncated),
    ATTRIBUTE(ended),       ATTRIBUTE(was_reset), ATTRIBUTE(has_key),     ATTRIBUTE(failed),
    ATTRIBUTE(won),         ATTRIBUTE(reason),    ATTRIBUTE(action_mask), ATTRIBUTE(position),
    ATTRIBUTE(to_treasure), ATTRIBUTE(any_ended), ATTRIBUTE(any_failed),  {0},
};

static PyMethodDef methods[] = {
    {"states", results_states, METH_VARARGS, NULL},
    {"outcome_of", results_outcome_of, METH_O, NULL},
    {"info_of", results_info_of, METH_O, NULL},
    {"__reduce__", results_reduce, METH_NOARGS, NULL},
    {0},
};

PyTypeObject results_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "treasure_maze._core.Results",
    .tp_basicsize = offsetof(results_object, packed),
    .tp_itemsize = 1,
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = results_from_bytes,
    .tp_getset = attributes,
    .tp_methods = methods,
};
