#include "ops/json_output.h"

#include "base/clock.h"
#include "base/digits.h"
#include "ops/json_arena.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <treasure_maze/world.h>
#include <uuid.h>

enum { MAX_NUMBER_SIZE = sizeof "-9223372036854775808.0000," };

static void end_value(struct buffer *out, char *at) {
    *at++ = ',';
    out->length = (size_t)(at - out->data);
}

void write_int(struct buffer *out, int64_t value) {
    char *at = buffer_room(out, MAX_NUMBER_SIZE);
    if (at) {
        uint64_t magnitude = write_sign(&at, value);
        end_value(out, write_digits(at, magnitude));
    }
}

void write_reward(struct buffer *out, tm_reward reward) {
    char *at = buffer_room(out, MAX_NUMBER_SIZE);
    if (!at) {
        return;
    }
    uint64_t magnitude = write_sign(&at, reward);
    at = write_digits(at, magnitude / TM_REWARD_UNIT);
    unsigned fraction = magnitude % TM_REWARD_UNIT;
    if (fraction > 0) {
        *at++ = '.';
    }
    for (; fraction > 0; fraction = fraction * 10 % TM_REWARD_UNIT) {
        *at++ = (char)('0' + fraction * 10 / TM_REWARD_UNIT);
    }
    end_value(out, at);
}

void write_cell(struct buffer *out, tm_cell cell) {
    char *at = buffer_room(out, (size_t)2 * MAX_NUMBER_SIZE);
    if (at) {
        *at++ = '[';
        at = write_digits(at, (uint32_t)cell.row);
        *at++ = ',';
        at = write_digits(at, (uint32_t)cell.col);
        *at++ = ']';
        end_value(out, at);
    }
}

void write_word(struct buffer *out, const char *word) {
    if (!word || !*word) {
        put_null(out, NULL);
        return;
    }
    size_t length = strlen(word);
    char *at = buffer_room(out, length + 3);
    if (at) {
        *at++ = '"';
        at = mempcpy(at, word, length);
        *at++ = '"';
        end_value(out, at);
    }
}

bool take_back_comma(struct buffer *out) {
    bool has_comma = out->length > 0 && out->data[out->length - 1] == ',';
    out->length -= has_comma;
    return has_comma;
}

void write_close(struct buffer *out, char bracket) {
    take_back_comma(out);
    buffer_append(out, (char[]){bracket, ','}, 2);
}

void end_document(struct buffer *out) {
    take_back_comma(out);
    buffer_put(out, "\n");
}

void close_document(struct buffer *out) {
    close_object(out);
    end_document(out);
}

void put_bare_int(struct buffer *out, int64_t value) {
    write_int(out, value);
    take_back_comma(out);
}

void open_event_data(struct buffer *out, const char *name) {
    buffer_put(out, "event: ");
    buffer_put(out, name);
    buffer_put(out, "\ndata: {");
}

void close_event(struct buffer *out) {
    close_document(out);
    buffer_put(out, "\n");
}

void put_int_if(struct buffer *out, const char *key, bool present, int64_t value) {
    if (present) {
        put_int(out, key, value);
    } else {
        put_null(out, key);
    }
}

void put_cell_if(struct buffer *out, const char *key, bool present, tm_cell cell) {
    if (present) {
        put_cell(out, key, cell);
    } else {
        put_null(out, key);
    }
}

void put_floor(struct buffer *out, const char *key, tm_reward floor) {
    if (floor != TM_NO_FLOOR) {
        put_reward(out, key, floor);
    } else {
        put_null(out, key);
    }
}

void put_real(struct buffer *out, const char *key, double value) {
    char text[sizeof "-1.2345678901234567e-308"] = "0";
    for (int precision = DBL_DIG;
         value != 0 && precision <= DBL_DECIMAL_DIG && strtod(text, NULL) != value; precision++) {
        (void)snprintf(text, sizeof text, "%.*g", precision, value);
    }
    put_key(out, key);
    buffer_put(out, text);
    buffer_put(out, ",");
}

static int append_dumped(const char *bytes, size_t size, void *out) {
    buffer_append(out, bytes, size);
    return 0;
}

void put_json(struct buffer *out, const char *key, const json_t *json) {
    put_key(out, key);
    out->failed |= json_dump_callback(json, append_dumped, out, JSON_ENCODE_ANY) != 0;
    buffer_put(out, ",");
}

void put_text(struct buffer *out, const char *key, const char *text) {
    struct json_scope scope = json_scope_begin();
    put_json(out, key, json_string(text));
    out->failed |= !json_scope_end(scope);
}

void put_printable(struct buffer *out, const char *key, const char *text) {
    if (!text || !*text) {
        put_null(out, key);
        return;
    }
    if (strchr(text, '"') || strchr(text, '\\')) {
        put_text(out, key, text);
        return;
    }
    put_key(out, key);
    buffer_put(out, "\"");
    for (const char *end = NULL; (end = strchr(text, '\n')); text = end + 1) {
        buffer_append(out, text, (size_t)(end - text));
        buffer_put(out, "\\n");
    }
    buffer_put(out, text);
    buffer_put(out, "\",");
}

void put_uuid(struct buffer *out, const char *key, const unsigned char *id) {
    char text[UUID_STR_LEN] = "";
    if (id) {
        uuid_unparse_lower(id, text);
    }
    put_word(out, key, text);
}

void put_time(struct buffer *out, const char *key, int64_t unix_ms) {
    char text[TIMESTAMP_SIZE] = "";
    if (unix_ms != 0) {
        clock_format(text, unix_ms);
    }
    put_word(out, key, text);
}

void put_tile_symbols(struct buffer *out, const uint8_t *tiles, size_t count) {
    char *at = buffer_room(out, count + sizeof "\"\",");
    if (at) {
        *at++ = '"';
        for (size_t i = 0; i < count; i++) {
            *at++ = tm_tile_symbol(tiles[i]);
        }
        *at++ = '"';
        end_value(out, at);
    }
}

static char *known_cells(char *restrict at, const uint8_t *restrict cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        at[2 * i] = (char)('0' + cells[i]);
        at[2 * i + 1] = ',';
    }
    return at + 2 * count;
}

void put_grid_cells(struct buffer *out, const uint8_t *cells, size_t count) {
    static const char words[][4] = {
        "0,", "1,", "2,", "3,", "4,", "5,", "6,", "7,", "8,", "9,", [TM_UNSEEN] = "-1,"};
    char *at = buffer_room(out, 3 * count + 1);
    if (!at) {
        return;
    }
    if (!memchr(cells, TM_UNSEEN, count)) {
        at = known_cells(at, cells, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            memcpy(at, words[cells[i]], sizeof *words);
            at += 2 + (cells[i] == TM_UNSEEN);
        }
    }
    out->length = (size_t)(at - out->data);
}
