// _core.pyi describes each method.
#include "batch_type.h"

#include "fields.h"
#include "model.h"
#include "results_type.h"

#include <treasure_maze/parameters.h>

typedef struct {
    PyObject ob_base;
    tm_batch batch;
    PyObject *fields; // from which a copy is made
} batch_object;

static tm_batch *batch_of(PyObject *self) {
    return &((batch_object *)self)->batch;
}

static PyObject *none_unless_fault(bool succeeded, const tm_fault *fault) {
    return succeeded || raise_fault(fault) ? Py_NewRef(Py_None) : NULL;
}

static bool has_games(const tm_batch *batch, Py_ssize_t first, Py_ssize_t count) {
    bool inside = first >= 0 && count > 0 && (size_t)first + (size_t)count <= batch->count;
    if (!inside) {
        PyErr_SetString(PyExc_IndexError, "the batch has no such game");
    }
    return inside;
}

static PyObject *batch_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *fields = NULL;
    Py_ssize_t count = 0;
    tm_spec spec;
    if (!PyArg_ParseTuple(arguments, "O!n", &PyDict_Type, &fields, &count)) {
        return NULL;
    }
    if (count < 1) {
        return PyErr_Format(PyExc_ValueError, "a batch has at least one game, not %zd", count);
    }
    if (!spec_from_fields(&spec, fields)) {
        return NULL;
    }
    tm_fault fault;
    PyObject *self = type->tp_alloc(type, 0);
    if (self && !tm_batch_init(batch_of(self), &spec, (size_t)count, &fault)) {
        raise_fault(&fault);
        Py_CLEAR(self);
    }
    if (self) {
        ((batch_object *)self)->fields = Py_NewRef(fields);
    }
    tm_spec_free(&spec);
    return self;
}

static void batch_dealloc(PyObject *self) {
    tm_batch_free(batch_of(self));
    Py_XDECREF(((batch_object *)self)->fields);
    Py_TYPE(self)->tp_free(self);
}

// Makes room for every game's results, with the view of that name unless it is NULL.
static results_object *results_for(const tm_batch *batch, const char *view) {
    int kind = view ? tm_choice_index(tm_view_names, view, strlen(view)) : TM_VIEW_GRID;
    if (kind < 0) {
        PyErr_Format(PyExc_ValueError, "there is no view named %s", view);
        return NULL;
    }
    tm_grid size = view ? tm_view_size(batch->games, (tm_view_kind)kind) : (tm_grid){0};
    results_object *results = new_results((Py_ssize_t)batch->count, size);
    if (results) {
        results->arrays.view = (tm_view_kind)kind;
    }
    return results;
}

static PyObject *batch_step(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    const char *actions = NULL;
    Py_ssize_t count = 0;
    const char *view = NULL;
    int random_start = 0;
    if (!PyArg_ParseTuple(arguments, "y#zp", &actions, &count, &view, &random_start)) {
        return NULL;
    }
    if ((size_t)count != batch->count) {
        return PyErr_Format(PyExc_ValueError, "%zd actions are for %zu games", count, batch->count);
    }
    results_object *results = results_for(batch, view);
    if (results) {
        batch->auto_reset = true;
        batch->random_start = random_start;
        tm_batch_step(batch, (const uint8_t *)actions, &results->arrays);
    }
    return (PyObject *)results;
}

static PyObject *batch_look(PyObject *self, PyObject *arguments) {
    const char *view = NULL;
    results_object *results =
        PyArg_ParseTuple(arguments, "z", &view) ? results_for(batch_of(self), view) : NULL;
    if (results) {
        tm_batch_look(batch_of(self), &results->arrays);
    }
    return (PyObject *)results;
}

