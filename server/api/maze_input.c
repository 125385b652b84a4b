#include "api/maze_input.h"

#include "api/json_output.h"

#include <stdio.h>

enum { GOAL_DIGIT = 3 };

// Where a maze's text came from, for its problems.
struct origin {
    const char *field; // NULL for a file
    struct problem *problem;
};

static bool fail_at(const struct origin *origin, size_t row, size_t col, const char *cause) {
    problem_set(origin->problem, INVALID_MAZE, origin->field, "Row %zu of the maze %s", row + 1,
                cause);
    origin->problem->line = (int)row + 1;
    origin->problem->column = (int)col + 1;
    return false;
}

static bool append_symbols(struct buffer *text, const json_t *string) {
    const char *symbols = json_string_value(string);
    size_t length = json_string_length(string);
    buffer_append(text, symbols, length);
    return length > 0 && strcspn(symbols, "\r\n") == length;
}

static bool append_cell(struct buffer *text, const json_t *cell, int highest_digit) {
    int64_t digit = 0;
    if (json_whole_number(cell, 0, highest_digit, &digit)) {
        buffer_append(text, &(char){(char)('0' + digit)}, 1);
        return true;
    }
    const char *symbol = json_string_value(cell);
    size_t length = json_string_length(cell);
    // Counted in UTF-8's leading bytes, since a block character takes three bytes.
    size_t characters = 0;
    for (size_t i = 0; i < length; i++) {
        characters += (symbol[i] & 0xc0) != 0x80;
    }
    return characters == 1 && append_symbols(text, cell);
}

static bool append_row(struct buffer *text, const json_t *row, size_t index, int highest_digit,
                       const struct origin *origin) {
    if (json_is_string(row) ? !append_symbols(text, row) : json_array_size(row) == 0) {
        return fail_at(origin, index, 0, "must be one line of text, or a list of cells.");
    }
    for (size_t col = 0, count = json_array_size(row); col < count; col++) {
        if (!append_cell(text, json_array_get(row, col), highest_digit)) {
            return fail_at(origin, index, col,
                           "has a cell that is neither 1 (open), 0 (wall) nor one character.");
        }
    }
    buffer_put(text, "\n");
    return true;
}

static bool append_rows(struct buffer *text, const json_t *rows, int highest_digit,
                        const struct origin *origin) {
    size_t count = json_array_size(rows);
    if (count < TM_MIN_SIDE || count > TM_MAX_SIDE) {
        return problem_fail(origin->problem, INVALID_MAZE, origin->field,
                            "A maze must be a list of %d to %d rows; this has %zu.", TM_MIN_SIDE,
                            TM_MAX_SIDE, count);
    }
    for (size_t row = 0; row < count; row++) {
        if (!append_row(text, json_array_get(rows, row), row, highest_digit, origin)) {
            return false;
        }
    }
    return true;
}

bool maze_text_from_json(struct maze_text *maze, const json_t *json, int highest_digit,
                         const char *field, struct problem *problem) {
    struct buffer text = {0};
    bool sound = true;
    if (json_is_string(json)) {
        append_symbols(&text, json);
    } else {
        sound = append_rows(&text, json, highest_digit, &(struct origin){field, problem});
    }
    if (text.failed) {
        problem_of(problem, PLAY_SERVER_FULL);
    }
    if (!sound || text.failed) {
        buffer_free(&text);
        return false;
    }
    *maze = (struct maze_text){text.data, (uint32_t)text.length, !json_is_string(json)};
    return true;
}

static bool fail_ends(const tm_maze *maze, tm_ends_fault fault, const struct fields *fields,
                      struct problem *problem) {
    bool is_start = fault == TM_START_OUTSIDE || fault == TM_START_ON_WALL ||
                    (fault == TM_ENDS_COINCIDE && !field_given(fields, FIELD_TARGET));
    enum field field = is_start ? FIELD_START : FIELD_TARGET;
    tm_cell cell = is_start ? maze->start : maze->target;
    const char *cause = "is both the start and the target";
    if (fault != TM_ENDS_COINCIDE) {
        cause = tm_grid_contains(&maze->grid, cell) ? "is a wall" : "is outside the maze";
    }
    field_fail(fields, field, problem,
               "is [%d, %d], which %s. Give start and target as two different open cells of this "
               "%d by %d maze.",
               (int)cell.row, (int)cell.col, cause, (int)maze->grid.rows, (int)maze->grid.cols);
    // If the caller did not choose this end, it is the maze that is at fault.
    problem->code = field_given(fields, field) ? INVALID_FIELD : INVALID_MAZE;
    return false;
}

bool maze_place_ends(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    const tm_cell *start = field_cell(fields, FIELD_START);
    const tm_cell *target = field_cell(fields, FIELD_TARGET);
    maze->start = start ? *start : maze->start;
    maze->target = target ? *target : maze->target;
    tm_ends_fault fault = tm_maze_check_ends(maze);
    return fault == TM_ENDS_FINE || fail_ends(maze, fault, fields, problem);
}

static tm_read_options options_of(const struct fields *fields, tm_wall_digit unstated) {
    static const tm_wall_digit stated[] = {TM_WALL_IS_0, TM_WALL_IS_1};
    int64_t wall = field_number(fields, FIELD_WALL, -1);
    return (tm_read_options){
        .wall = wall < 0 ? unstated : stated[wall],
        .start = field_cell(fields, FIELD_START),
        .target = field_cell(fields, FIELD_TARGET),
    };
}

