#include "ops/field_types.h"

#include "base/clock.h"
#include "ops/json_output.h"

const char *json_plain_text(const json_t *json) {
    const char *text = json_string_value(json);
    return text && strlen(text) == json_string_length(json) ? text : NULL;
}

int choice_of(const char *const *choices, const json_t *json) {
    return tm_choice_index(choices, json_string_value(json), json_string_length(json));
}

static bool read_integer(const struct field_input *input, union field_value *value) {
    const struct field *field = input->field;
    return json_whole_number(input->json, field->least, field->most, &value->number) ||
           input_fail(input, "must be a whole number from %lld to %lld.", (long long)field->least,
                      (long long)field->most);
}

static bool read_real(const struct field_input *input, union field_value *value) {
    const struct field *field = input->field;
    value->real = json_number_value(input->json);
    return (json_is_number(input->json) && value->real >= (double)field->least &&
            value->real <= (double)field->most) ||
           input_fail(input, "must be a number from %lld to %lld.", (long long)field->least,
                      (long long)field->most);
}

static bool read_flag(const struct field_input *input, union field_value *value) {
    value->number = json_is_true(input->json);
    return json_is_boolean(input->json) || json_whole_number(input->json, 0, 1, &value->number) ||
           input_fail(input, "must be true or false.");
}

static bool read_choice(const struct field_input *input, union field_value *value) {
    const char *const *choices = input->field->choices;
    value->number = choice_of(choices, input->json);
    tm_fault fault;
    return value->number >= 0 || tm_refuse_choice(choices, input->field->name, &fault) ||
           input_fail(input, "%s", fault.message);
}

const char *const random_word[] = {"random", NULL};

static bool read_place(const struct field_input *input, union field_value *value) {
    const char *const *choices = input->field->choices;
    value->place = (struct start_choice){.kind = START_AT_CELL};
    if (choices && choice_of(choices, input->json) >= 0) {
        value->place.kind = START_RANDOM;
        return true;
    }
    return json_cell(input->json, &value->place.cell) ||
           input_fail(input,
                      "must be %sa cell of the maze, counted from 0: [row, col] in JSON, "
                      "or row,col in name=value pairs.",
                      choices ? "\"random\" or " : "");
}

static bool read_time(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    value->number = text ? clock_parse(text) : -1;
    return value->number >= 0 ||
           input_fail(input, "must be an RFC 3339 time with its offset, such as "
                             "2030-05-17T14:30:00Z or 2030-05-17T16:30:00+02:00.");
}

static void describe_integer(struct buffer *out, const struct field *field) {
    put_word(out, "type", "integer");
    put_int(out, "minimum", field->least);
    put_int(out, "maximum", field->most);
}

static void describe_flag(struct buffer *out, const struct field *field) {
    (void)field;
    put_word(out, "type", "boolean");
}

static void describe_choice(struct buffer *out, const struct field *field) {
    put_word(out, "type", "string");
    open_array(out, "enum");
    for (const char *const *choice = field->choices; *choice; choice++) {
        put_word(out, NULL, *choice);
    }
    close_array(out);
}

static void describe_place(struct buffer *out, const struct field *field) {
    buffer_put(out, field->choices ? "\"anyOf\":[{\"const\":\"random\"},{" : "");
    buffer_put(out, "\"type\":\"array\",\"items\":{\"type\":\"integer\",\"minimum\":0},"
                    "\"minItems\":2,\"maxItems\":2");
    buffer_put(out, field->choices ? "}]," : ",");
}

const struct field_type integer_type = {
    .read = read_integer, .pair_form = PAIR_SCALAR, .describe = describe_integer};
const struct field_type real_type = {.read = read_real, .pair_form = PAIR_SCALAR};
const struct field_type flag_type = {
    .read = read_flag, .pair_form = PAIR_SCALAR, .describe = describe_flag};
const struct field_type choice_type = {
    .read = read_choice, .pair_form = PAIR_TEXT, .describe = describe_choice};
const struct field_type place_type = {
    .read = read_place, .pair_form = PAIR_LIST_OR_TEXT, .describe = describe_place};
const struct field_type time_type = {.read = read_time, .pair_form = PAIR_TEXT};

const struct field observe_field = {
    "observe", FLAG_FIELD,
    .help = "False leaves envState, the board as numbers, out of the reply."};
