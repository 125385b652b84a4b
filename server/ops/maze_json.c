#include "ops/maze_json.h"

#include "ops/json_member.h"
#include "ops/maze_rooms.h"

struct rows {
    struct buffer *text;
    const char *field; // NULL for a file, whose cells may be any number or word
    struct problem *problem;
    bool in_fields; // cells have commas between them
};

static bool fail_at(const struct rows *rows, size_t row, size_t col, const char *cause) {
    problem_set(rows->problem, INVALID_MAZE, rows->field, "Row %zu of the maze %s", row + 1, cause);
    rows->problem->line = (int)row + 1;
    rows->problem->column = (int)col + 1;
    return false;
}

static bool append_symbols(struct buffer *text, const json_t *string) {
    const char *symbols = json_string_value(string);
    size_t length = json_string_length(string);
    buffer_append(text, symbols, length);
    return length > 0 && strcspn(symbols, "\r\n") == length;
}

static bool append_character(const struct rows *rows, const json_t *cell) {
    int64_t digit = json_is_true(cell);
    if (json_whole_number(cell, 0, rows->field ? 1 : 9, &digit) ||
        (json_is_boolean(cell) && !rows->field)) {
        buffer_append(rows->text, &(char){(char)('0' + digit)}, 1);
        return true;
    }
    const char *symbol = json_string_value(cell);
    size_t length = json_string_length(cell);
    // Counted in UTF-8's leading bytes, since a block character takes three bytes.
    size_t characters = 0;
    for (size_t i = 0; i < length; i++) {
        characters += (symbol[i] & 0xc0) != 0x80;
    }
    return characters == 1 && append_symbols(rows->text, cell);
}

static bool append_field(const struct rows *rows, const json_t *cell, size_t col) {
    buffer_put(rows->text, col > 0 ? "," : "");
    if (json_is_string(cell)) {
        return json_string_length(cell) == 0 ||
               (append_symbols(rows->text, cell) && !strpbrk(json_string_value(cell), ",;\t"));
    }
    buffer_printf(rows->text, "%g", json_number_value(cell));
    return json_is_number(cell);
}

static bool append_row(const struct rows *rows, const json_t *row, size_t index) {
    if (json_is_string(row) ? !append_symbols(rows->text, row) : json_array_size(row) == 0) {
        return fail_at(rows, index, 0, "must be one line of text, or a list of cells.");
    }
    for (size_t col = 0, count = json_array_size(row); col < count; col++) {
        const json_t *cell = json_array_get(row, col);
        if (!(rows->in_fields ? append_field(rows, cell, col) : append_character(rows, cell))) {
            return fail_at(rows, index, col,
                           rows->field
                               ? "has a cell that is neither 1 (open), 0 (wall) nor one character."
                               : "has a cell that is neither a number nor a symbol.");
        }
    }
    buffer_put(rows->text, "\n");
    return true;
}

static bool append_rows(const struct rows *rows, const json_t *json) {
    size_t count = json_array_size(json);
    if (json_is_string(json)) {
        append_symbols(rows->text, json);
    } else if (count < TM_MIN_SIDE || count > TM_MAX_SIDE) {
        return problem_fail(rows->problem, INVALID_MAZE, rows->field,
                            "A maze must be a list of %d to %d rows; this has %zu.", TM_MIN_SIDE,
                            TM_MAX_SIDE, count);
    }
    for (size_t row = 0; row < count; row++) {
        if (!append_row(rows, json_array_get(json, row), row)) {
            return false;
        }
    }
    return true;
}

bool maze_text_from_json(struct maze_text *maze, const json_t *json, const char *field,
                         struct problem *problem) {
    struct buffer text = {0};
    bool sound = append_rows(&(struct rows){&text, field, problem, false}, json);
    if (text.failed) {
        problem_of(problem, PLAY_SERVER_FULL);
    }
    if (!sound || text.failed) {
        buffer_free(&text);
        return false;
    }
    *maze = (struct maze_text){text.data, (uint32_t)text.length, !json_is_string(json), 0};
    return true;
}

