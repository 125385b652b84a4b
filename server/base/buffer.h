// A growing run of bytes. Failure to grow is sticky, so a writer checks once, at the end.
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/macros.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct buffer {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
    bool borrowed; // `data` is not from malloc
};

// A buffer that uses `storage` until it outgrows it.
#define BUFFER_ON(storage) ((struct buffer){(storage), 0, sizeof(storage), .borrowed = true})

bool buffer_grow(struct buffer *buffer, size_t extra);
void buffer_free(struct buffer *buffer);
void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Room for `size` more bytes, or NULL. The caller adds what it writes to `length`.
ALWAYS_INLINE char *buffer_room(struct buffer *buffer, size_t size) {
    if (buffer->capacity - buffer->length <= size && !buffer_grow(buffer, size)) {
        return NULL;
    }
    return buffer->data + buffer->length;
}

// Adds `size` bytes for the caller to fill, or returns NULL.
ALWAYS_INLINE char *buffer_extend(struct buffer *buffer, size_t size) {
    char *room = buffer_room(buffer, size);
    if (room) {
        buffer->length += size;
    }
    return room;
}

ALWAYS_INLINE void buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    char *room = buffer_extend(buffer, size);
    if (room && size > 0) {
        memcpy(room, bytes, size);
    }
}

ALWAYS_INLINE void buffer_put(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

#endif