static void fail_reading(const tm_reading *reading, enum problem_code code,
                         const struct origin *origin) {
    char place[48] = "";
    if (reading->line > 0 && reading->column > 0) {
        (void)snprintf(place, sizeof place, "Line %d, column %d: ", (int)reading->line,
                       (int)reading->column);
    } else if (reading->line > 0) {
        (void)snprintf(place, sizeof place, "Line %d: ", (int)reading->line);
    }
    problem_set(origin->problem, code, origin->field, "%s%s", place, reading->message);
    origin->problem->line = reading->line;
    origin->problem->column = reading->column;
}

static bool read_text(tm_reading *reading, struct maze_text maze, tm_read_options options,
                      const struct fields *fields, const struct origin *origin) {
    options.rows_only = maze.rows_only;
    switch (tm_read(reading, maze.text ? maze.text : "", maze.length, &options)) {
    case TM_READ_OK:
        return true;
    case TM_READ_BAD_ENDS:
        return fail_ends(&reading->maze, reading->ends, fields, origin->problem);
    case TM_READ_AMBIGUOUS:
        fail_reading(reading, AMBIGUOUS_MAZE, origin);
        return false;
    case TM_READ_INVALID:
        fail_reading(reading, INVALID_MAZE, origin);
        return false;
    default:
        problem_of(origin->problem, PLAY_SERVER_FULL);
        return false;
    }
}

static bool read_original(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    if (!tm_maze_original(maze)) {
        problem_of(problem, PLAY_SERVER_FULL);
        return false;
    }
    if (!maze_place_ends(maze, fields, problem)) {
        tm_grid_free(&maze->grid);
        return false;
    }
    return true;
}

bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    struct maze_text text = fields->values[FIELD_MAZE].maze;
    if (!text.text) {
        return read_original(maze, fields, problem);
    }
    // In the API's own field, 1 is open unless the caller says otherwise.
    struct field_name name = field_name(fields, FIELD_MAZE);
    tm_reading reading;
    if (!read_text(&reading, text, options_of(fields, TM_WALL_USUALLY_0), fields,
                   &(struct origin){name.text, problem})) {
        return false;
    }
    *maze = reading.maze;
    return true;
}

// An array in C opens with a brace too, but has no colon after its first string.
static bool is_json_object(const struct buffer *file) {
    const char *end = file->data + file->length;
    const char *at = json_first_token(file->data, file->length);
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

static const json_t *first_member(const json_t *object, const char *const *names) {
    const json_t *member = NULL;
    while (*names && (!(member = json_object_get(object, *names)) || json_is_null(member))) {
        member = NULL;
        names++;
    }
    return member;
}

// The query overrules the file.
static bool read_end(const tm_cell **end, tm_cell *cell, const json_t *member,
                     struct problem *problem) {
    if (*end || !member) {
        return true;
    }
    *end = cell;
    return json_cell(member, cell) ||
           problem_fail(problem, INVALID_MAZE, NULL,
                        "The file's start and target must each be [row, col]. Correct them, or "
                        "give start and target in the query.");
}

static bool read_json_file(tm_reading *reading, const struct buffer *file,
                           const struct fields *fields, struct problem *problem) {
    static const char *const grid_names[] = {"maze", "map", "grid", NULL};
    static const char *const start_names[] = {"start", NULL};
    static const char *const target_names[] = {"target", "goal", "end", NULL};
    const json_t *object = json_parse(file->data, file->length, INVALID_MAZE, problem);
    if (!object) {
        return false;
    }
    // A replay keeps its maze within "game".
    object =
        json_is_object(json_object_get(object, "game")) ? json_object_get(object, "game") : object;
    const json_t *grid = first_member(object, grid_names);
    if (!grid) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "This JSON object has no grid. Put its rows in maze, map or grid.");
    }
    tm_read_options options = options_of(fields, TM_WALL_UNSTATED);
    tm_cell start;
    tm_cell target;
    struct maze_text text = {0};
    bool sound = read_end(&options.start, &start, first_member(object, start_names), problem) &&
                 read_end(&options.target, &target, first_member(object, target_names), problem) &&
                 maze_text_from_json(&text, grid, GOAL_DIGIT, NULL, problem) &&
                 read_text(reading, text, options, fields, &(struct origin){NULL, problem});
    free(text.text);
    return sound;
}

bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem) {
    if (file->length == 0 || !is_json_object(file)) {
        return read_text(reading, (struct maze_text){file->data, (uint32_t)file->length, false},
                         options_of(fields, TM_WALL_UNSTATED), fields,
                         &(struct origin){NULL, problem});
    }
    struct json_scope scope = json_scope_begin();
    bool sound = read_json_file(reading, file, fields, problem);
    if (json_scope_end(scope)) {
        return sound;
    }
    if (sound) {
        tm_grid_free(&reading->maze.grid);
    }
    problem_of(problem, PLAY_SERVER_FULL);
    return false;
}

void put_reading(struct buffer *out, const tm_reading *reading) {
    open_object(out, "read");
    put_word(out, "format", reading->format);
    put_int(out, "rows", reading->maze.grid.rows);
    put_int(out, "cols", reading->maze.grid.cols);
    if (strcmp(reading->format, "matrix") == 0) {
        put_int(out, "wall", reading->wall[0] - '0');
    } else {
        put_text(out, "wall", reading->wall);
    }
    put_cell(out, "start", reading->maze.start);
    put_cell(out, "target", reading->maze.target);
    close_object(out);
}
