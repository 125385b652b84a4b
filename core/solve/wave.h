// The queue of a breadth-first search, as two lists: the cells at the present distance, and those
// one move further. It touches only as much memory as the widest wave needs.
#ifndef TREASURE_MAZE_WAVE_H
#define TREASURE_MAZE_WAVE_H

#include <stdlib.h>

#include "frame.h"

typedef struct {
    tm_place *memory; // for the caller to free; NULL if there was none to be had
    tm_place *front;
    size_t front_count;
    tm_place *next;
    size_t next_count;
} tm_wave;

// Adding without a branch is faster in a maze, where no branch can be foreseen.
static inline void tm_wave_add_if(tm_wave *wave, tm_place place, bool wanted) {
    wave->next[wave->next_count] = place;
    wave->next_count += wanted;
}

// A wave that holds `origin` after its first advance, on a board of so many places.
static inline tm_wave tm_wave_from(size_t places, tm_place origin) {
    // On a chessboard a wave would be all of one colour. A refused place needs room as well.
    size_t widest = places / 2 + 1;
    tm_wave wave = {.memory = malloc(2 * widest * sizeof(tm_place))};
    if (wave.memory) {
        wave.front = wave.memory;
        wave.next = wave.memory + widest;
        tm_wave_add_if(&wave, origin, true);
    }
    return wave;
}

// False when no cell is left.
static inline bool tm_wave_advance(tm_wave *wave) {
    *wave = (tm_wave){wave->memory, wave->next, wave->next_count, wave->front, 0};
    return wave->front_count > 0;
}

#endif
