#include "model.h"

#include <treasure_maze/model.h>

typedef PyObject *item_maker(const tm_model *model, int32_t index);

static PyObject *make_list(const tm_model *model, item_maker *make_item) {
    PyObject *list = PyList_New(model->count);
    for (int32_t i = 0; list && i < model->count; i++) {
        PyObject *item = make_item(model, i);
        if (item) {
            PyList_SET_ITEM(list, i, item);
        } else {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *make_state(const tm_model *model, int32_t index) {
    const tm_model_state *state = &model->states[index];
    return Py_BuildValue("(iii)", state->cell.row, state->cell.col, state->has_key);
}

static PyObject *make_outcomes(const tm_model *model, int32_t state, tm_action action) {
    tm_transition transitions[TM_MOST_TRANSITIONS];
    size_t count = tm_model_transitions(model, state, action, transitions);
    PyObject *list = PyList_New(0);
    for (const tm_transition *each = transitions; list && each < transitions + count; each++) {
        PyObject *item = Py_BuildValue("(didN)", each->chance, each->next, each->reward,
                                       PyBool_FromLong(each->terminated));
        if (!item || PyList_Append(list, item) < 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(item);
    }
    return list;
}

static PyObject *make_actions(const tm_model *model, int32_t state) {
    return Py_BuildValue("(NNNN)", make_outcomes(model, state, TM_LEFT),
                         make_outcomes(model, state, TM_UP), make_outcomes(model, state, TM_RIGHT),
                         make_outcomes(model, state, TM_DOWN));
}

PyObject *model_of(const TreasureMaze *game) {
    tm_maze maze = {game->maze.grid, game->episode_start, game->maze.target};
    tm_model model;
    if (!tm_model_init(&model, &maze, &game->rules)) {
        return PyErr_NoMemory();
    }
    PyObject *pair =
        Py_BuildValue("(NN)", make_list(&model, make_state), make_list(&model, make_actions));
    tm_model_free(&model);
    return pair;
}
