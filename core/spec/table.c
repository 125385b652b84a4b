// The table of parameters, and how each one's value goes into and out of a spec.
#include <treasure_maze/parameters.h>

#include <math.h>
#include <string.h>

_Static_assert(TM_PARAM_COUNT <= 64, "tm_options has one bit for each parameter");

// The words in which parameter_list.h describes its rows.
#define AT(member) .offset = offsetof(tm_spec, member), .size = sizeof(((tm_spec *)0)->member)
#define WHOLE(from, to) .type = TM_TYPE_WHOLE, .least = (from), .most = (double)(to)
#define FLAG .type = TM_TYPE_FLAG, .most = 1
#define CHOICE(names) .type = TM_TYPE_CHOICE, .choices = (names)
#define SHARE(to) .type = TM_TYPE_SHARE, .most = (to)
#define REWARD(value) .type = TM_TYPE_REWARD, .least = -1000, .most = 1000, .usual = (value)
#define GENERATED .generated_only = true

enum { MOST_CELLS = TM_MAX_SIDE * TM_MAX_SIDE };
enum { USUAL_CHEST_REWARD = TM_REWARD_UNIT / 2 };

static const char *const ends_names[] = {"corners", "random", NULL};

const tm_parameter tm_parameters[TM_PARAM_COUNT] = {
#define TM_PARAMETER(id, ...) [id] = {__VA_ARGS__},
#include <treasure_maze/parameter_list.h>
};

tm_parameter_id tm_parameter_named(const char *name) {
    tm_parameter_id id = 0;
    while (id < TM_PARAM_COUNT && strcmp(tm_parameters[id].name, name) != 0) {
        id++;
    }
    return id;
}

// llround would make every user of the library link libm.
static int64_t nearest(double value) {
    int64_t whole = (int64_t)value;
    double rest = value - (double)whole;
    return whole + (rest >= 0.5) - (rest <= -0.5);
}

tm_reward tm_reward_of(double value) {
    return nearest(value * TM_REWARD_UNIT);
}

// How many of the units that a spec holds make one of those that users write.
static double scale_of(const tm_parameter *parameter) {
    if (parameter->type == TM_TYPE_REWARD || parameter->type == TM_TYPE_FLOOR) {
        return TM_REWARD_UNIT;
    }
    return parameter->type == TM_TYPE_SHARE ? TM_WHOLE_SHARE : 1;
}

// A member is a double, a bool, or a whole number of 32 or 64 bits. Enums have 32.
double tm_parameter_get(const tm_parameter *parameter, const tm_spec *spec) {
    const void *member = (const char *)spec + parameter->offset;
    if (parameter->type == TM_TYPE_CHANCE) {
        return *(const double *)member;
    }
    if (parameter->size == sizeof(bool)) {
        return *(const bool *)member;
    }
    int64_t whole =
        parameter->size == sizeof(int32_t) ? *(const int32_t *)member : *(const int64_t *)member;
    return whole == TM_NO_FLOOR ? -INFINITY : (double)whole / scale_of(parameter);
}

static inline void put(const tm_parameter *parameter, tm_spec *spec, double value) {
    void *member = (char *)spec + parameter->offset;
    int64_t whole = value == -INFINITY ? TM_NO_FLOOR : nearest(value * scale_of(parameter));
    if (parameter->type == TM_TYPE_CHANCE) {
        *(double *)member = value;
    } else if (parameter->size == sizeof(bool)) {
        *(bool *)member = whole != 0;
    } else if (parameter->size == sizeof(int32_t)) {
        *(int32_t *)member = (int32_t)whole;
    } else {
        *(int64_t *)member = whole;
    }
}

void tm_parameter_put(const tm_parameter *parameter, tm_spec *spec, double value) {
    put(parameter, spec, value);
}

tm_spec tm_usual_spec(void) {
    tm_spec spec = {0};
    // Unrolled beside its table, this is worked out by the compiler.
#pragma GCC unroll 64
    for (tm_parameter_id id = 0; id < TM_PARAM_COUNT; id++) {
        put(&tm_parameters[id], &spec, tm_parameters[id].usual);
    }
    for (int chest = 0; chest < TM_MAX_CHESTS; chest++) {
        spec.rules.chest_rewards[chest] = USUAL_CHEST_REWARD;
    }
    return spec;
}
