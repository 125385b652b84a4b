#include "ops/parameter_fields.h"

#include "ops/field_types.h"
#include "ops/json_output.h"

#include <math.h>

// Filled in before main, and constant from then on.
static struct field table[TM_PARAM_COUNT];
static const struct field *recipe_members[TM_PARAM_COUNT + 1];
static const struct field *rule_members[TM_PARAM_COUNT + 1];

const struct field recipe_parameters = {.members = recipe_members};
const struct field rule_parameters = {.members = rule_members};
const struct field slip_parameter = {.members = FIELDS(&table[TM_PARAM_SLIP])};
const struct field model_parameters = {
    .members = FIELDS(&slip_parameter, &table[TM_PARAM_TREASURE_REWARD],
                      &table[TM_PARAM_WALL_REWARD], &table[TM_PARAM_STEP_REWARD],
                      &table[TM_PARAM_MUD_REWARD], &table[TM_PARAM_PIT_REWARD])};

static const tm_parameter *parameter_of(const struct field *field) {
    return &tm_parameters[field - table];
}

// NaN, which the core refuses, for a value of the wrong type.
static double number_for(const tm_parameter *parameter, const json_t *json) {
    if (json_is_boolean(json) && parameter->type == TM_TYPE_FLAG) {
        return json_is_true(json);
    }
    return json_is_number(json) && !parameter->choices ? json_number_value(json) : NAN;
}

static bool read_parameter(const struct field_input *input, union field_value *value) {
    const tm_parameter *parameter = parameter_of(input->field);
    const char *word = json_string_value(input->json);
    tm_fault fault;
    value->real = number_for(parameter, input->json);
    bool sound = word ? tm_parameter_read_word(parameter, word, json_string_length(input->json),
                                               &value->real, &fault)
                      : tm_parameter_check(parameter, value->real, &fault);
    return sound || input_fail(input, "%s", fault.message);
}

static void put_range(struct buffer *out, const char *type, const tm_parameter *parameter) {
    put_word(out, "type", type);
    put_real(out, "minimum", parameter->least);
    put_real(out, "maximum", parameter->most);
}

static void describe_parameter(struct buffer *out, const struct field *field) {
    const tm_parameter *parameter = parameter_of(field);
    if (parameter->type == TM_TYPE_FLAG) {
        flag_type.describe(out, field);
    } else if (parameter->type == TM_TYPE_CHOICE) {
        choice_type.describe(out, field);
        put_word(out, "default", parameter->choices[(int)parameter->usual]);
    } else if (parameter->type == TM_TYPE_FLOOR) {
        buffer_put(out, "\"anyOf\":[{\"const\":\"none\"},{");
        put_range(out, "number", parameter);
        close_object(out);
        close_array(out);
    } else {
        put_range(out, parameter->type == TM_TYPE_WHOLE ? "integer" : "number", parameter);
        if (!parameter->usual_varies) {
            put_real(out, "default", parameter->usual);
        }
    }
}

static const struct field_type parameter_type = {
    .read = read_parameter, .pair_form = PAIR_SCALAR, .describe = describe_parameter};

__attribute__((constructor)) static void fill_table(void) {
    const struct field **recipe = recipe_members;
    const struct field **rule = rule_members;
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        const tm_parameter *parameter = &tm_parameters[id];
        table[id] = (struct field){parameter->name, &parameter_type, .choices = parameter->choices,
                                   .help = parameter->help};
        *(parameter->generated_only ? recipe++ : rule++) = &table[id];
    }
}

const struct field *parameter_field(tm_parameter_id id) {
    return &table[id];
}

void parameters_to_options(const struct fields *fields, tm_options *options) {
    for (size_t i = 0; i < fields->count; i++) {
        const struct given_field *given = &fields->given[i];
        if (given->field->type == &parameter_type) {
            tm_options_set(options, (tm_parameter_id)(given->field - table), given->value.real);
        }
    }
}
