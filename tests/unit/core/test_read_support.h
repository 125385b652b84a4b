// Assertions for the reader's tests. A maze is shown as a picture: tile symbols and S, with /
// between rows.
#ifndef TESTS_CORE_TEST_READ_SUPPORT_H
#define TESTS_CORE_TEST_READ_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <treasure_maze/read.h>
#include <treasure_maze/world.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define AT(row, col) (&(const tm_cell){row, col})
#define WITH(...) ((tm_read_options){__VA_ARGS__})
#define PLAIN WITH(0)

// Reads a copy with no NUL after it, so that a sanitizer sees any step past the end.
static inline tm_read_status read_text(tm_reading *reading, const char *text,
                                       tm_read_options options) {
    size_t length = strlen(text);
    char *copy = malloc(length + !length);
    assert_non_null(copy);
    for (size_t i = 0; i < length; i++) {
        copy[i] = text[i];
    }
    tm_read_status status = tm_read(reading, copy, length, &options);
    free(copy);
    return status;
}

static inline char picture_symbol(const tm_maze *maze, tm_cell cell) {
    int end = tm_cell_equal(cell, maze->start) + 2 * tm_cell_equal(cell, maze->target);
    tm_tile tile = tm_grid_tile(&maze->grid, cell);
    return (char)(end == 0 ? tm_tile_symbol(tile) : (tile == TM_OPEN ? ".SG!" : "!!!!")[end]);
}

// Returns the reading, without its cells.
static inline tm_reading assert_reads_with(tm_read_options options, const char *text,
                                           const char *expected) {
    tm_reading reading;
    if (read_text(&reading, text, options) != TM_READ_OK) {
        fail_msg("%s\nwas refused at %d:%d: %s", text, reading.line, reading.column,
                 reading.message);
    }
    char picture[512];
    const tm_grid *grid = &reading.maze.grid;
    assert_in_range(tm_grid_size(grid) + (size_t)grid->rows, 1, sizeof picture - 1);
    size_t length = 0;
    for (tm_cell at = {0, 0}; at.row < grid->rows; at.row++) {
        for (at.col = 0; at.col < grid->cols; at.col++) {
            picture[length++] = picture_symbol(&reading.maze, at);
        }
        picture[length] = '/';
        length += at.row + 1 < grid->rows;
    }
    picture[length] = '\0';
    tm_grid_free(&reading.maze.grid);
    if (strcmp(picture, expected) != 0) {
        fail_msg("%s\nwas read as %s, not %s", text, picture, expected);
    }
    return reading;
}

static inline tm_reading assert_reads(const char *text, const char *expected) {
    return assert_reads_with(PLAIN, text, expected);
}

static inline tm_reading assert_refused(tm_read_options options, const char *text,
                                        tm_read_status expected, const char *words) {
    tm_reading reading;
    tm_read_status status = read_text(&reading, text, options);
    if (status != expected || !strstr(reading.message, words)) {
        fail_msg("%.200s\ngave status %d and \"%s\", not %d and \"%s\"", text, status,
                 reading.message, expected, words);
    }
    assert_null(reading.maze.grid.cells);
    assert_int_equal(reading.choice_count > 0, status == TM_READ_AMBIGUOUS);
    for (int i = 0; i < reading.choice_count; i++) {
        tm_reading chosen;
        assert_int_equal(read_text(&chosen, text, tm_choice_options(&reading.choices[i])),
                         TM_READ_OK);
        tm_grid_free(&chosen.maze.grid);
    }
    return reading;
}

static inline void assert_stops_at(tm_read_status status, const char *text, int32_t line,
                                   int32_t column, const char *words) {
    tm_reading reading = assert_refused(PLAIN, text, status, words);
    if (reading.line != line || reading.column != column) {
        fail_msg("%.200s\nwas refused at %d:%d, not %d:%d", text, reading.line, reading.column,
                 line, column);
    }
}

#define assert_invalid(...) assert_stops_at(TM_READ_INVALID, __VA_ARGS__)
#define assert_asks(...) assert_stops_at(TM_READ_AMBIGUOUS, __VA_ARGS__)

// The text is ambiguous, and its `nth` choice, from 0, gives this maze.
static inline void assert_offers(const char *text, int nth, const char *expected) {
    tm_reading reading = assert_refused(PLAIN, text, TM_READ_AMBIGUOUS, "");
    assert_in_range(nth, 0, reading.choice_count - 1);
    assert_reads_with(tm_choice_options(&reading.choices[nth]), text, expected);
}

static inline tm_reading assert_ambiguous(const char *text, const char *words) {
    return assert_refused(PLAIN, text, TM_READ_AMBIGUOUS, words);
}

#endif
