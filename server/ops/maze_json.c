#include "ops/maze_json.h"

enum { GOAL_DIGIT = 3 };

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
    *maze =
        (struct maze_text){text.data, (uint32_t)text.length, .rows_only = !json_is_string(json)};
    return true;
}

// An array in C opens with a brace too, but has no colon after its first string.
bool is_json_object(const struct buffer *file) {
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

static bool read_wall(tm_wall_digit *wall, const json_t *member, struct problem *problem) {
    int64_t digit = 0;
    if (*wall != TM_WALL_UNSTATED || !json_is_number(member)) {
        return true;
    }
    if (!json_whole_number(member, 0, 1, &digit)) {
        return problem_fail(problem, INVALID_MAZE, NULL, "The file's wall must be 0 or 1.");
    }
    *wall = digit == 0 ? TM_WALL_IS_0 : TM_WALL_IS_1;
    return true;
}

bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem) {
    static const char *const grid_names[] = {"maze", "map", "grid", NULL};
    static const char *const start_names[] = {"start", "entrance", NULL};
    static const char *const target_names[] = {"target", "goal", "end", "exit", "finish", NULL};
    json_t *members = json_parse(file->data, file->length, INVALID_MAZE, problem);
    // A replay keeps its maze within "game".
    json_t *game = json_object_get(members, "game");
    members = json_is_object(game) ? game : members;
    *object = (struct maze_object){.members = members};
    const json_t *grid = first_member(members, grid_names);
    if (members && !grid) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "This JSON object has no grid. Put its rows in maze, map or grid.");
    }
    return members && read_wall(&options->wall, json_object_get(members, "wall"), problem) &&
           read_end(&options->start, &object->start, first_member(members, start_names), problem) &&
           read_end(&options->target, &object->target, first_member(members, target_names),
                    problem) &&
           maze_text_from_json(&object->text, grid, GOAL_DIGIT, NULL, problem);
}

// Either way round, since many files write [x, y].
static bool resembles(tm_cell a, tm_cell b) {
    return tm_cell_equal(a, b) || tm_cell_equal(a, (tm_cell){b.col, b.row});
}

bool maze_object_agrees(const struct maze_object *object, const tm_maze *maze,
                        struct problem *problem) {
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (object->members, name, member) {
        tm_cell cell;
        if (json_cell(member, &cell) && !resembles(cell, maze->start) &&
            !resembles(cell, maze->target) &&
            !resembles(cell, (tm_cell){maze->grid.rows, maze->grid.cols})) {
            return problem_fail(problem, AMBIGUOUS_MAZE, NULL,
                                "The member \"%.40s\" looks like a cell, and may be an end. Give "
                                "both start=row,col and target=row,col in the query.",
                                name);
        }
    }
    return true;
}
