// _core.pyi describes each method.
#include "batch_type.h"

#include "fields.h"
#include "model.h"
#include "packed.h"

#include <treasure_maze/parameters.h>

enum { NO_VIEW = -1 };

typedef struct {
    PyObject ob_base;
    tm_batch batch;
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
    tm_spec_free(&spec);
    return self;
}

static void batch_dealloc(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    tm_batch_free(batch_of(self));
    type->tp_free(self);
    Py_DECREF(type);
}

static bool point_arrays(tm_batch_arrays *arrays, const tm_batch *batch, const Py_buffer *out,
                         size_t count, int view) {
    tm_view_kind kind = view == TM_VIEW_WINDOW ? TM_VIEW_WINDOW : TM_VIEW_GRID;
    tm_grid size = tm_view_size(batch->games, kind);
    if (!packed_arrays(arrays, out, count, view == NO_VIEW ? 0 : tm_grid_size(&size))) {
        return false;
    }
    arrays->view = kind;
    return true;
}

static PyObject *batch_step(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    const char *actions = NULL;
    Py_ssize_t count = 0;
    Py_buffer out;
    int view = NO_VIEW;
    int random_start = 0;
    if (!PyArg_ParseTuple(arguments, "y#w*ip", &actions, &count, &out, &view, &random_start)) {
        return NULL;
    }
    tm_batch_arrays arrays;
    if ((size_t)count != batch->count) {
        PyErr_Format(PyExc_ValueError, "%zd actions are for %zu games", count, batch->count);
    } else if (point_arrays(&arrays, batch, &out, batch->count, view)) {
        batch->auto_reset = true;
        batch->random_start = random_start;
        tm_batch_step(batch, (const uint8_t *)actions, &arrays);
    }
    PyBuffer_Release(&out);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *batch_look(PyObject *self, PyObject *arguments) {
    const tm_batch *batch = batch_of(self);
    Py_ssize_t first = 0;
    Py_ssize_t count = 0;
    Py_buffer out;
    int view = NO_VIEW;
    if (!PyArg_ParseTuple(arguments, "nnw*i", &first, &count, &out, &view)) {
        return NULL;
    }
    tm_batch_arrays arrays;
    if (has_games(batch, first, count) && point_arrays(&arrays, batch, &out, (size_t)count, view)) {
        for (Py_ssize_t i = 0; i < count; i++) {
            tm_batch_report(&batch->games[first + i], false, &arrays, (size_t)i);
        }
    }
    PyBuffer_Release(&out);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyObject *batch_reset(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    Py_ssize_t index = 0;
    long long seed = 0;
    PyObject *start = NULL;
    if (!PyArg_ParseTuple(arguments, "nLO", &index, &seed, &start) || !has_games(batch, index, 1)) {
        return NULL;
    }
    tm_cell cell;
    bool names_cell = start != Py_None && !PyUnicode_Check(start);
    if (names_cell && !read_cell(start, "start", &cell)) {
        return NULL;
    }
    batch->random_start = PyUnicode_Check(start);
    uint64_t maze_seed = (uint64_t)seed;
    tm_fault fault;
    return none_unless_fault(tm_batch_reset(batch, (size_t)index, seed < 0 ? NULL : &maze_seed,
                                            names_cell ? &cell : NULL, &fault),
                             &fault);
}

static PyObject *batch_reseed(PyObject *self, PyObject *arguments) {
    tm_batch *batch = batch_of(self);
    Py_ssize_t index = 0;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "nK", &index, &seed) || !has_games(batch, index, 1)) {
        return NULL;
    }
    tm_fault fault;
    return none_unless_fault(tm_batch_reseed(batch, (size_t)index, seed, &fault), &fault);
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

PyObject *make_batch_type(void) {
    static PyMethodDef methods[] = {
        {"step", batch_step, METH_VARARGS, NULL},
        {"look", batch_look, METH_VARARGS, NULL},
        {"reset", batch_reset, METH_VARARGS, NULL},
        {"reseed", batch_reseed, METH_VARARGS, NULL},
        {"model", batch_model, METH_NOARGS, NULL},
        {"describe", batch_describe, METH_NOARGS, NULL},
        {0},
    };
    // Python's slots hold functions as void pointers, which ISO C does not provide for.
    static PyType_Slot slots[] = {
        {Py_tp_new, __extension__(void *) batch_new},
        {Py_tp_dealloc, __extension__(void *) batch_dealloc},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"treasure_maze._core.Batch", sizeof(batch_object), 0,
                               Py_TPFLAGS_DEFAULT, slots};
    return PyType_FromSpec(&spec);
}
