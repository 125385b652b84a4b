#include "ops/maze_object.h"

#include "ops/json_member.h"
#include "ops/maze_json.h"
#include "ops/maze_rooms.h"
#include "ops/maze_words.h"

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
           json_is_object(json_array_get(first, 0)) ||
           (json_string_length(first) > 2 &&
            json_string_length(first) == json_string_length(second));
}

// Lists the objects that may hold the grid, its ends and its legend, the outermost first. Our own
// snapshots and replays have all of that in one, and other things under the same names elsewhere.
static void find_scopes(struct maze_object *object, json_t *root) {
    json_t *game = json_object_get(root, "game");
    root = json_object_get(game, "maxTurns") ? game : root;
    object->is_ours = json_object_get(root, "maxTurns") != NULL;
    object->scopes[object->scope_count++] = root;
    for (int i = 0; i < object->scope_count && !object->is_ours; i++) {
        const char *name = NULL;
        json_t *member = NULL;
        json_object_foreach (object->scopes[i], name, member) {
            if (json_is_object(member) && object->scope_count < MAX_SCOPES) {
                object->scopes[object->scope_count++] = member;
            }
        }
    }
}

// Under a usual name. Text of one line there is a title.
static const json_t *named_grid(const struct maze_object *object) {
    const char *const *names = object->is_ours ? NAMES("tiles", "maze", "map", "grid")
                                               : NAMES("maze", "map", "grid", "tiles");
    for (int i = 0; i < object->scope_count; i++) {
        for (const char *const *name = names; *name; name++) {
            const json_t *member = first_member(object->scopes[i], NAMES(*name));
            const char *text = json_string_value(member);
            if (json_is_array(member) || (text && strpbrk(text, "\r\n["))) {
                return member;
            }
        }
    }
    return NULL;
}

// Under a usual name, or else the one member that looks like a grid.
static bool find_grid(struct maze_object *object, struct problem *problem) {
    json_t *root = object->scopes[0];
    if (json_is_object(json_array_get(root, 0))) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "This is a list of objects. Send one maze, as a list of rows.");
    }
    object->grid = json_is_array(root) ? root : named_grid(object);
    if (object->grid) {
        return true;
    }
    if (json_object_get(root, "tilesets")) {
        return problem_fail(
            problem, INVALID_MAZE, NULL,
            "This is a Tiled map (JSON), which is not read. Export its layer as CSV.");
    }
    const char *found = NULL;
    for (int i = 0; i < object->scope_count; i++) {
        const char *name = NULL;
        json_t *member = NULL;
        json_object_foreach (object->scopes[i], name, member) {
            if (looks_like_grid(member) && found) {
                return problem_fail(
                    problem, INVALID_MAZE, NULL,
                    "Both \"%.40s\" and \"%.40s\" could be the grid. Call it \"maze\".", found,
                    name);
            }
            if (looks_like_grid(member)) {
                found = name;
                object->grid = member;
            }
        }
    }
    return found || problem_fail(problem, INVALID_MAZE, NULL,
                                 "This JSON object has no grid. Put a list of rows in \"maze\".");
}

// The file itself, or the object that has the grid.
static bool is_main_scope(const struct maze_object *object, int scope) {
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (object->scopes[scope], name, member) {
        if (member == object->grid) {
            return true;
        }
    }
    return scope == 0;
}

static bool place_of(const json_t *row_json, const json_t *col_json, tm_cell *cell) {
    int64_t row = 0;
    int64_t col = 0;
    bool sound = json_whole_number(row_json, 0, TM_MAX_SIDE - 1, &row) &&
                 json_whole_number(col_json, 0, TM_MAX_SIDE - 1, &col);
    *cell = (tm_cell){(int32_t)row, (int32_t)col};
    return sound;
}

// As [row, col], {"row": 1, "col": 2} or {"x": 2, "y": 1}.
static bool json_place(const json_t *json, tm_cell *cell) {
    return json_cell(json, cell) ||
           place_of(first_member(json, NAMES("row", "r", "y")),
                    first_member(json, NAMES("col", "column", "c", "x")), cell);
}

// Under such a name as "start" or "startPos", or as "startRow" and "startCol". `spoken_of` says
// whether any member is meant for the end, though it may be no place.
static bool find_end(json_t *scope, tm_role role, tm_cell *cell, bool *spoken_of) {
    const json_t *row = NULL;
    const json_t *col = NULL;
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (scope, name, member) {
        if (role_named(name) == role && json_place(member, cell)) {
            return true;
        }
        row = role_before(name, NAMES("row", "y")) == role ? member : row;
        col = role_before(name, NAMES("col", "column", "x")) == role ? member : col;
        *spoken_of |= row || col || (role_before(name, NAMES("")) == role && !json_is_null(member));
    }
    return place_of(row, col, cell);
}