static PyObject *batch_reset(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    Py_ssize_t index = 0;
    PyObject *seed = NULL;
    PyObject *start = NULL;
    if (!PyArg_ParseTuple(arguments, "nOO", &index, &seed, &start) || !has_games(batch, index, 1)) {
        return NULL;
    }
    uint64_t maze_seed = seed == Py_None ? 0 : PyLong_AsUnsignedLongLong(seed);
    tm_cell cell;
    bool names_cell = start != Py_None && !PyUnicode_Check(start);
    if (PyErr_Occurred() || (names_cell && !read_cell(start, "start", &cell))) {
        return NULL;
    }
    batch->random_start = PyUnicode_Check(start);
    tm_fault fault;
    return none_unless_fault(tm_batch_reset(batch, (size_t)index,
                                            seed == Py_None ? NULL : &maze_seed,
                                            names_cell ? &cell : NULL, &fault),
                             &fault);
}

static PyObject *batch_create(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    Py_ssize_t first = 0;
    Py_ssize_t count = 0;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "nnK", &first, &count, &seed) ||
        !has_games(batch, first, count)) {
        return NULL;
    }
    tm_fault fault;
    bool created = true;
    for (size_t i = 0; created && i < (size_t)count; i++) {
        created = tm_batch_reseed(batch, (size_t)first + i, seed + i, &fault);
    }
    return none_unless_fault(created, &fault);
}

static PyObject *batch_close(PyObject *self, PyObject *unused) {
    (void)self;
    (void)unused;
    Py_RETURN_NONE;
}

static PyObject *batch_reduce(PyObject *self, PyObject *unused) {
    (void)unused;
    const tm_batch *batch = batch_of(self);
    PyObject *saved = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)tm_batch_saved_size(batch));
    if (!saved) {
        return NULL;
    }
    tm_batch_save(batch, (uint8_t *)PyBytes_AS_STRING(saved));
    return Py_BuildValue("(O(On)N)", Py_TYPE(self), ((batch_object *)self)->fields,
                         (Py_ssize_t)batch->count, saved);
}

static PyObject *batch_set_state(PyObject *self, PyObject *saved) {
    char *bytes = NULL;
    Py_ssize_t length = 0;
    if (PyBytes_AsStringAndSize(saved, &bytes, &length) < 0) {
        return NULL;
    }
    tm_fault fault;
    return none_unless_fault(
        tm_batch_restore(batch_of(self), (const uint8_t *)bytes, (size_t)length, &fault), &fault);
}

static PyObject *batch_model(PyObject *self, PyObject *unused) {
    (void)unused;
    return model_of(batch_of(self)->games);
}

static PyObject *batch_describe(PyObject *self, PyObject *unused) {
    (void)unused;
    const TreasureMaze *game = batch_of(self)->games;
    tm_spec spec = tm_game_spec(game);
    return Py_BuildValue("(iiiNNNd)", game->maze.grid.rows, game->maze.grid.cols, game->rules.sight,
                         PyBool_FromLong(game->has_key_tile),
                         PyBool_FromLong(game->origin.generated),
                         PyBool_FromLong(game->origin.new_maze),
                         tm_parameter_get(&tm_parameters[TM_PARAM_MIN_REWARD], &spec));
}

static PyMethodDef methods[] = {
    {"create", batch_create, METH_VARARGS, NULL},
    {"reset", batch_reset, METH_VARARGS, NULL},
    {"step", batch_step, METH_VARARGS, NULL},
    {"look", batch_look, METH_VARARGS, NULL},
    {"model", batch_model, METH_NOARGS, NULL},
    {"describe", batch_describe, METH_NOARGS, NULL},
    {"close", batch_close, METH_NOARGS, NULL},
    {"__reduce__", batch_reduce, METH_NOARGS, NULL},
    {"__setstate__", batch_set_state, METH_O, NULL},
    {0},
};

PyTypeObject batch_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "treasure_maze._core.Batch",
    .tp_basicsize = sizeof(batch_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = batch_new,
    .tp_dealloc = batch_dealloc,
    .tp_methods = methods,
};
