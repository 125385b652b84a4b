// Reads a maze from text in the forms that people keep them: number matrices, character grids,
// MovingAI maps and thin-wall drawings.
#ifndef TREASURE_MAZE_READ_H
#define TREASURE_MAZE_READ_H

#include <treasure_maze/grid.h>

// Which digit is the wall in a number matrix. Where 2 and 3 mark the ends, the first two take 1.
typedef enum {
    TM_WALL_UNSTATED,  // 0, unless the matrix suggests 1: then it is ambiguous
    TM_WALL_USUALLY_0, // 0, whatever the matrix suggests
    TM_WALL_IS_0,
    TM_WALL_IS_1,
} tm_wall_digit;

typedef struct {
    tm_wall_digit wall;
    const tm_cell *start; // unless NULL, these overrule the file's markers
    const tm_cell *target;
    bool rows_only; // each line is a row: there is no title, and spaces at the ends are cells
} tm_read_options;

typedef enum {
    TM_READ_OK,
    TM_READ_INVALID,
    TM_READ_AMBIGUOUS,
    TM_READ_BAD_ENDS, // the grid is sound; `ends` says what is wrong with the start or target
    TM_READ_NO_MEMORY,
} tm_read_status;

typedef struct {
    // On success, and with TM_READ_BAD_ENDS, when the maze has its size and ends but no cells.
    tm_maze maze;
    const char *format; // "matrix", "characters", "movingai" or "thin_walls"
    char wall[24];      // the symbols that were taken for walls, in UTF-8

    // On failure.
    tm_ends_fault ends;
    int32_t line;      // from 1, or 0 if the fault has no one place
    int32_t column;    // in characters from 1, or 0
    char message[256]; // the cause and the fix, always valid UTF-8, without the line and column
} tm_reading;

// On success the caller frees `reading->maze.grid`.
tm_read_status tm_read(tm_reading *reading, const char *text, size_t length,
                       const tm_read_options *options);

#endif