// An array in C opens with a brace too, but has no colon after its first string.
bool has_json_objects(const struct buffer *file) {
    const char *end = file->data + file->length;
    const char *at = json_first_token(file->data, file->length);
    for (int depth = 0; depth < 2 && at < end && *at == '['; depth++) {
        at = json_first_token(at + 1, (size_t)(end - at - 1));
    }
    if (at == end || *at != '{') {
        return false;
    }
    at = json_first_token(at + 1, (size_t)(end - at - 1));
    if (at == end || *at != '"' || !(at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
        return false;
    }
    at = json_first_token(at + 1, (size_t)(end - at - 1));
    return at < end && *at == ':';
}

// A list of pairs is a route, or a list of walls.
static bool looks_like_grid(const json_t *json) {
    const json_t *first = json_array_get(json, 0);
    const json_t *second = json_array_get(json, 1);
    return (json_array_size(first) > 2 && json_is_array(second)) ||
           (json_string_length(first) > 2 &&
            json_string_length(first) == json_string_length(second));
}

// Under a usual name, or else the one member that looks like a grid.
static bool find_grid(struct maze_object *object, struct problem *problem) {
    // A replay keeps its maze within "game", and others do likewise.
    json_t *inner = first_member(object->members, NAMES("game", "maze", "map", "level"));
    object->members = json_is_object(inner) ? inner : object->members;
    object->grid = json_is_array(object->members)
                       ? object->members
                       : first_member(object->members, NAMES("tiles", "maze", "map", "grid"));
    if (json_is_array(object->grid) || json_is_string(object->grid)) {
        return true;
    }
    if (json_object_get(object->members, "tilesets")) {
        return problem_fail(
            problem, INVALID_MAZE, NULL,
            "This is a Tiled map (JSON), which is not read. Export its layer as CSV.");
    }
    const char *found = NULL;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (object->members, name, member) {
        if (looks_like_grid(member) && found) {
            return problem_fail(problem, INVALID_MAZE, NULL,
                                "Both \"%.40s\" and \"%.40s\" could be the grid. Call it \"maze\".",
                                found, name);
        }
        if (looks_like_grid(member)) {
            found = name;
            object->grid = member;
        }
    }
    return found || problem_fail(problem, INVALID_MAZE, NULL,
                                 "This JSON object has no grid. Put a list of rows in \"maze\".");
}

// As [row, col], {"row": 1, "col": 2} or {"x": 2, "y": 1}.
static bool json_place(const json_t *json, tm_cell *cell) {
    int64_t row = 0;
    int64_t col = 0;
    if (!json_whole_number(first_member(json, NAMES("row", "r", "y")), 0, TM_MAX_SIDE - 1, &row) ||
        !json_whole_number(first_member(json, NAMES("col", "column", "c", "x")), 0, TM_MAX_SIDE - 1,
                           &col)) {
        return json_cell(json, cell);
    }
    *cell = (tm_cell){(int32_t)row, (int32_t)col};
    return true;
}

// The query overrules the file.
static bool read_end(const struct maze_object *object, const char *const *names,
                     const tm_cell **end, tm_cell *cell, struct problem *problem) {
    const json_t *member = first_member(object->members, names);
    if (*end || !member) {
        return true;
    }
    *end = cell;
    if (!json_place(member, cell)) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "The file's start and target must each be [row, col], or have row and "
                            "col, or x and y. Correct them, or give start and target.");
    }
    *cell = is_room_grid(object->grid) ? (tm_cell){2 * cell->row + 1, 2 * cell->col + 1} : *cell;
    return true;
}

static bool read_wall(const struct maze_object *object, tm_read_options *options,
                      struct problem *problem) {
    const json_t *member = json_object_get(object->members, "wall");
    bool is_ours = json_object_get(object->members, "maxTurns") != NULL;
    int64_t digit = 0;
    if (is_ours && object->grid == json_object_get(object->members, "tiles")) {
        for (tm_role role = TM_ROLE_WALL; role <= TM_ROLE_CHEST; role++) {
            options->legend[role][0] =
                (char)(options->legend[role][0] ? options->legend[role][0]
                                                : tm_tile_symbol((tm_tile)role));
        }
    }
    if (options->wall != TM_WALL_UNSTATED || !(json_is_number(member) || is_ours)) {
        return true;
    }
    if (json_is_number(member) && !json_whole_number(member, 0, 1, &digit)) {
        return problem_fail(problem, INVALID_MAZE, NULL, "The file's wall must be 0 or 1.");
    }
    options->wall = digit == 0 ? TM_WALL_IS_0 : TM_WALL_IS_1;
    return true;
}

// Cells of one character stay side by side, which is the quicker to read.
static bool write_grid(struct maze_object *object, struct problem *problem) {
    if (is_room_grid(object->grid)) {
        return rooms_to_rows(&object->text, object->grid, problem);
    }
    struct rows rows = {&object->text, NULL, problem, false};
    if (append_rows(&rows, object->grid)) {
        return true;
    }
    object->text.length = 0;
    rows.in_fields = true;
    return append_rows(&rows, object->grid);
}

bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem) {
    *object = (struct maze_object){.members =
                                       json_parse(file->data, file->length, INVALID_MAZE, problem)};
    return object->members && find_grid(object, problem) && read_wall(object, options, problem) &&
           read_end(object, NAMES("start", "entrance", "entry"), &options->start, &object->start,
                    problem) &&
           read_end(object, NAMES("target", "goal", "end", "exit", "finish"), &options->target,
                    &object->target, problem) &&
           write_grid(object, problem);
}

// Either way round, since many files write [x, y].
static bool resembles(tm_cell a, tm_cell b) {
    return tm_cell_equal(a, b) || tm_cell_equal(a, (tm_cell){b.col, b.row});
}

const char *maze_object_stray_cell(const struct maze_object *object, const tm_maze *maze,
                                   tm_cell *cell) {
    int32_t scale = 1 + is_room_grid(object->grid);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (object->members, name, member) {
        if (json_place(member, cell) &&
            !resembles(*cell, (tm_cell){maze->grid.rows / scale, maze->grid.cols / scale})) {
            *cell = (tm_cell){(cell->row + 1) * scale - 1, (cell->col + 1) * scale - 1};
            if (!resembles(*cell, maze->start) && !resembles(*cell, maze->target)) {
                return name;
            }
        }
    }
    return NULL;
}
