#include "sight.h"

#include <string.h>
#include <treasure_maze/fog.h>

#include "agent/plan.h"

// A stretch of one row or column. Each side remembers, for each row and column, one stretch that
// it has seen whole, so that a walk with a long sight does not mark the same cells at every step.
typedef struct tm_span {
    int16_t begin;
    int16_t end;
} span;

// Up to this sight, marking cells again is quicker than remembering them.
enum { SHORT_SIGHT = 8 };

static size_t line_count(const tm_grid *grid) {
    return (size_t)grid->rows + (size_t)grid->cols;
}

size_t tm_sight_memory(const tm_grid *grid, int32_t sight) {
    return sight > SHORT_SIGHT ? 2 * line_count(grid) * sizeof(span) : 0;
}

// The strip is one row high or one column wide.
static inline void mark_strip(TreasureMaze *game, tm_area strip, unsigned viewers) {
    const tm_grid *grid = &game->maze.grid;
    uint8_t *marks = game->marks + tm_grid_index(grid, strip.first);
    ptrdiff_t stride = strip.rows == 1 ? 1 : grid->cols;
    for (int32_t i = 0; i < strip.rows * strip.cols; i++) {
        marks[i * stride] |= viewers;
    }
    if ((viewers & TM_AGENT_SAW) && game->plan) {
        tm_plan_learn(game->plan, grid, strip);
    }
}

void tm_sight_begin(TreasureMaze *game) {
    const tm_grid *grid = &game->maze.grid;
    if (game->seen_spans) {
        memset(game->seen_spans, 0, tm_sight_memory(grid, game->rules.sight));
    }
    tm_area window = tm_fog_window(grid, game->episode_start, game->rules.sight);
    for (int32_t i = 0; i < window.rows; i++) {
        tm_area row = {{window.first.row + i, window.first.col}, 1, window.cols};
        mark_strip(game, row, TM_PLAYER_SAW | TM_AGENT_SAW);
    }
}

// Lines count the rows and then the columns.
static void mark_line(TreasureMaze *game, tm_mark viewer, int32_t line, int32_t begin,
                      int32_t end) {
    int32_t col = line - game->maze.grid.rows;
    if (col < 0) {
        mark_strip(game, (tm_area){{line, begin}, 1, end - begin}, viewer);
    } else {
        mark_strip(game, (tm_area){{begin, col}, end - begin, 1}, viewer);
    }
}

static void see_line(TreasureMaze *game, tm_mark viewer, int32_t line, int32_t begin, int32_t end) {
    size_t viewers_first = viewer == TM_AGENT_SAW ? line_count(&game->maze.grid) : 0;
    span *seen = game->seen_spans + viewers_first + line;
    if (end < seen->begin || begin > seen->end) {
        *seen = (span){(int16_t)begin, (int16_t)begin};
    }
    if (begin < seen->begin) {
        mark_line(game, viewer, line, begin, seen->begin);
        seen->begin = (int16_t)begin;
    }
    if (end > seen->end) {
        mark_line(game, viewer, line, seen->end, end);
        seen->end = (int16_t)end;
    }
}

void tm_sight_advance(TreasureMaze *game, tm_mark viewer, tm_cell cell, tm_action action) {
    const tm_grid *grid = &game->maze.grid;
    tm_area edge = tm_fog_leading_edge(grid, cell, game->rules.sight, action);
    tm_cell first = edge.first;
    if (edge.rows == 0) {
        return;
    }
    if (!game->seen_spans) {
        mark_strip(game, edge, viewer);
    } else if (action == TM_UP || action == TM_DOWN) {
        see_line(game, viewer, first.row, first.col, first.col + edge.cols);
    } else {
        see_line(game, viewer, grid->rows + first.col, first.row, first.row + edge.rows);
    }
}
