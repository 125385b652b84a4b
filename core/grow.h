// Growth for the lists that the searches keep.
#ifndef TREASURE_MAZE_GROW_H
#define TREASURE_MAZE_GROW_H

#include <stdint.h>
#include <stdlib.h>

// Gives the items in twice the room. Without memory it gives NULL, and changes nothing.
static inline void *tm_grow(void *items, int32_t *capacity, size_t item_size) {
    enum { FIRST_CAPACITY = 32 };
    int32_t wanted = *capacity ? 2 * *capacity : FIRST_CAPACITY;
    void *grown = realloc(items, (size_t)wanted * item_size);
    if (grown) {
        *capacity = wanted;
    }
    return grown;
}

#endif
