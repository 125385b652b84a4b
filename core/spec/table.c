// The table of parameters, and the words in which parameter_list.h describes its rows.
#include <treasure_maze/parameters.h>

#define AT(member) .offset = offsetof(tm_spec, member), .size = sizeof(((tm_spec *)0)->member)
#define WHOLE(from, to) .type = TM_TYPE_WHOLE, .least = (from), .most = (double)(to)
#define FLAG .type = TM_TYPE_FLAG, .most = 1
#define CHOICE(names) .type = TM_TYPE_CHOICE, .choices = (names)
#define SHARE(to) .type = TM_TYPE_SHARE, .most = (to)
#define REWARD(value) .type = TM_TYPE_REWARD, .least = -1000, .most = 1000, .usual = (value)
#define GENERATED .generated_only = true

enum { MOST_CELLS = TM_MAX_SIDE * TM_MAX_SIDE };

static const char *const ends_names[] = {"corners", "random", NULL};

const tm_parameter tm_parameters[TM_PARAM_COUNT] = {
#define TM_PARAMETER(id, ...) [id] = {__VA_ARGS__},
#include <treasure_maze/parameter_list.h>
};
