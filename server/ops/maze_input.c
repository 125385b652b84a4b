#include "ops/maze_input.h"

#include "ops/maze_object.h"
#include "ops/maze_png.h"
#include "ops/maze_rooms.h"
#include "ops/reading_views.h"

#include <stdio.h>

// One maze on its way to the core's reader.
struct input {
    const struct fields *fields;
    const char *field; // that it came in; NULL for a file
    struct problem *problem;
    tm_read_options options;
    tm_reading *reading;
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

static bool fail_reading(const struct input *input, enum problem_code code) {
    const tm_reading *reading = input->reading;
    struct problem *problem = input->problem;
    char place[48] = "";
    if (reading->line > 0) {
        (void)snprintf(place, sizeof place, "Line %d, column %d: ", (int)reading->line,
                       (int)reading->column);
    }
    problem_set(problem, code, input->field, "%s%s", place, reading->message);
    problem->line = reading->line;
    problem->column = reading->column;
    if (code == AMBIGUOUS_MAZE && !add_readings(problem, reading)) {
        problem_of(problem, PLAY_SERVER_FULL);
    }
    return false;
}

static bool read_text(struct input *input, struct maze_text maze) {
    tm_reading *reading = input->reading;
    input->options.rows_only = maze.rows_only;
    switch (tm_read(reading, maze.text, maze.length, &input->options)) {
    case TM_READ_OK:
        return true;
    case TM_READ_BAD_ENDS:
        return fail_ends(&reading->maze, reading->ends, input->fields, input->problem);
    case TM_READ_AMBIGUOUS:
        return fail_reading(input, AMBIGUOUS_MAZE);
    case TM_READ_INVALID:
        return fail_reading(input, INVALID_MAZE);
    default:
        problem_of(input->problem, PLAY_SERVER_FULL);
        return false;
    }
}

// Reads rows that were made from a file of another form, and frees them.
static bool read_made_text(struct input *input, struct buffer *text, bool rows_only) {
    if (text->failed) {
        problem_of(input->problem, PLAY_SERVER_FULL);
    }
    bool sound =
        !text->failed &&
        read_text(input, (struct maze_text){text->data, (uint32_t)text->length, rows_only, 0});
    buffer_free(text);
    return sound;
}

bool maze_read_field(tm_maze *maze, const struct fields *fields, struct problem *problem) {
    struct field_name name = field_name(fields, &maze_field);
    tm_reading reading;
    // In the API's own field, 1 is open unless the caller says otherwise.
    struct input input = {fields, name.text, problem, read_options_of(fields, TM_WALL_USUALLY_0),
                          &reading};
    bool sound = read_text(&input, field_value(fields, &maze_field)->maze);
    *maze = reading.maze;
    return sound;
}

static void offer_ends(struct input *input, const char *label, tm_cell start, tm_cell target) {
    tm_reading *reading = input->reading;
    tm_maze maze = {reading->maze.grid, start, target};
    if (tm_maze_check_ends(&maze) == TM_ENDS_FINE) {
        tm_choice *choice = &reading->choices[reading->choice_count++];
        *choice = (tm_choice){"", input->options, true, true, start, target};
        (void)snprintf(choice->label, sizeof choice->label, "%s: from [%d, %d] to [%d, %d]", label,
                       start.row, start.col, target.row, target.col);
    }
}

// An object may put an end elsewhere, under a name that is not known.
static bool check_no_stray_end(struct input *input, const struct maze_object *object) {
    tm_reading *reading = input->reading;
    tm_maze *maze = &reading->maze;
    tm_cell cell;
    const char *name = maze_object_stray_cell(object, maze, &cell);
    if (!name || (input->options.start && input->options.target)) {
        return true;
    }
    offer_ends(input, "it is the target", maze->start, cell);
    offer_ends(input, "it is the start", cell, maze->target);
    offer_ends(input, "it is neither", maze->start, maze->target);
    tm_grid_free(&maze->grid);
    (void)snprintf(reading->message, sizeof reading->message,
                   "The member \"%.40s\" looks like a cell, and may be an end. Give start=ROW,COL "
                   "and target=ROW,COL, counted from 0.",
                   name);
    return fail_reading(input, AMBIGUOUS_MAZE);
}

static bool read_json(struct input *input, const struct buffer *file) {
    struct json_scope scope = json_scope_begin();
    struct maze_object object;
    bool sound = maze_object_read(&object, file, &input->options, input->problem) &&
                 read_made_text(input, &object.text, !json_is_string(object.grid)) &&
                 check_no_stray_end(input, &object);
    buffer_free(&object.text);
    if (sound && is_room_grid(object.grid)) {
        input->reading->format = "wall_bits";
    }
    if (json_scope_end(scope)) {
        return sound;
    }
    if (sound) {
        tm_grid_free(&input->reading->maze.grid);
    }
    problem_of(input->problem, PLAY_SERVER_FULL);
    return false;
}

static bool read_picture(struct input *input, const struct buffer *file) {
    struct buffer text = {0};
    input->options.verbatim = true;
    bool sound = png_to_rows(&text, file, input->problem) && read_made_text(input, &text, true);
    buffer_free(&text);
    input->reading->format = "picture";
    return sound;
}

// What a terminal showed, as format=ansi writes it, has codes for its colours.
static bool read_coloured_text(struct input *input, const struct buffer *file) {
    struct buffer text = {0};
    bool in_code = false;
    for (const char *at = file->data; at < file->data + file->length; at++) {
        if (*at != '\033' && !in_code) {
            buffer_append(&text, at, 1);
        }
        in_code = *at == '\033' || (in_code && *at < 'A' && *at >= ' ') || (in_code && *at == '[');
    }
    return read_made_text(input, &text, false);
}

bool maze_read_file(tm_reading *reading, const struct buffer *file, const struct fields *fields,
                    struct problem *problem) {
    struct input input = {fields, NULL, problem, read_options_of(fields, TM_WALL_UNSTATED),
                          reading};
    if (is_png(file)) {
        return read_picture(&input, file);
    }
    if (file->length > 0 && has_json_objects(file)) {
        return read_json(&input, file);
    }
    if (file->length > 0 && memmem(file->data, file->length, "\033[0m", strlen("\033[0m"))) {
        return read_coloured_text(&input, file);
    }
    return read_text(&input,
                     (struct maze_text){.text = file->data, .length = (uint32_t)file->length});
}

size_t maze_file_cells(const struct buffer *file) {
    size_t cells = is_png(file) ? png_pixels(file) : tm_read_max_cells(file->data, file->length);
    return cells > file->length ? cells : file->length;
}

size_t maze_field_cells(const struct fields *fields) {
    const union field_value *value = field_value(fields, &maze_field);
    return value ? tm_read_max_cells(value->maze.text, value->maze.length) : 0;
}
