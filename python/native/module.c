// treasure_maze._core: the C library's batch of games, for the Python package.
#include "batch_type.h"
#include "fields.h"
#include "packed.h"

// ways_out(tiles, cols, cell) -> bits
static PyObject *ways_out(PyObject *module, PyObject *arguments) {
    (void)module;
    Py_buffer tiles;
    int cols = 0;
    tm_cell cell;
    if (!PyArg_ParseTuple(arguments, "y*i(ii)", &tiles, &cols, &cell.row, &cell.col)) {
        return NULL;
    }
    tm_grid grid = {cols > 0 ? (int32_t)(tiles.len / cols) : 0, cols, tiles.buf};
    unsigned actions = tm_grid_contains(&grid, cell) ? tm_grid_ways_out(&grid, cell, false) : 0;
    PyBuffer_Release(&tiles);
    return PyLong_FromUnsignedLong(actions);
}

// The symbol of each byte that a view may hold, as a table for bytes.translate.
static PyObject *make_symbols(void) {
    char symbols[UINT8_MAX + 1];
    for (size_t tile = 0; tile < sizeof symbols; tile++) {
        symbols[tile] = tm_tile_symbol((tm_tile)tile);
    }
    return PyBytes_FromStringAndSize(symbols, sizeof symbols);
}

// Takes over the reference to `value`, which may be NULL with an exception set.
static bool add(PyObject *module, const char *name, PyObject *value) {
    bool added = PyModule_AddObjectRef(module, name, value) == 0;
    Py_XDECREF(value);
    return added;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        {"pack_actions", pack_actions, METH_O, NULL},
        {"unpack", unpack, METH_VARARGS, NULL},
        {"ways_out", ways_out, METH_VARARGS, NULL},
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "treasure_maze._core",
                                     .m_size = -1, .m_methods = functions};
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        !(add(module, "Batch", make_batch_type()) && add(module, "SYMBOLS", make_symbols()))) {
        Py_CLEAR(module);
    }
    return module;
}
