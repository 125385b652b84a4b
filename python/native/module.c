// treasure_maze._core: the C library's batch of games, for the Python package.
#define IMPORTS_NUMPY
#include "actions.h"
#include "batch_type.h"
#include "results_type.h"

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

static bool fill_module(PyObject *module) {
    PyObject *symbols = make_symbols();
    bool filled = PyModule_AddObjectRef(module, "SYMBOLS", symbols) == 0 &&
                  PyModule_AddType(module, &batch_type) == 0 &&
                  PyModule_AddType(module, &results_type) == 0;
    Py_XDECREF(symbols);
    return filled;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef functions[] = {
        {"pack_action", pack_action, METH_O, NULL},
        {"pack_actions", pack_actions, METH_VARARGS, NULL},
        {"ways_out", ways_out, METH_VARARGS, NULL},
        {0},
    };
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "treasure_maze._core",
                                     .m_size = -1, .m_methods = functions};
    import_array();
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill_module(module)) {
        Py_CLEAR(module);
    }
    return module;
}
