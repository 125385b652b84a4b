// Chooses the start and the target, and leaves the grid as walls and open cells.
#include "reader.h"

#include <stdlib.h>
#include <treasure_maze/solve.h>

// Cells on the border that have some role: how many, and the first two.
typedef struct {
    int32_t count;
    tm_cell cells[2];
} gaps;

static gaps find_gaps(const tm_grid *grid, uint8_t role, const tm_cell *except) {
    gaps found = {0};
    for (tm_cell at = {0, 0}; at.row < grid->rows; at.row++) {
        int32_t step = at.row == 0 || at.row == grid->rows - 1 ? 1 : grid->cols - 1;
        for (at.col = 0; at.col < grid->cols; at.col += step) {
            bool counts = grid->cells[tm_grid_index(grid, at)] == role &&
                          !(except && tm_cell_equal(at, *except));
            if (counts && found.count++ < 2) {
                found.cells[found.count - 1] = at;
            }
        }
    }
    return found;
}

static tm_cell cell_at(const tm_grid *grid, size_t index) {
    return (tm_cell){(int32_t)(index / (size_t)grid->cols), (int32_t)(index % (size_t)grid->cols)};
}

// Sets `end` to the cell that was asked for or else the first with the role, if there is either.
static bool find_end(const tm_grid *grid, const tm_cell *asked, uint8_t role, tm_cell *end) {
    const uint8_t *mark = memchr(grid->cells, role, tm_grid_size(grid));
    if (asked || mark) {
        *end = asked ? *asked : cell_at(grid, (size_t)(mark - grid->cells));
    }
    return asked || mark;
}

// A drawing's unmarked ends are the gaps in its frame, if it has just the gaps for them.
static void use_gaps(tm_maze *maze, bool has_start, bool has_target) {
    const tm_grid *grid = &maze->grid;
    bool framed = grid->cells[0] == TM_WALL && grid->cells[tm_grid_size(grid) - 1] == TM_WALL;
    const tm_cell *known = has_start ? &maze->start : &maze->target;
    gaps found = find_gaps(grid, TM_ROLE_FLOOR, has_start || has_target ? known : NULL);
    if (framed && found.count == !has_start + !has_target) {
        maze->start = has_start ? maze->start : found.cells[0];
        maze->target = has_target ? maze->target : found.cells[found.count - 1];
    }
}

static bool choose_ends(tm_reader *reader) {
    tm_maze *maze = &reader->reading->maze;
    int32_t inset = reader->format == TM_THIN_WALLS; // its corners are posts
    maze->start = (tm_cell){inset, inset};
    maze->target = (tm_cell){maze->grid.rows - 1 - inset, maze->grid.cols - 1 - inset};
    bool has_start = find_end(&maze->grid, reader->options->start, TM_ROLE_START, &maze->start);
    bool has_target = find_end(&maze->grid, reader->options->target, TM_ROLE_GOAL, &maze->target);
    if (reader->format == TM_CHARACTERS || reader->format == TM_THIN_WALLS) {
        use_gaps(maze, has_start, has_target);
    }
    return (has_start && has_target) || tm_check_no_end_note(reader);
}

static void open_marks(tm_grid *grid) {
    uint8_t *cells = grid->cells;
    for (size_t i = 0, size = tm_grid_size(grid); i < size; i++) {
        cells[i] = cells[i] == TM_ROLE_WALL ? TM_WALL : TM_OPEN;
    }
}

static bool has_several_goals(const tm_grid *grid) {
    const uint8_t *end = grid->cells + tm_grid_size(grid);
    const uint8_t *first = memchr(grid->cells, TM_ROLE_GOAL, tm_grid_size(grid));
    return first && memchr(first + 1, TM_ROLE_GOAL, (size_t)(end - first - 1));
}

// Of goals equally near, or all out of reach, takes the first. One under the start doesn't count.
static void take_nearest_goal(tm_maze *maze, const int32_t *distances) {
    int64_t least = INT64_MAX;
    for (size_t i = 0, size = tm_grid_size(&maze->grid); i < size; i++) {
        int32_t distance = distances[i] == TM_NO_ROUTE ? INT32_MAX : distances[i];
        if (maze->grid.cells[i] == TM_ROLE_GOAL && distance > 0 && distance < least) {
            least = distance;
            maze->target = cell_at(&maze->grid, i);
        }
    }
}

static bool choose_among_goals(tm_reader *reader) {
    tm_maze *maze = &reader->reading->maze;
    if (reader->options->target || !has_several_goals(&maze->grid)) {
        return true;
    }
    tm_grid plain;
    if (!tm_grid_copy(&plain, &maze->grid)) {
        return tm_out_of_memory(reader);
    }
    open_marks(&plain);
    bool can_start = tm_grid_is_open(&plain, maze->start);
    int32_t *distances = can_start ? tm_distances(&plain, maze->start) : NULL;
    tm_grid_free(&plain);
    if (!distances) {
        return !can_start || tm_out_of_memory(reader);
    }
    take_nearest_goal(maze, distances);
    free(distances);
    return true;
}

static bool check_wall_digit(tm_reader *reader, tm_ends_fault fault) {
    if (!reader->wall_assumed || fault == TM_START_OUTSIDE || fault == TM_TARGET_OUTSIDE) {
        return true;
    }
    if (fault == TM_START_ON_WALL || fault == TM_TARGET_ON_WALL) {
        return tm_ambiguous_wall(reader, fault == TM_START_ON_WALL ? "The start is on a 0"
                                                                   : "The target is on a 0");
    }
    return find_gaps(&reader->reading->maze.grid, TM_WALL, NULL).count > 2 ||
           tm_ambiguous_wall(reader, "The border is all or nearly all 1, like an outer wall");
}

static bool check_ends(tm_reader *reader, tm_ends_fault fault) {
    static const char *const messages[] = {
        [TM_START_OUTSIDE] = "The start is outside the maze.",
        [TM_TARGET_OUTSIDE] = "The target is outside the maze.",
        [TM_START_ON_WALL] = "The start is on a wall. Choose an open cell with start=ROW,COL.",
        [TM_TARGET_ON_WALL] = "The target is on a wall. Choose an open cell with target=ROW,COL.",
        [TM_ENDS_COINCIDE] = "The start and the target are the same cell.",
    };
    if (fault == TM_ENDS_FINE) {
        return true;
    }
    tm_invalid(reader, NULL, "%s", messages[fault]);
    reader->status = TM_READ_BAD_ENDS;
    reader->reading->ends = fault;
    return false;
}

bool tm_place_ends(tm_reader *reader) {
    if (!choose_ends(reader) || !choose_among_goals(reader)) {
        return false;
    }
    open_marks(&reader->reading->maze.grid);
    tm_ends_fault fault = tm_maze_check_ends(&reader->reading->maze);
    return check_wall_digit(reader, fault) && check_ends(reader, fault);
}
