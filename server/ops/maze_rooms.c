#include "ops/maze_rooms.h"

#include "ops/json_member.h"

struct rooms {
    const json_t *grid;
    tm_grid bounds; // without cells
    bool true_is_wall;
};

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
    return json_is_object(room_at(grid, (tm_cell){0, 0}));
}

// A flag marks a wall in some files and a way in others. Most of the outer sides are walls.
static bool check_rooms(struct rooms *rooms, struct problem *problem) {
    int32_t lead = 0;
    for (int64_t i = 0; i < (int64_t)tm_grid_size(&rooms->bounds); i++) {
        tm_cell room = {(int32_t)(i / rooms->bounds.cols), (int32_t)(i % rooms->bounds.cols)};
        size_t width = json_array_size(json_array_get(rooms->grid, (size_t)room.row));
        for (tm_action side = TM_LEFT; side <= TM_DOWN; side++) {
            tm_cell next = tm_cell_step(room, side);
            int flag = flag_of(rooms->grid, room, side);
            bool outer = !tm_grid_contains(&rooms->bounds, next);
            if (flag < 0 || width != (size_t)rooms->bounds.cols) {
                return problem_fail(problem, INVALID_MAZE, NULL,
                                    "The rows must be equally long, and the cell at [%d, %d] must "
                                    "have north, east, south and west, each true or false.",
                                    room.row, room.col);
            }
            if (!outer && side <= TM_UP &&
                flag != flag_of(rooms->grid, next, tm_action_reverse(side))) {
                return problem_fail(problem, INVALID_MAZE, NULL,
                                    "The cells at [%d, %d] and [%d, %d] disagree about the wall "
                                    "between them. Each list must be a row, from the top down.",
                                    next.row, next.col, room.row, room.col);
            }
            lead += outer ? 2 * flag - 1 : 0;
        }
    }
    rooms->true_is_wall = lead > 0;
    return true;
}

static bool is_wall(const struct rooms *rooms, tm_cell cell) {
    if (cell.row % 2 == cell.col % 2) {
        return cell.row % 2 == 0;
    }
    // The room above it or to its left, unless it is on that edge.
    tm_cell room = {(cell.row - 1) / 2, (cell.col - 1) / 2};
    tm_action side = cell.row % 2 == 0 ? TM_DOWN : TM_RIGHT;
    side = cell.row == 0 || cell.col == 0 ? tm_action_reverse(side) : side;
    return flag_of(rooms->grid, room, side) == rooms->true_is_wall;
}

bool rooms_to_rows(struct buffer *text, const json_t *grid, struct problem *problem) {
    tm_grid bounds = {(int32_t)json_array_size(grid),
                      (int32_t)json_array_size(json_array_get(grid, 0)), NULL};
    struct rooms rooms = {grid, bounds, false};
    if (!check_rooms(&rooms, problem)) {
        return false;
    }
    for (tm_cell cell = {0, 0}; cell.row <= 2 * bounds.rows; cell.row++) {
        for (cell.col = 0; cell.col <= 2 * bounds.cols; cell.col++) {
            buffer_put(text, is_wall(&rooms, cell) ? "#" : ".");
        }
        buffer_put(text, "\n");
    }
    return true;
}
