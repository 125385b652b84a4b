// Numbers as they are saved: seven bits to a byte, lowest first (LEB128).
#ifndef TREASURE_MAZE_VARINT_H
#define TREASURE_MAZE_VARINT_H

#include <stddef.h>
#include <stdint.h>

enum { TM_VARINT_MOST_BYTES = 10 };

// Returns how many bytes it wrote.
static inline size_t tm_varint_encode(uint64_t number, uint8_t *bytes) {
    size_t length = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[length++] = (uint8_t)(number | 0x80);
    }
    bytes[length] = (uint8_t)number;
    return length + 1;
}

// Returns how many bytes it read, or 0 if they do not begin with a whole number.
static inline size_t tm_varint_decode(const uint8_t *bytes, size_t length, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < length && i < TM_VARINT_MOST_BYTES; i++) {
        *number |= (uint64_t)(bytes[i] & 0x7f) << 7 * i;
        if (bytes[i] < 0x80) {
            return i + 1;
        }
    }
    return 0;
}

#endif
