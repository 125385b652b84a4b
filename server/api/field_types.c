// The table of fields, and the types that hold a single value.
#include "api/field_types.h"

#include "api/maze_json.h"
#include "base/clock.h"
#include "contests/contests.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>
#include <treasure_maze/solve.h>

// NULL unless it is a string that C can hold.
static const char *text_of(const json_t *json) {
    const char *text = json_string_value(json);
    return text && strlen(text) == json_string_length(json) ? text : NULL;
}

int choice_index(const char *const *choices, const char *text, size_t length) {
    for (int i = 0; text && choices[i]; i++) {
        if (strlen(choices[i]) == length && strncasecmp(choices[i], text, length) == 0) {
            return i;
        }
    }
    return -1;
}

static int choice_of(const char *const *choices, const json_t *json) {
    return choice_index(choices, json_string_value(json), json_string_length(json));
}

static bool read_integer(const struct field_input *input, union field_value *value) {
    const struct field_spec *spec = input->spec;
    return json_whole_number(input->json, spec->least, spec->most, &value->number) ||
           input_fail(input, "must be a whole number from %lld to %lld.", (long long)spec->least,
                      (long long)spec->most);
}

// How many a maze allows is checked once its size is known.
static bool read_max_turns(const struct field_input *input, union field_value *value) {
    return json_whole_number(input->json, 1, INT32_MAX, &value->number) ||
           input_fail(input, "must be a whole number from 1 to a million, or to 16 for each cell "
                             "if that is more.");
}

static bool read_flag(const struct field_input *input, union field_value *value) {
    value->number = json_is_true(input->json);
    return json_is_boolean(input->json) || json_whole_number(input->json, 0, 1, &value->number) ||
           input_fail(input, "must be true or false.");
}

static bool read_choice(const struct field_input *input, union field_value *value) {
    const char *const *choices = input->spec->choices;
    value->number = choice_of(choices, input->json);
    if (value->number >= 0) {
        return true;
    }
    char list[128] = "";
    char *end = list;
    for (int i = 0; choices[i]; i++) {
        end = stpcpy(end, i == 0 ? "" : choices[i + 1] ? ", " : " or ");
        end = stpcpy(end, choices[i]);
    }
    return input_fail(input, "must be %s.", list);
}

static bool read_share(const struct field_input *input, union field_value *value) {
    double share = json_number_value(input->json);
    if (!json_is_number(input->json) || share < 0 || share > 1) {
        return input_fail(input, "must be a number from 0 to 1.");
    }
    value->number = llround(share * TM_WHOLE_SHARE);
    return true;
}

static bool read_reward(const struct field_input *input, union field_value *value) {
    double units = json_number_value(input->json) * TM_REWARD_UNIT;
    // The tolerance is for the error in a binary fraction, as in 0.1 + 0.2.
    if (!json_is_number(input->json) || fabs(units) > MAX_REWARD ||
        fabs(units - round(units)) > 1e-6) {
        int most = MAX_REWARD / TM_REWARD_UNIT;
        return input_fail(input, "must be a number from %d to %d with at most four decimals.",
                          -most, most);
    }
    value->number = llround(units);
    return true;
}

static const char *const random_word[] = {"random", NULL};

// A field with choices takes "random" as well.
static bool read_place(const struct field_input *input, union field_value *value) {
    const char *const *choices = input->spec->choices;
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
    const char *text = text_of(input->json);
    value->number = text ? clock_parse(text) : -1;
    return value->number >= 0 ||
           input_fail(input, "must be an RFC 3339 time with its offset, such as "
                             "2030-05-17T14:30:00Z or 2030-05-17T16:30:00+02:00.");
}

static bool read_secret(const struct field_input *input, union field_value *value) {
    const char *text = text_of(input->json);
    return (text && secret_parse(&value->secret, text)) ||
           input_fail(input, "must be 32 hex digits, as in the runs of an earlier contest.");
}

static bool read_maze(const struct field_input *input, union field_value *value) {
    static const char *const original_word[] = {"original", NULL};
    value->maze = (struct maze_text){0};
    if (!json_is_string(input->json) && !json_is_array(input->json)) {
        return input_fail(input, "must be a matrix of 1 (open) and 0 (wall), a list of text rows, "
                                 "or \"original\".");
    }
    if (choice_of(original_word, input->json) >= 0) {
        return true;
    }
    struct field_name name = field_name(input->fields, input->field);
    const char *text = json_string_value(input->json);
    if (text && !strpbrk(text, "\r\n[")) {
        return problem_fail(input->problem, INVALID_MAZE, name.text,
                            "%s is one line of text. Send \"original\", a list of rows, or text "
                            "with a line for each row (with curl, --data-urlencode %s@FILE).",
                            name.text, name.text);
    }
    return maze_text_from_json(&value->maze, input->json, 1, name.text, input->problem);
}

static void free_maze(union field_value *value) {
    free(value->maze.text);
}

