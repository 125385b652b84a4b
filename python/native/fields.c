#include "fields.h"

#include <math.h>
#include <treasure_maze/options.h>
#include <treasure_maze/read.h>

// What `options` points to.
typedef struct {
    tm_options options;
    tm_cell start;
    tm_cell target;
    double chests[TM_MAX_CHESTS];
    tm_rows maze_text;
    tm_read_options how_to_read;
    const char *reading_field; // one that was given, or NULL
} request;

bool raise_fault(const tm_fault *fault) {
    if (fault->kind == TM_OUT_OF_MEMORY) {
        PyErr_NoMemory();
    } else {
        PyErr_Format(PyExc_ValueError, "%s %s", fault->field, fault->message);
    }
    return false;
}

static bool refuse(const char *field, const char *message) {
    PyErr_Clear();
    PyErr_Format(PyExc_ValueError, "%s %s", field, message);
    return false;
}

bool read_cell(PyObject *pair, const char *field, tm_cell *cell) {
    return PyArg_Parse(pair, "(ii)", &cell->row, &cell->col) ||
           refuse(field, "must be a cell of the maze, counted from 0: (row, col).");
}

// The text lives as long as the object does.
static bool read_rows(PyObject *value, const char *field, tm_rows *rows) {
    Py_ssize_t length = 0;
    rows->text = PyUnicode_AsUTF8AndSize(value, &length);
    rows->length = (size_t)length;
    return rows->text || refuse(field, "must be text, or a list of rows.");
}

// NaN for what is not a number, which the core refuses with a message that says what it wants.
static double number_of(PyObject *value) {
    double number = PyFloat_AsDouble(value);
    if (PyErr_Occurred()) {
        PyErr_Clear();
        return NAN;
    }
    return number;
}

static bool read_parameter(tm_options *options, tm_parameter_id id, PyObject *value) {
    const tm_parameter *parameter = &tm_parameters[id];
    bool is_mistyped =
        parameter->choices || (PyBool_Check(value) && parameter->type != TM_TYPE_FLAG);
    double number = is_mistyped ? NAN : number_of(value);
    tm_rows word;
    tm_fault fault;
    if (PyUnicode_Check(value) && !read_rows(value, parameter->name, &word)) {
        return false;
    }
    if (PyUnicode_Check(value) &&
        !tm_parameter_read_word(parameter, word.text, word.length, &number, &fault)) {
        return raise_fault(&fault);
    }
    tm_options_set(options, id, number);
    return true;
}

static bool read_chests(request *asked, PyObject *list) {
    if (!PyList_Check(list) || PyList_GET_SIZE(list) > TM_MAX_CHESTS) {
        return refuse("chests", "must be a list with a reward for each lesser chest.");
    }
    asked->options.chests = asked->chests;
    asked->options.chest_count = (size_t)PyList_GET_SIZE(list);
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        asked->chests[i] = number_of(PyList_GET_ITEM(list, i));
    }
    return true;
}

static bool read_legend_entry(char *entry, const char *name, PyObject *value) {
    tm_rows symbols;
    if (!read_rows(value, name, &symbols) || symbols.length >= TM_LEGEND_SIZE) {
        return refuse(name, "must be a short list of symbols, such as \"#,X,space\".");
    }
    memcpy(entry, symbols.text, symbols.length + 1);
    return true;
}

static bool read_lines(tm_read_options *how, PyObject *value) {
    const char *text = PyUnicode_AsUTF8(value);
    return (text && tm_set_lines(how, text)) ||
           refuse("lines", "must be FIRST-LAST, counted from 1, such as \"3-12\".");
}

// The fields that say how to read the text of `maze`.
static bool read_reading_field(tm_read_options *how, const char *name, PyObject *value) {
    static const char legend[] = "legend.";
    for (int role = 0; strncmp(name, legend, strlen(legend)) == 0 && role < TM_ROLE_COUNT; role++) {
        if (strcmp(name + strlen(legend), tm_role_names[role]) == 0) {
            return read_legend_entry(how->legend[role], name, value);
        }
    }
    if (strcmp(name, "lines") == 0) {
        return read_lines(how, value);
    }
    double flag = number_of(value);
    if (strcmp(name, "wall") == 0) {
        how->wall = flag == 1 ? TM_WALL_IS_1 : TM_WALL_IS_0;
    } else if (strcmp(name, "verbatim") == 0) {
        how->verbatim = flag == 1;
    } else {
        PyErr_Format(PyExc_TypeError, "%s is not a field of a new game.", name);
        return false;
    }
    return flag == 0 || flag == 1 || refuse(name, "must be 0 or 1.");
}

static bool read_field(request *asked, const char *name, PyObject *value) {
    tm_options *options = &asked->options;
    tm_parameter_id id = tm_parameter_named(name);
    if (id != TM_PARAM_COUNT) {
        return read_parameter(options, id, value);
    }
    if (strcmp(name, "start") == 0) {
        options->start = &asked->start;
        return read_cell(value, name, &asked->start);
    }
    if (strcmp(name, "target") == 0) {
        options->target = &asked->target;
        return read_cell(value, name, &asked->target);
    }
    if (strcmp(name, "tiles") == 0) {
        return read_rows(value, name, &options->tiles);
    }
    if (strcmp(name, "maze") == 0) {
        return read_rows(value, name, &asked->maze_text);
    }
    if (strcmp(name, "chests") == 0) {
        return read_chests(asked, value);
    }
    asked->reading_field = name;
    return read_reading_field(&asked->how_to_read, name, value);
}

static bool make_spec(tm_spec *spec, const tm_options *options) {
    tm_fault fault;
    return tm_spec_make(spec, options, &fault) || raise_fault(&fault);
}

static bool make_spec_from_text(tm_spec *spec, request *asked) {
    tm_reading reading;
    asked->how_to_read.start = asked->options.start;
    asked->how_to_read.target = asked->options.target;
    switch (
        tm_read(&reading, asked->maze_text.text, asked->maze_text.length, &asked->how_to_read)) {
    case TM_READ_OK:
        break;
    case TM_READ_NO_MEMORY:
        PyErr_NoMemory();
        return false;
    default:
        return refuse("maze cannot be read:", reading.message);
    }
    asked->options.maze = &reading.maze;
    bool made = make_spec(spec, &asked->options);
    asked->options.maze = NULL;
    tm_grid_free(&reading.maze.grid);
    return made;
}

bool spec_from_fields(tm_spec *spec, PyObject *fields) {
    request asked = {.how_to_read.wall = TM_WALL_USUALLY_0};
    PyObject *key = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t place = 0; PyDict_Next(fields, &place, &key, &value);) {
        const char *name = PyUnicode_AsUTF8(key);
        if (!name || !read_field(&asked, name, value)) {
            return false;
        }
    }
    const char *maze = asked.maze_text.text;
    if (maze && strpbrk(maze, "\r\n[")) {
        return make_spec_from_text(spec, &asked);
    }
    if (asked.reading_field) {
        return refuse(asked.reading_field, "says how to read a maze that you give. Leave it out.");
    }
    asked.options.world = maze;
    return make_spec(spec, &asked.options);
}
