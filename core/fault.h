// Filling in a fault. Each macro is false, for its caller to return in turn.
#ifndef TREASURE_MAZE_CORE_FAULT_H
#define TREASURE_MAZE_CORE_FAULT_H

#include <stdbool.h>
#include <treasure_maze/fault.h>

void tm_fault_set(tm_fault *fault, tm_fault_kind kind, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define tm_bad_field(fault, ...) (tm_fault_set(fault, TM_BAD_FIELD, __VA_ARGS__), false)
#define tm_bad_maze(fault, ...) (tm_fault_set(fault, TM_BAD_MAZE, __VA_ARGS__), false)
#define tm_out_of_memory(fault)                                                                    \
    (tm_fault_set(fault, TM_OUT_OF_MEMORY, NULL, "Out of memory."), false)

#endif
