#include "packed.h"

enum { BYTES_BEFORE_VIEWS = sizeof(float) + 4 * sizeof(uint16_t) + 1, BYTES_AFTER_VIEWS = 2 };

static bool has_size(const Py_buffer *buffer, size_t size) {
    if ((size_t)buffer->len != size) {
        PyErr_Format(PyExc_ValueError, "a buffer has %zd bytes, not %zu", buffer->len, size);
    }
    return (size_t)buffer->len == size;
}

bool packed_arrays(tm_batch_arrays *arrays, const Py_buffer *buffer, size_t count,
                   size_t view_size) {
    if (!has_size(buffer, count * (BYTES_BEFORE_VIEWS + view_size + BYTES_AFTER_VIEWS))) {
        return false;
    }
    float *reward = buffer->buf;
    uint16_t *places = (uint16_t *)(reward + count);
    uint8_t *views = (uint8_t *)buffer->buf + count * BYTES_BEFORE_VIEWS;
    *arrays = (tm_batch_arrays){
        .reward = reward,
        .row = places,
        .col = places + count,
        .target_row = places + 2 * count,
        .target_col = places + 3 * count,
        .flags = views - count,
        .views = view_size > 0 ? views : NULL,
        .valid_actions = views + count * view_size,
        .ending = views + count * view_size + count,
    };
    return true;
}

// pack_actions(int64 array) -> bytes
PyObject *pack_actions(PyObject *module, PyObject *actions) {
    (void)module;
    Py_buffer buffer;
    if (PyObject_GetBuffer(actions, &buffer, PyBUF_SIMPLE) < 0) {
        return NULL;
    }
    const uint64_t *wide = buffer.buf;
    Py_ssize_t count = buffer.len / (Py_ssize_t)sizeof *wide;
    PyObject *packed = PyBytes_FromStringAndSize(NULL, count);
    uint64_t all_bits = 0;
    if (packed) {
        char *restrict narrow = PyBytes_AS_STRING(packed);
        for (Py_ssize_t i = 0; i < count; i++) {
            all_bits |= wide[i];
            narrow[i] = (char)wide[i];
        }
    }
    PyBuffer_Release(&buffer);
    if (all_bits >= TM_ACTION_COUNT) {
        Py_CLEAR(packed);
        PyErr_SetString(PyExc_ValueError, "an action is 0 (left), 1 (up), 2 (right) or 3 (down).");
    }
    return packed;
}

enum { TERMINATED, TRUNCATED, ENDED, WON, HAS_KEY, BIT_ROWS };

static void spread_flags(bool *restrict bits, const uint8_t *restrict flags, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bits[TERMINATED * count + i] = flags[i] & TM_FLAG_TERMINATED;
        bits[TRUNCATED * count + i] = flags[i] & TM_FLAG_TRUNCATED;
        bits[ENDED * count + i] =
            flags[i] & (TM_FLAG_TERMINATED | TM_FLAG_TRUNCATED | TM_FLAG_FAILED);
        bits[WON * count + i] = false;
        bits[HAS_KEY * count + i] = flags[i] & TM_FLAG_HAS_KEY;
    }
}

static void spread_actions(int8_t *restrict masks, const uint8_t *restrict sets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (tm_action action = TM_LEFT; action <= TM_DOWN; action++) {
            masks[TM_ACTION_COUNT * i + action] = (int8_t)(sets[i] >> action & 1);
        }
    }
}

// `places` has each game's position, and then each game's way to the treasure.
static void pair_places(int32_t *restrict places, tm_batch_arrays arrays, size_t count) {
    int32_t *restrict ways = places + 2 * count;
    for (size_t i = 0; i < count; i++) {
        places[2 * i] = arrays.row[i];
        places[2 * i + 1] = arrays.col[i];
        ways[2 * i] = arrays.target_row[i] - arrays.row[i];
        ways[2 * i + 1] = arrays.target_col[i] - arrays.col[i];
    }
}

// A dict from the index of each game that has ended or failed to its reason, which is None if it
// has failed. Also marks those that have won.
static PyObject *list_endings(const tm_batch_arrays *arrays, bool *bits, size_t count) {
    PyObject *endings = PyDict_New();
    const bool *ended = bits + ENDED * count;
    const bool *next = memchr(ended, true, count);
    while (endings && next) {
        size_t i = (size_t)(next - ended);
        next = memchr(next + 1, true, count - i - 1);
        bool failed = (arrays->flags[i] & TM_FLAG_FAILED) || arrays->ending[i] > TM_END_RESIGNED;
        bits[WON * count + i] = tm_ending_status(arrays->ending[i]) == TM_WIN;
        PyObject *index = PyLong_FromSize_t(i);
        PyObject *reason = Py_BuildValue("z", failed ? NULL : tm_ending_names[arrays->ending[i]]);
        if (!index || !reason || PyDict_SetItem(endings, index, reason) < 0) {
            Py_CLEAR(endings);
        }
        Py_XDECREF(index);
        Py_XDECREF(reason);
    }
    return endings;
}

// unpack(packed, view_size, bits, masks, places) -> endings
PyObject *unpack(PyObject *module, PyObject *arguments) {
    (void)module;
    Py_buffer packed;
    Py_buffer bits;
    Py_buffer masks;
    Py_buffer places;
    Py_ssize_t view_size = 0;
    if (!PyArg_ParseTuple(arguments, "y*nw*w*w*", &packed, &view_size, &bits, &masks, &places)) {
        return NULL;
    }
    size_t count = (size_t)masks.len / TM_ACTION_COUNT;
    tm_batch_arrays arrays;
    PyObject *endings = NULL;
    if (packed_arrays(&arrays, &packed, count, (size_t)view_size) &&
        has_size(&bits, BIT_ROWS * count) && has_size(&places, 4 * count * sizeof(int32_t))) {
        spread_flags(bits.buf, arrays.flags, count);
        spread_actions(masks.buf, arrays.valid_actions, count);
        pair_places(places.buf, arrays, count);
        endings = list_endings(&arrays, bits.buf, count);
    }
    PyBuffer_Release(&packed);
    PyBuffer_Release(&bits);
    PyBuffer_Release(&masks);
    PyBuffer_Release(&places);
    return endings;
}