static const struct field_type integer_type = {read_integer, NULL, PAIR_SCALAR};
static const struct field_type max_turns_type = {read_max_turns, NULL, PAIR_SCALAR};
static const struct field_type flag_type = {read_flag, NULL, PAIR_SCALAR};
static const struct field_type choice_type = {read_choice, NULL, PAIR_TEXT};
static const struct field_type share_type = {read_share, NULL, PAIR_SCALAR};
static const struct field_type reward_type = {read_reward, NULL, PAIR_SCALAR};
static const struct field_type place_type = {read_place, NULL, PAIR_LIST_OR_TEXT};
static const struct field_type time_type = {read_time, NULL, PAIR_TEXT};
static const struct field_type secret_type = {read_secret, NULL, PAIR_TEXT};
static const struct field_type maze_type = {read_maze, free_maze, PAIR_JSON_OR_TEXT};

static const char *const board_formats[] = {"json", "text", NULL};
static const char *const table_formats[] = {"json", "csv", NULL};

enum { MAX_COUNTDOWN_SECONDS = 3600 };

#define INTEGER(from, to) &integer_type, .least = (from), .most = (to)
#define CHOICE(words) &choice_type, .choices = (words)

const struct field_spec field_specs[FIELD_COUNT] = {
    [FIELD_ACTION] = {"action", .type = &action_type},
    [FIELD_ACTIONS] = {"actions", .type = &actions_type},
    [FIELD_TURN] = {"turn", INTEGER(0, INT32_MAX)},
    [FIELD_EPISODE] = {"episode", INTEGER(0, MAX_SEED)},
    [FIELD_OBSERVE] = {"observe", .type = &flag_type},
    [FIELD_SEEN] = {"seen", .type = &flag_type},
    [FIELD_DISTANCE] = {"distance", .type = &flag_type},
    [FIELD_FORMAT] = {"format", CHOICE(board_formats)},
    [FIELD_TABLE_FORMAT] = {"format", CHOICE(table_formats)},
    [FIELD_RESTART] = {"start", &place_type, .choices = random_word},
    [FIELD_IDS] = {"ids", .type = &ids_type},
    [FIELD_TURNS] = {"turns", .type = &turns_type},
    [FIELD_AUTO_RESET] = {"autoReset", .type = &flag_type},
    [FIELD_RANDOM_START] = {"start", CHOICE(random_word)},
    [FIELD_COLUMNS] = {"columns", .type = &flag_type},
    [FIELD_ALGORITHM] = {"algorithm", CHOICE(tm_algorithm_names)},
    [FIELD_TRACE] = {"trace", .type = &flag_type},
    [FIELD_FROM] = {"from", .type = &place_type},
    [FIELD_NAME] = {"name", .type = &name_type},
    [FIELD_MAZES] = {"mazes", INTEGER(1, MAX_MAZES)},
    [FIELD_ENTRANTS] = {"entrants", .type = &names_type},
    [FIELD_RANK_BY] = {"rankBy", CHOICE(rank_by_names)},
    [FIELD_CLOSES_AT] = {"closesAt", .type = &time_type},
    [FIELD_SECRET] = {"secret", .type = &secret_type},
    [FIELD_COUNTDOWN] = {"countdown", INTEGER(0, MAX_COUNTDOWN_SECONDS)},
    [FIELD_GAME] = {.name = "game"},
    [FIELD_ROWS] = {"rows", INTEGER(TM_MIN_SIDE, TM_MAX_SIDE)},
    [FIELD_COLS] = {"cols", INTEGER(TM_MIN_SIDE, TM_MAX_SIDE)},
    [FIELD_DENSITY] = {"density", .type = &share_type},
    [FIELD_GENERATOR] = {"generator", CHOICE(tm_generator_names)},
    [FIELD_LOOPS] = {"loops", .type = &share_type},
    [FIELD_MAZE] = {"maze", .type = &maze_type},
    [FIELD_WALL] = {"wall", INTEGER(0, 1)},
    [FIELD_SEED] = {"seed", INTEGER(0, MAX_SEED)},
    [FIELD_START] = {"start", .type = &place_type},
    [FIELD_TARGET] = {"target", .type = &place_type},
    [FIELD_DIFFICULTY] = {"difficulty", CHOICE(tm_difficulty_names)},
    [FIELD_MAX_TURNS] = {"maxTurns", .type = &max_turns_type},
    [FIELD_SIGHT] = {"sight", INTEGER(1, TM_MAX_SIDE)},
    [FIELD_TREASURE_REWARD] = {"rewards.treasure", .type = &reward_type},
    [FIELD_WALL_REWARD] = {"rewards.wall", .type = &reward_type},
    [FIELD_REVISIT_REWARD] = {"rewards.revisit", .type = &reward_type},
    [FIELD_STEP_REWARD] = {"rewards.step", .type = &reward_type},
};
