// The table of a new game's single-valued fields. The server's fields, Python's keywords, the
// defaults and the saved form all come from it, so a rule is declared once.
#ifndef TREASURE_MAZE_PARAMETERS_H
#define TREASURE_MAZE_PARAMETERS_H

#include <treasure_maze/spec.h>

typedef enum {
#define TM_PARAMETER(id, ...) id,
#include <treasure_maze/parameter_list.h>
#undef TM_PARAMETER
    TM_PARAM_COUNT,
} tm_parameter_id;

typedef enum {
    TM_TYPE_WHOLE,
    TM_TYPE_FLAG,   // 0 or 1
    TM_TYPE_CHOICE, // one of `choices`; as a number, its index
    TM_TYPE_SHARE,  // held to the nearest millionth
    TM_TYPE_CHANCE,
    TM_TYPE_REWARD, // with at most four decimals
    TM_TYPE_FLOOR,  // a reward or "none"; as a number, that is minus infinity
} tm_parameter_type;

// Numbers are as users write them: a reward of 0.25 is 0.25.
typedef struct {
    const char *name; // as the API spells it, such as "rewards.mud"
    const char *help;
    tm_parameter_type type;
    double least;
    double most;
    const char *const *choices;
    double usual;        // the default. Saved specs leave it out, so it never changes
    bool usual_varies;   // instead there is none, or it depends on other fields, as `help` says
    bool generated_only; // cannot go with a maze that is given
    size_t offset;       // this and `size` place its member in a tm_spec
    size_t size;
} tm_parameter;

extern const tm_parameter tm_parameters[TM_PARAM_COUNT];

// TM_PARAM_COUNT if there is none of that name.
tm_parameter_id tm_parameter_named(const char *name);

// Whether the parameter takes the number. NaN, which can stand for any value of a wrong type, fails
// with a message that says what is wanted.
bool tm_parameter_check(const tm_parameter *parameter, double value, tm_fault *fault);
// Turns a word, in any case, into the number that stands for it.
bool tm_parameter_read_word(const tm_parameter *parameter, const char *word, size_t length,
                            double *value, tm_fault *fault);

// Choices are words in lower case, then NULL. Gives the index of the one that the text is, in any
// case; or -1.
int tm_choice_index(const char *const *choices, const char *text, size_t length);
// Sets the fault of a field that is none of its choices, which it lists. Always false.
bool tm_refuse_choice(const char *const *choices, const char *name, tm_fault *fault);

// A spec with each parameter's `usual` value, the usual reward for each chest, and nothing else.
tm_spec tm_usual_spec(void);
// The reward that is nearest to a number as users write it.
tm_reward tm_reward_of(double value);

double tm_parameter_get(const tm_parameter *parameter, const tm_spec *spec);
// The value must have passed its check, or be the usual one.
void tm_parameter_put(const tm_parameter *parameter, tm_spec *spec, double value);

#endif
