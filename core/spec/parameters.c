// Checking a parameter's value, and saying what is wanted instead.
#include <treasure_maze/parameters.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fault.h"

static const char *const no_floor_word[] = {"none", NULL};

static int count_words(const char *const *words) {
    int count = 0;
    while (words && words[count]) {
        count++;
    }
    return count;
}

bool tm_refuse_choice(const char *const *choices, const char *name, tm_fault *fault) {
    char list[sizeof fault->message / 2] = "";
    for (int i = 0, count = count_words(choices); i < count; i++) {
        const char *joint = i + 1 < count ? ", " : " or ";
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? joint : "", choices[i]);
    }
    return tm_bad_field(fault, name, "must be %s.", list);
}

// Says what the parameter takes.
static bool refuse(const tm_parameter *parameter, tm_fault *fault) {
    const char *name = parameter->name;
    double least = parameter->least;
    double most = parameter->most;
    switch (parameter->type) {
    case TM_TYPE_WHOLE:
        if (parameter == &tm_parameters[TM_PARAM_MAX_TURNS]) {
            return tm_bad_field(fault, name,
                                "must be a whole number from 1 to a million, or to 16 for each "
                                "cell if that is more.");
        }
        return tm_bad_field(fault, name, "must be a whole number from %.0f to %.0f.", least, most);
    case TM_TYPE_FLAG:
        return tm_bad_field(fault, name, "must be true or false.");
    case TM_TYPE_CHOICE:
        return tm_refuse_choice(parameter->choices, name, fault);
    case TM_TYPE_REWARD:
    case TM_TYPE_FLOOR:
        return tm_bad_field(fault, name,
                            "must be %sa number from %.0f to %.0f with at most four decimals.",
                            parameter->type == TM_TYPE_FLOOR ? "\"none\", or " : "", least, most);
    default:
        return tm_bad_field(fault, name, "must be a number from %g to %g.", least, most);
    }
}

// The tolerance is for the error in a binary fraction, as in 0.1 + 0.2.
static bool has_four_decimals(double value) {
    double units = value * TM_REWARD_UNIT;
    double error = units - (double)tm_reward_of(value);
    double tolerance = 1e-6 + (units < 0 ? -units : units) * 0x1p-51;
    return error <= tolerance && error >= -tolerance;
}

static bool fits(const tm_parameter *parameter, double value) {
    if (parameter->type == TM_TYPE_FLOOR && value == -INFINITY) {
        return true;
    }
    double most = parameter->choices ? count_words(parameter->choices) - 1 : parameter->most;
    if (!(value >= parameter->least && value <= most)) {
        return false;
    }
    switch (parameter->type) {
    case TM_TYPE_SHARE:
    case TM_TYPE_CHANCE:
        return true;
    case TM_TYPE_REWARD:
    case TM_TYPE_FLOOR:
        return has_four_decimals(value);
    default:
        return value == (double)(int64_t)value;
    }
}

bool tm_parameter_check(const tm_parameter *parameter, double value, tm_fault *fault) {
    return fits(parameter, value) || refuse(parameter, fault);
}

// Not tolower, which follows the program's locale.
static bool is_word(const char *lower_case, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_capital = text[i] >= 'A' && text[i] <= 'Z';
        if (!lower_case[i] || lower_case[i] != text[i] + (is_capital ? 'a' - 'A' : 0)) {
            return false;
        }
    }
    return !lower_case[length];
}

int tm_choice_index(const char *const *choices, const char *text, size_t length) {
    for (int i = 0; choices && choices[i]; i++) {
        if (is_word(choices[i], text, length)) {
            return i;
        }
    }
    return -1;
}

bool tm_parameter_read_word(const tm_parameter *parameter, const char *word, size_t length,
                            double *value, tm_fault *fault) {
    bool is_floor = parameter->type == TM_TYPE_FLOOR;
    int index = tm_choice_index(is_floor ? no_floor_word : parameter->choices, word, length);
    if (index < 0) {
        return refuse(parameter, fault);
    }
    *value = is_floor ? -INFINITY : (double)index;
    return true;
}
