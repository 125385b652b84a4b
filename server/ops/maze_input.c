#include "ops/maze_input.h"

#include "ops/field_types.h"
#include "ops/json_output.h"
#include "ops/maze_json.h"

#include <stdio.h>
#include <treasure_maze/options.h>

static bool read_maze(const struct field_input *input, union field_value *value) {
    value->maze = (struct maze_text){0};
    if (!json_is_string(input->json) && !json_is_array(input->json)) {
        return input_fail(input, "must be a matrix of 1 (open) and 0 (wall), a list of text rows, "
                                 "or a name such as \"original\".");
    }
    int world = choice_of(tm_world_names, input->json);
    if (world >= 0) {
        value->maze.world = (uint8_t)world;
        return true;
    }
    struct field_name name = field_name(input->fields, input->field);
    const char *text = json_string_value(input->json);
    if (text && !strpbrk(text, "\r\n[")) {
        return problem_fail(input->problem, INVALID_MAZE, name.text,
                            "%s is one line of text. Send \"original\" or another name (frozen-lake, frozen-lake-8x8, cliff, four-by-three), a list of rows, or text "
                            "with a line for each row (with curl, --data-urlencode %s@FILE).",
                            name.text, name.text);
    }
    return maze_text_from_json(&value->maze, input->json, 1, name.text, input->problem);
}

static void free_maze(union field_value *value) {
    free(value->maze.text);
}

static void describe_maze(struct buffer *out, const struct field *field) {
    (void)field;
    buffer_put(out, "\"anyOf\":[{");
    choice_type.describe(out, &(struct field){.choices = tm_world_names});
    close_object(out);
    buffer_put(out, "{\"type\":\"array\",\"items\":{\"type\":\"string\"}}],");
}

static const struct field_type maze_type = {.describe = describe_maze,
                                            .read = read_maze,
                                            .free = free_maze,
                                            .pair_form = PAIR_JSON_OR_TEXT};

const struct field maze_field = {
    "maze", .type = &maze_type,
    .help = "A named world, or a maze as rows of text. By default one is generated."};
const struct field wall_field = {"wall", INTEGER_FIELD(0, 1)};
const struct field start_field = {"start", &place_type,
                                  .help = "Where the player begins, as [row, col]."};
const struct field target_field = {"target", &place_type,
                                   .help = "Where the treasure is, as [row, col]."};

// Where a maze's text came from, for its problems.
struct origin {
    const char *field; // NULL for a file
    struct problem *problem;
};

static bool fail_ends(const tm_maze *maze, tm_ends_fault fault, const struct fields *fields,
                      struct problem *problem) {
    bool is_start = fault == TM_START_OUTSIDE || fault == TM_START_ON_WALL ||
                    (fault == TM_ENDS_COINCIDE && !field_given(fields, &target_field));
    const struct field *field = is_start ? &start_field : &target_field;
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

static tm_read_options options_of(const struct fields *fields, tm_wall_digit unstated) {
    static const tm_wall_digit stated[] = {TM_WALL_IS_0, TM_WALL_IS_1};
    int64_t wall = field_number(fields, &wall_field, -1);
    return (tm_read_options){
        .wall = wall < 0 ? unstated : stated[wall],
        .start = field_cell(fields, &start_field),
        .target = field_cell(fields, &target_field),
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

bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    struct maze_text text = field_value(fields, &maze_field)->maze;
    // In the API's own field, 1 is open unless the caller says otherwise.
    struct field_name name = field_name(fields, &maze_field);
    tm_reading reading;
    if (!read_text(&reading, text, options_of(fields, TM_WALL_USUALLY_0), fields,
                   &(struct origin){name.text, problem})) {
        return false;
    }
    *maze = reading.maze;
    return true;
}

static bool read_json_file(tm_reading *reading, const struct buffer *file,
                           const struct fields *fields, struct problem *problem) {
    tm_read_options options = options_of(fields, TM_WALL_UNSTATED);
    struct maze_object object;
    bool sound = maze_object_read(&object, file, &options, problem) &&
                 read_text(reading, object.text, options, fields, &(struct origin){NULL, problem});
    free(object.text.text);
    bool has_both_ends = options.start && options.target;
    if (sound && !has_both_ends && !maze_object_agrees(&object, &reading->maze, problem)) {
        tm_grid_free(&reading->maze.grid);
        return false;
    }
    return sound;
}

bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem) {
    if (file->length == 0 || !is_json_object(file)) {
        return read_text(
            reading, (struct maze_text){.text = file->data, .length = (uint32_t)file->length},
            options_of(fields, TM_WALL_UNSTATED), fields, &(struct origin){NULL, problem});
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
