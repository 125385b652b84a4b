// The core's table of parameters as fields, so that a new rule needs no edit in the server.
#ifndef OPS_PARAMETER_FIELDS_H
#define OPS_PARAMETER_FIELDS_H

#include "ops/field.h"

#include <treasure_maze/options.h>

// Two groups: the parameters that only a generated maze takes, and the rest.
extern const struct field recipe_parameters, rule_parameters;
// Two more: the rules that a transition model follows, and the one that decides who wins.
extern const struct field model_parameters, slip_parameter;

// Each gives `real`, as tm_options holds it.
const struct field *parameter_field(tm_parameter_id id);
// Sets the parameters that `fields` gives.
void parameters_to_options(const struct fields *fields, tm_options *options);

#endif
