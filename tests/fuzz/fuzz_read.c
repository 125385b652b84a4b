// Feeds the maze reader any bytes, under several options, and checks what read.h promises.
// The files in tests/mazes make a good corpus to start from.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <treasure_maze/read.h>
#include <treasure_maze/world.h>

#include "fuzz.h"

static void require(bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", promise);
        abort();
    }
}

static bool same_maze(const tm_maze *a, const tm_maze *b) {
    return a->grid.rows == b->grid.rows && a->grid.cols == b->grid.cols &&
           tm_cell_equal(a->start, b->start) && tm_cell_equal(a->target, b->target) &&
           memcmp(a->grid.cells, b->grid.cells, tm_grid_size(&a->grid)) == 0;
}

static void check_reads_as(const tm_maze *maze, const char *text, size_t length,
                           const tm_read_options *options, const char *promise) {
    tm_reading again;
    require(tm_read(&again, text, length, options) == TM_READ_OK && same_maze(maze, &again.maze),
            promise);
    tm_grid_free(&again.maze.grid);
}

static void check_picture_reads_back(const tm_maze *maze) {
    size_t width = (size_t)maze->grid.cols + 1;
    char *picture = malloc(width * (size_t)maze->grid.rows);
    require(picture != NULL, "there is memory for a picture");
    char *out = picture;
    for (tm_cell at = {0, 0}; at.row < maze->grid.rows; at.row++) {
        for (at.col = 0; at.col < maze->grid.cols; at.col++) {
            tm_tile tile =
                tm_cell_equal(at, maze->start) ? TM_PLAYER : tm_grid_tile(&maze->grid, at);
            *out++ = tm_tile_symbol(tm_cell_equal(at, maze->target) ? TM_TREASURE : tile);
        }
        *out++ = '\n';
    }
    check_reads_as(maze, picture, (size_t)(out - picture), &(tm_read_options){0},
                   "a maze's picture reads back as the same maze");
    free(picture);
}

static void check_crlf_changes_nothing(const tm_maze *maze, const char *text, size_t length,
                                       const tm_read_options *options) {
    char *crlf = malloc(2 * length);
    require(crlf != NULL, "there is memory for a copy");
    char *out = crlf;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n' && (i == 0 || text[i - 1] != '\r')) {
            *out++ = '\r';
        }
        *out++ = text[i];
    }
    check_reads_as(maze, crlf, (size_t)(out - crlf), options, "CRLF changes nothing");
    free(crlf);
}

static void check_success(const tm_reading *reading, const tm_read_options *options) {
    const tm_maze *maze = &reading->maze;
    require(maze->grid.rows >= TM_MIN_SIDE && maze->grid.rows <= TM_MAX_SIDE &&
                maze->grid.cols >= TM_MIN_SIDE && maze->grid.cols <= TM_MAX_SIDE,
            "the sides are in range");
    require(tm_maze_check_ends(maze) == TM_ENDS_FINE, "the ends are open and differ");
    require(!options->start || tm_cell_equal(maze->start, *options->start), "a given start holds");
    require(!options->target || tm_cell_equal(maze->target, *options->target),
            "a given target holds");
    require(reading->format && memchr(reading->wall, '\0', sizeof reading->wall),
            "the format and the wall are named");
}

static void check_failure(const tm_reading *reading, tm_read_status status, size_t length) {
    require(reading->maze.grid.cells == NULL, "a failure leaves nothing to free");
    require((status == TM_READ_BAD_ENDS) == (reading->ends != TM_ENDS_FINE), "bad ends are named");
    require((reading->line > 0) == (reading->column > 0) &&
                (size_t)reading->line + (size_t)reading->column <= length + 2,
            "the place is in the text");
    const char *at = reading->message;
    while ((unsigned char)*at >= ' ') {
        at++;
    }
    require(at > reading->message && *at == '\0' && at[-1] == '.',
            "the message is whole and printable");
}

static void check_choices(const tm_reading *reading, tm_read_status status, const char *text,
                          size_t length) {
    require((status == TM_READ_AMBIGUOUS) == (reading->choice_count > 0), "a question has answers");
    for (int i = 0; i < reading->choice_count; i++) {
        tm_reading chosen;
        tm_read_options options = tm_choice_options(&reading->choices[i]);
        require(tm_read(&chosen, text, length, &options) == TM_READ_OK, "each choice succeeds");
        tm_grid_free(&chosen.maze.grid);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const tm_read_options options[] = {
        {.wall = TM_WALL_UNSTATED},
        {.wall = TM_WALL_USUALLY_0, .rows_only = true},
        {.wall = TM_WALL_IS_1, .start = &(tm_cell){1, 1}},
        {.wall = TM_WALL_IS_0, .target = &(tm_cell){0, 2}},
        {.verbatim = true, .first_line = 2, .last_line = 9, .legend = {"x,space", "-1"}},
    };
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        tm_reading reading;
        tm_read_status status = tm_read(&reading, text, size, &options[i]);
        if (status == TM_READ_OK) {
            check_success(&reading, &options[i]);
            require(tm_grid_size(&reading.maze.grid) <= tm_read_max_cells(text, size),
                    "the bound on cells holds");
            const tm_grid *grid = &reading.maze.grid;
            // With no floor in sight, O could be the floor.
            if (!tm_grid_has_tiles(grid) || tm_grid_count(grid, TM_OPEN, tm_grid_size(grid)) > 2) {
                check_picture_reads_back(&reading.maze);
            }
            check_crlf_changes_nothing(&reading.maze, text, size, &options[i]);
            tm_grid_free(&reading.maze.grid);
        } else {
            check_failure(&reading, status, size);
            check_choices(&reading, status, text, size);
        }
    }
    return 0;
}
