#include "ops/maze_fields.h"

#include "ops/field_lists.h"
#include "ops/json_output.h"
#include "ops/maze_json.h"

#include <ctype.h>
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
        return problem_fail(
            input->problem, INVALID_MAZE, name.text,
            "%s is one line of text. Send \"original\" or another name (frozen-lake, "
            "frozen-lake-8x8, cliff, four-by-three), a list of rows, or text "
            "with a line for each row (with curl, --data-urlencode %s@FILE).",
            name.text, name.text);
    }
    return maze_text_from_json(&value->maze, input->json, name.text, input->problem);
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
const struct field start_field = {"start", &place_type,
                                  .help = "Where the player begins, as [row, col]."};
const struct field target_field = {"target", &place_type,
                                   .help = "Where the treasure is, as [row, col]."};

// An item of a list in JSON, where a space and a comma can be themselves.
static bool append_symbol(struct buffer *list, const json_t *json) {
    const char *text = json_plain_text(json);
    if (json_is_integer(json)) {
        buffer_printf(list, "%lld", (long long)json_integer_value(json));
    } else if (text) {
        buffer_put(list, strcmp(text, ",") == 0 ? "comma" : text);
    }
    return text || json_is_integer(json);
}

// Gives a list of the bytes of one entry of the core's legend.
static bool read_symbols(const struct field_input *input, union field_value *value) {
    struct buffer list = {0};
    bool sound = json_is_array(input->json) || append_symbol(&list, input->json);
    for (size_t i = 0; sound && i < json_array_size(input->json); i++) {
        buffer_put(&list, i > 0 ? "," : "");
        sound = append_symbol(&list, json_array_get(input->json, i));
    }
    buffer_append(&list, "", 1);
    value->list = (struct field_list){list.data, list.length};
    if (list.failed) {
        problem_of(input->problem, PLAY_SERVER_FULL);
    } else if (!sound || list.length > TM_LEGEND_SIZE) {
        input_fail(input, "must be a list of symbols, such as #,X,space, of under %d bytes.",
                   TM_LEGEND_SIZE);
    } else {
        return true;
    }
    buffer_free(&list);
    return false;
}

static void describe_text(struct buffer *out, const struct field *field) {
    (void)field;
    put_word(out, "type", "string");
}

static const struct field_type symbols_type = {read_symbols, list_free, PAIR_TEXT, describe_text};

// Gives the first and the last as the row and column of a place.
static bool read_lines(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    tm_read_options range;
    if (!text || !tm_set_lines(&range, text)) {
        return input_fail(input, "must be FIRST-LAST, counted from 1, such as 3-12.");
    }
    value->place = (struct start_choice){.cell = {range.first_line, range.last_line}};
    return true;
}

static const struct field_type lines_type = {read_lines, NULL, PAIR_TEXT, describe_text};

static const struct field wall_field = {"wall", INTEGER_FIELD(0, 1),
                                        .help = "Which digit is the wall in a matrix."};
static const struct field lines_field = {
    "lines", &lines_type, .help = "The lines of the text that the maze is on, as FIRST-LAST."};
static const struct field verbatim_field = {
    "verbatim", FLAG_FIELD, .help = "Take each character of the text for one cell."};

#define ROLE_FIELD(name)                                                                           \
    &(const struct field) {                                                                        \
        name, &symbols_type, .help = "Symbols, with commas between."                               \
    }
// In the order of tm_role.
static const struct field legend_fields = {
    "legend",
    .members = FIELDS(ROLE_FIELD("wall"), ROLE_FIELD("open"), ROLE_FIELD("target"),
                      ROLE_FIELD("mud"), ROLE_FIELD("pit"), ROLE_FIELD("coin"), ROLE_FIELD("key"),
                      ROLE_FIELD("door"), ROLE_FIELD("chest"), ROLE_FIELD("start"))};

const struct field reading_fields = {
    .members = FIELDS(&wall_field, &legend_fields, &lines_field, &verbatim_field)};

tm_read_options read_options_of(const struct fields *fields, tm_wall_digit unstated) {
    static const tm_wall_digit stated[] = {TM_WALL_IS_0, TM_WALL_IS_1};
    int64_t wall = field_number(fields, &wall_field, -1);
    const tm_cell *lines = field_cell(fields, &lines_field);
    tm_read_options options = {
        .wall = wall < 0 ? unstated : stated[wall],
        .start = field_cell(fields, &start_field),
        .target = field_cell(fields, &target_field),
        .verbatim = field_number(fields, &verbatim_field, false),
        .first_line = lines ? lines->row : 0,
        .last_line = lines ? lines->col : 0,
    };
    for (int role = 0; role < TM_ROLE_COUNT; role++) {
        struct field_list symbols = field_list(fields, legend_fields.members[role]);
        memcpy(options.legend[role], symbols.items ? symbols.items : "", symbols.count);
    }
    return options;
}

bool check_no_reading_fields(const struct fields *fields, struct problem *problem) {
    if (field_given(fields, &wall_field)) {
        return field_fail(fields, &wall_field, problem,
                          "says which digit is the wall in a maze that you send. Leave it out; "
                          "the reward for a wall is rewards.wall.");
    }
    for (size_t i = 0; i < fields->count; i++) {
        const struct field *field = fields->given[i].field;
        if (field->type == &symbols_type || field == &lines_field || field == &verbatim_field) {
            return field_fail(
                fields, field, problem,
                "says how to read the text in maze, but there is none. Leave it out.");
        }
    }
    return true;
}

static void write_escaped(struct buffer *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        buffer_printf(out, isalnum(*at) || strchr(",-._", *at) ? "%c" : "%%%02X", *at);
    }
}

void write_choice_query(struct buffer *out, const tm_choice *choice) {
    const tm_read_options *options = &choice->options;
    size_t begun = out->length;
    if (options->first_line > 0) {
        buffer_printf(out, "lines=%d-%d&", options->first_line, options->last_line);
    }
    buffer_put(out, options->verbatim ? "verbatim=true&" : "");
    if (options->wall == TM_WALL_IS_0 || options->wall == TM_WALL_IS_1) {
        buffer_printf(out, "wall=%d&", options->wall == TM_WALL_IS_1);
    }
    for (int role = 0; role < TM_ROLE_COUNT; role++) {
        if (options->legend[role][0]) {
            buffer_printf(out, "legend.%s=", tm_role_names[role]);
            write_escaped(out, options->legend[role]);
            buffer_put(out, "&");
        }
    }
    if (choice->has_start) {
        buffer_printf(out, "start=%d,%d&", choice->start.row, choice->start.col);
    }
    if (choice->has_target) {
        buffer_printf(out, "target=%d,%d&", choice->target.row, choice->target.col);
    }
    out->length -= out->length > begun;
}
