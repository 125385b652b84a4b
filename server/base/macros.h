#ifndef BASE_MACROS_H
#define BASE_MACROS_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// The struct that holds `pointer` as its `member`.
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

#endif
