#include "ops/maze_rooms.h"

#include "ops/json_member.h"
#include "ops/maze_words.h"

static const int side_bits[TM_ACTION_COUNT] = {1, 2, 4, 8};

static const json_t *room_at(const json_t *grid, tm_cell room) {
    return json_array_get(json_array_get(grid, (size_t)room.row), (size_t)room.col);
}

// 1 or 0, or -1 if the room has no such flag.
static int flag_of(const json_t *grid, tm_cell at, tm_action side) {
    const char *const *names[] = {
        [TM_LEFT] = NAMES("west", "left", "w", "leftWall", "left_wall"),
        [TM_UP] = NAMES("north", "top", "up", "n", "topWall", "top_wall"),
        [TM_RIGHT] = NAMES("east", "right", "e", "rightWall", "right_wall"),
        [TM_DOWN] = NAMES("south", "bottom", "down", "s", "bottomWall", "bottom_wall"),
    };
    const json_t *room = room_at(grid, at);
    const json_t *walls = json_object_get(room, "walls");
    // A list goes clockwise from the top, as in CSS.
    const json_t *flag = json_is_array(walls) ? json_array_get(walls, (side + 3) % TM_ACTION_COUNT)
                                              : first_member(walls ? walls : room, names[side]);
    int64_t value = json_is_true(flag);
    return json_is_boolean(flag) || json_whole_number(flag, 0, 1, &value) ? (int)value : -1;
}

bool is_room_grid(const json_t *grid) {
    const tm_cell first = {0, 0};
    return flag_of(grid, first, TM_UP) >= 0 || flag_of(grid, first, TM_RIGHT) >= 0;
}

// A bit for each side whose flag is set, or a negative number if one is missing.
static int flags_of(const json_t *grid, tm_cell room) {
    int flags = 0;
    for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
        flags |= flag_of(grid, room, side) * side_bits[side];
    }
    return flags;
}

// A flag marks a wall in some files and a way in others. Most of the outer sides are walls.
static bool flags_mark_walls(const json_t *grid, tm_cell size) {
    int32_t set = 0;
    for (int32_t row = 0; row < size.row; row++) {
        set += flag_of(grid, (tm_cell){row, 0}, TM_LEFT);
        set += flag_of(grid, (tm_cell){row, size.col - 1}, TM_RIGHT);
    }
    for (int32_t col = 0; col < size.col; col++) {
        set += flag_of(grid, (tm_cell){0, col}, TM_UP);
        set += flag_of(grid, (tm_cell){size.row - 1, col}, TM_DOWN);
    }
    return set > size.row + size.col;
}

static bool draw_rooms(tm_grid *drawing, const json_t *grid, tm_cell size,
                       struct problem *problem) {
    bool mark_walls = flags_mark_walls(grid, size);
    for (tm_cell room = {0, 0}; room.row < size.row; room.row++) {
        size_t width = json_array_size(json_array_get(grid, (size_t)room.row));
        for (room.col = 0; room.col < size.col; room.col++) {
            int flags = flags_of(grid, room);
            if (flags < 0 || width != (size_t)size.col) {
                return problem_fail(problem, INVALID_MAZE, NULL,
                                    "The rows must be equally long, and the cell at [%d, %d] must "
                                    "have north, east, south and west, each true or false.",
                                    room.row, room.col);
            }
            if (!tm_draw_room(drawing, room, mark_walls ? flags : ~flags, side_bits)) {
                return problem_fail(
                    problem, INVALID_MAZE, NULL,
                    "The cell at [%d, %d] and one before it disagree about the wall "
                    "between them. Each list must be a row, from the top down.",
                    room.row, room.col);
            }
            char mark = cell_symbol(room_at(grid, room));
            tm_grid_row(drawing, 2 * room.row + 1)[2 * room.col + 1] =
                mark == 'S' || mark == 'G' ? mark : '.';
        }
    }
    return true;
}

bool rooms_to_rows(struct buffer *text, const json_t *grid, struct problem *problem) {
    size_t rows = json_array_size(grid);
    size_t cols = json_array_size(json_array_get(grid, 0));
    if (2 * rows >= TM_MAX_SIDE || 2 * cols >= TM_MAX_SIDE) {
        return problem_fail(problem, INVALID_MAZE, NULL, "A maze has at most %d rooms a side.",
                            (TM_MAX_SIDE - 1) / 2);
    }
    // The last column holds the line ends.
    tm_grid drawing = {2 * (int32_t)rows + 1, 2 * (int32_t)cols + 2, NULL};
    drawing.cells = (uint8_t *)buffer_extend(text, tm_grid_size(&drawing));
    for (int32_t row = 0; drawing.cells && row < drawing.rows; row++) {
        uint8_t *line = tm_grid_row(&drawing, row);
        for (int32_t col = 0; col < drawing.cols; col++) {
            line[col] = row % 2 == 0 && col % 2 == 0 ? '#' : ' ';
        }
        line[drawing.cols - 1] = '\n';
    }
    tm_cell size = {(int32_t)rows, (int32_t)cols};
    return !drawing.cells || draw_rooms(&drawing, grid, size, problem); // the text shows a failure
}
