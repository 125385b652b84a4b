// Writes JSON straight into a buffer, which is several times faster than building jansson values.
// It formats only numbers and plain text; whatever else needs escaping goes through jansson.
//
// Each function takes a member's key, or NULL within an array. Every value is followed by a comma,
// and whatever closes the value's container takes the last comma back.
#ifndef OPS_JSON_OUTPUT_H
#define OPS_JSON_OUTPUT_H

#include "base/buffer.h"

#include <treasure_maze/progress.h>

void write_int(struct buffer *out, int64_t value);
void write_reward(struct buffer *out, tm_reward reward);
void write_cell(struct buffer *out, tm_cell cell);
void write_word(struct buffer *out, const char *word);
void write_close(struct buffer *out, char bracket);

// Inlined, like its callers, so that keys become constant stores.
ALWAYS_INLINE void put_key(struct buffer *out, const char *key) {
    size_t length = key ? strlen(key) : 0;
    char *room = key ? buffer_extend(out, length + 3) : NULL;
    if (room) {
        room[0] = '"';
        memcpy(room + 1, key, length); // NOLINT(bugprone-not-null-terminated-result)
        room[length + 1] = '"';
        room[length + 2] = ':';
    }
}

ALWAYS_INLINE void open_object(struct buffer *out, const char *key) {
    put_key(out, key);
    buffer_put(out, "{");
}

ALWAYS_INLINE void open_array(struct buffer *out, const char *key) {
    put_key(out, key);
    buffer_put(out, "[");
}

ALWAYS_INLINE void close_object(struct buffer *out) {
    write_close(out, '}');
}

ALWAYS_INLINE void close_array(struct buffer *out) {
    write_close(out, ']');
}

ALWAYS_INLINE void put_null(struct buffer *out, const char *key) {
    put_key(out, key);
    buffer_put(out, "null,");
}

ALWAYS_INLINE void put_bool(struct buffer *out, const char *key, bool value) {
    put_key(out, key);
    if (value) {
        buffer_put(out, "true,");
    } else {
        buffer_put(out, "false,");
    }
}

ALWAYS_INLINE void put_int(struct buffer *out, const char *key, int64_t value) {
    put_key(out, key);
    write_int(out, value);
}

ALWAYS_INLINE void put_reward(struct buffer *out, const char *key, tm_reward reward) {
    put_key(out, key);
    write_reward(out, reward);
}

ALWAYS_INLINE void put_cell(struct buffer *out, const char *key, tm_cell cell) {
    put_key(out, key);
    write_cell(out, cell);
}

// Text that needs no escaping. NULL and "" are written as null.
ALWAYS_INLINE void put_word(struct buffer *out, const char *key, const char *word) {
    put_key(out, key);
    write_word(out, word);
}

// The value if `present`, and otherwise null.
void put_int_if(struct buffer *out, const char *key, bool present, int64_t value);
void put_cell_if(struct buffer *out, const char *key, bool present, tm_cell cell);
// Null for TM_NO_FLOOR.
void put_floor(struct buffer *out, const char *key, tm_reward floor);

// A finite number, in the fewest digits that give it back exactly.
void put_real(struct buffer *out, const char *key, double value);
// Any UTF-8.
void put_text(struct buffer *out, const char *key, const char *text);
// UTF-8 with no control characters but line breaks, such as a name or a report. It seldom needs
// jansson, which would take most of the time of such a reply. NULL and "" are written as null.
void put_printable(struct buffer *out, const char *key, const char *text);
// Any of jansson's values.
struct json_t;
void put_json(struct buffer *out, const char *key, const struct json_t *json);
// NULL is written as null.
void put_uuid(struct buffer *out, const char *key, const unsigned char *id);
// 0 is written as null.
void put_time(struct buffer *out, const char *key, int64_t unix_ms);
// An array item: a row of tile codes as their symbols.
void put_tile_symbols(struct buffer *out, const uint8_t *tiles, size_t count);
// Array items for tile codes, with -1 for TM_UNSEEN.
void put_grid_cells(struct buffer *out, const uint8_t *cells, size_t count);

// False if there is none at the end.
bool take_back_comma(struct buffer *out);
// Follows the outermost value with a newline.
void end_document(struct buffer *out);
// Closes the outermost object, and ends the document.
void close_document(struct buffer *out);

// A server-sent event whose data is one object. Any id goes before it, in bare numbers.
void put_bare_int(struct buffer *out, int64_t value);
void open_event_data(struct buffer *out, const char *name);
void close_event(struct buffer *out);

#endif