// The query overrules the file, and an outer object an inner one.
static bool read_end(struct maze_object *object, tm_role role, tm_read_options *options,
                     struct problem *problem) {
    const tm_cell **end = role == TM_ROLE_START ? &options->start : &options->target;
    tm_cell *cell = role == TM_ROLE_START ? &object->start : &object->target;
    bool faulty = false;
    for (int i = 0; !*end && !faulty && i < object->scope_count; i++) {
        bool spoken_of = false;
        *end = find_end(object->scopes[i], role, cell, &spoken_of) ? cell : NULL;
        faulty = !*end && spoken_of && is_main_scope(object, i);
    }
    if (*end == cell && is_room_grid(object->grid)) {
        *cell = (tm_cell){2 * cell->row + 1, 2 * cell->col + 1};
    }
    // The member may give the end's symbol instead.
    const char *symbol = options->legend[role];
    const struct buffer *text = &object->text;
    return !faulty ||
           (*symbol && text->data && memmem(text->data, text->length, symbol, strlen(symbol))) ||
           problem_fail(problem, INVALID_MAZE, NULL,
                        "The file's start and target must each be [row, col], or have row and "
                        "col, or x and y. Correct them, or give start and target.");
}

// Members such as "wall": 1, "start": "S" or "#": "wall".
static void read_legend(json_t *scope, tm_read_options *options, const tm_read_options *query) {
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach (scope, name, member) {
        // Under other names, `true` is a setting, and under "walls" a larger number is a count.
        bool is_setting = json_is_boolean(member) && strcasecmp(name, "wall") != 0;
        bool is_count = json_number_value(member) > 1 && strcasecmp(name, "walls") == 0;
        if (!is_setting && !is_count) {
            add_to_legend(options, query, role_named(name), member);
        }
        tm_role role =
            json_is_string(member) ? role_named(json_string_value(member)) : TM_ROLE_COUNT;
        if (role != TM_ROLE_COUNT) {
            add_to_legend(options, query, role, json_string(name));
        }
    }
}

static void read_roles(const struct maze_object *object, tm_read_options *options) {
    const tm_read_options query = *options;
    if (object->is_ours && object->grid == json_object_get(object->scopes[0], "tiles")) {
        for (tm_role role = TM_ROLE_WALL; role <= TM_ROLE_CHEST; role++) {
            if (!options->legend[role][0]) {
                options->legend[role][0] = tm_tile_symbol((tm_tile)role);
            }
        }
    }
    if (object->is_ours && query.wall == TM_WALL_UNSTATED) {
        bool is_1 = json_number_value(json_object_get(object->scopes[0], "wall")) == 1;
        options->wall = is_1 ? TM_WALL_IS_1 : TM_WALL_IS_0;
    }
    // Elsewhere, "wall" may give a colour or a reward.
    for (int i = 0; i < object->scope_count && !object->is_ours && !is_room_grid(object->grid);
         i++) {
        json_t *scope = object->scopes[i];
        if (is_main_scope(object, i)) {
            read_legend(scope, options, &query);
        }
        read_legend(first_member(scope, NAMES("legend", "symbols", "key")), options, &query);
    }
}

static bool write_grid(struct maze_object *object, struct problem *problem) {
    const json_t *list = json_array_get(object->grid, 0);
    tm_cell first;
    tm_cell second;
    if (json_place(json_array_get(list, 0), &first) &&
        json_place(json_array_get(list, 1), &second) && first.row != second.row) {
        return problem_fail(problem, INVALID_MAZE, NULL,
                            "By its cells' own places, each list is a column. Each must be a row.");
    }
    return is_room_grid(object->grid) ? rooms_to_rows(&object->text, object->grid, problem)
                                      : maze_rows_from_json(&object->text, object->grid, problem);
}

bool maze_object_read(struct maze_object *object, const struct buffer *file,
                      tm_read_options *options, struct problem *problem) {
    *object = (struct maze_object){0};
    json_t *root = json_parse(file->data, file->length, INVALID_MAZE, problem);
    if (!root) {
        return false;
    }
    json_t *only = json_array_size(root) == 1 ? json_array_get(root, 0) : NULL;
    find_scopes(object, json_is_object(only) ? only : root);
    if (!find_grid(object, problem)) {
        return false;
    }
    read_roles(object, options);
    return write_grid(object, problem) && read_end(object, TM_ROLE_START, options, problem) &&
           read_end(object, TM_ROLE_TARGET, options, problem);
}

// Either way round, since many files write [x, y].
static bool resembles(tm_cell a, tm_cell b) {
    return tm_cell_equal(a, b) || tm_cell_equal(a, (tm_cell){b.col, b.row});
}

const char *maze_object_stray_cell(const struct maze_object *object, const tm_maze *maze,
                                   tm_cell *cell) {
    int32_t scale = 1 + is_room_grid(object->grid);
    tm_cell size = {maze->grid.rows / scale, maze->grid.cols / scale};
    for (int i = 0; i < object->scope_count; i++) {
        const char *name = NULL;
        json_t *member = NULL;
        json_t *scope = is_main_scope(object, i) ? object->scopes[i] : NULL;
        json_object_foreach (scope, name, member) {
            // A list of places under such a name as "goals" is asked about by its first.
            bool is_list = !object->is_ours && role_before(name, NAMES("s")) == TM_ROLE_TARGET;
            if (json_place(is_list ? json_array_get(member, 0) : member, cell) &&
                !resembles(*cell, size)) {
                *cell = (tm_cell){(cell->row + 1) * scale - 1, (cell->col + 1) * scale - 1};
                if (!resembles(*cell, maze->start) && !resembles(*cell, maze->target)) {
                    return name;
                }
            }
        }
    }
    return NULL;
}
