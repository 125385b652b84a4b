// The types of field that come in lists: actions, ids, turns and names.
#include "api/field_types.h"
#include "contests/contests.h"

#define ACTION_FORMS "0 to 3, left, up, right or down, or L, U, R or D"

static void free_list(union field_value *value) {
    free(value->list.items);
}

// Room for up to `capacity` items, of which there are none yet.
static bool begin_list(const struct field_input *input, struct field_list *list, size_t capacity,
                       size_t item_size) {
    *list = (struct field_list){malloc((capacity + 1) * item_size), 0};
    if (!list->items) {
        problem_of(input->problem, PLAY_SERVER_FULL);
    }
    return list->items != NULL;
}

static bool end_list(const struct field_input *input, struct field_list *list, bool sound) {
    if (sound && list->count == 0) {
        sound = input_fail(input, "is empty. Give at least one.");
    }
    if (!sound) {
        free(list->items);
    }
    return sound;
}

// Writes the item that `json` stands for. False after setting the problem.
typedef bool item_reader(const struct field_input *input, const json_t *json, size_t index,
                         void *item);

static bool read_array(const struct field_input *input, struct field_list *list, size_t item_size,
                       item_reader *read_item) {
    size_t count = json_array_size(input->json);
    if (!json_is_array(input->json)) {
        return input_fail(input, "must be a list.");
    }
    if (!begin_list(input, list, count, item_size)) {
        return false;
    }
    while (list->count < count &&
           read_item(input, json_array_get(input->json, list->count), list->count,
                     (char *)list->items + list->count * item_size)) {
        list->count++;
    }
    return end_list(input, list, list->count == count);
}

// One more than the action, so that 0 is any other character.
static const uint8_t letters[256] = {
    ['L'] = TM_LEFT + 1, ['U'] = TM_UP + 1, ['R'] = TM_RIGHT + 1, ['D'] = TM_DOWN + 1,
    ['l'] = TM_LEFT + 1, ['u'] = TM_UP + 1, ['r'] = TM_RIGHT + 1, ['d'] = TM_DOWN + 1,
};

// Negative if it is not an action.
static int64_t action_of(const json_t *json) {
    const char *text = json_string_value(json);
    if (!text) {
        int64_t action = 0;
        return json_whole_number(json, 0, TM_ACTION_COUNT - 1, &action) ? action : -1;
    }
    size_t length = json_string_length(json);
    return length == 1 ? letters[(uint8_t)*text] - 1 : choice_index(tm_action_names, text, length);
}

static bool read_action(const struct field_input *input, union field_value *value) {
    value->number = action_of(input->json);
    return value->number >= 0 ||
           input_fail(input, "must be " ACTION_FORMS ". For several, use actions.");
}

static bool read_action_item(const struct field_input *input, const json_t *json, size_t index,
                             void *item) {
    int64_t action = action_of(json);
    *(uint8_t *)item = (uint8_t)action;
    return action >= 0 ||
           input_fail(input, "has a bad item at index %zu. Each must be " ACTION_FORMS ".", index);
}

static bool read_letters(const struct field_input *input, struct field_list *list) {
    const char *text = json_string_value(input->json);
    size_t length = json_string_length(input->json);
    if (!begin_list(input, list, length, sizeof(uint8_t))) {
        return false;
    }
    uint8_t *actions = list->items;
    int64_t named = action_of(input->json);
    if (named >= 0) {
        actions[list->count++] = (uint8_t)named;
        return true;
    }
    size_t count = 0;
    for (size_t at = 0; at < length; at++) {
        uint8_t letter = letters[(uint8_t)text[at]];
        if (letter) {
            actions[count++] = letter - 1;
        } else if (!text[at] || !strchr(" ,\t\r\n", text[at])) {
            input_fail(input, "has a bad character at index %zu. Use only L, U, R and D.", at);
            return end_list(input, list, false);
        }
    }
    list->count = count;
    return end_list(input, list, true);
}

static bool read_actions(const struct field_input *input, union field_value *value) {
    if (json_is_string(input->json)) {
        return read_letters(input, &value->list);
    }
    if (!json_is_array(input->json)) {
        return input_fail(input, "must be a list of actions, or letters such as \"DDRR\".");
    }
    return read_array(input, &value->list, sizeof(uint8_t), read_action_item);
}

static bool read_id_item(const struct field_input *input, const json_t *json, size_t index,
                         void *item) {
    const char *text = json_string_value(json);
    if (!text) {
        return input_fail(input, "has a bad item at index %zu. Each must be a game's id.", index);
    }
    id_parse(item, text, json_string_length(json));
    return true;
}

static bool read_ids(const struct field_input *input, union field_value *value) {
    if (json_array_size(input->json) > MAX_BATCH) {
        return problem_fail(input->problem, TOO_LARGE, input->spec->name,
                            "A batch steps at most %d games. Split it.", MAX_BATCH);
    }
    return read_array(input, &value->list, sizeof(uuid_t), read_id_item);
}

static bool read_turn_item(const struct field_input *input, const json_t *json, size_t index,
                           void *item) {
    *(int64_t *)item = ANYWHERE;
    return json_is_null(json) || json_whole_number(json, 0, INT32_MAX, item) ||
           input_fail(input, "has a bad item at index %zu. Each must be a whole number from 0.",
                      index);
}

static bool read_turns(const struct field_input *input, union field_value *value) {
    return read_array(input, &value->list, sizeof(int64_t), read_turn_item);
}

// `number` counts from 1 within a list, and is 0 for a name by itself.
static bool check_name(const struct field_input *input, enum name_fault fault, size_t number) {
    static const char *const faults[] = {
        [NAME_NOT_UTF8] = "is not UTF-8 text",
        [NAME_BLANK] = "is blank",
        [NAME_TOO_LONG] = "is too long",
        [NAME_HAS_CONTROL] = "holds a control character, such as a tab",
    };
    static const char rule[] = "A name is one line of UTF-8 text, of 1 to";
    if (fault == NAME_FINE) {
        return true;
    }
    return number > 0 ? input_fail(input, "has a name, number %zu, that %s. %s %d characters.",
                                   number, faults[fault], rule, MAX_NAME_CHARACTERS)
                      : input_fail(input, "%s. %s %d characters.", faults[fault], rule,
                                   MAX_NAME_CHARACTERS);
}

static enum name_fault name_of(struct name *name, const json_t *json) {
    return json_is_string(json)
               ? name_parse(name, json_string_value(json), json_string_length(json))
               : NAME_NOT_UTF8;
}

static bool read_name(const struct field_input *input, union field_value *value) {
    struct field_list *list = &value->list;
    if (!begin_list(input, list, 1, sizeof(struct name))) {
        return false;
    }
    list->count = 1;
    return end_list(input, list, check_name(input, name_of(list->items, input->json), 0));
}

static bool read_name_item(const struct field_input *input, const json_t *json, size_t index,
                           void *item) {
    return check_name(input, name_of(item, json), index + 1);
}

static bool fail_too_many_names(const struct field_input *input) {
    return input_fail(input, "has more than %d names. Split the contest.", MAX_ENTRANTS);
}

// A spreadsheet that saves one column puts quotes round a name that has a comma.
static enum name_fault name_of_line(struct name *name, const char *line, size_t length) {
    enum name_fault fault = name_parse(name, line, length);
    size_t size = fault == NAME_FINE ? strlen(name->text) : 0;
    if (size < 2 || name->text[0] != '"' || strchr(name->text + 1, '"') != name->text + size - 1) {
        return fault;
    }
    struct name quoted = *name;
    return name_parse(name, quoted.text + 1, size - 2);
}

static bool read_roster(const struct field_input *input, struct field_list *list) {
    const char *line = json_string_value(input->json);
    const char *end = line + json_string_length(input->json);
    if (!begin_list(input, list, MAX_ENTRANTS, sizeof(struct name))) {
        return false;
    }
    bool sound = true;
    while (sound && line < end) {
        size_t length = strcspn(line, "\r\n");
        struct name *name = (struct name *)list->items + list->count;
        bool has_nul = line + length < end && !line[length];
        enum name_fault fault = has_nul ? NAME_HAS_CONTROL : name_of_line(name, line, length);
        if (fault != NAME_BLANK) {
            sound = check_name(input, fault, ++list->count) &&
                    (list->count <= MAX_ENTRANTS || fail_too_many_names(input));
        }
        line += length + 1;
    }
    return end_list(input, list, sound);
}

static bool read_names(const struct field_input *input, union field_value *value) {
    if (json_is_string(input->json)) {
        return read_roster(input, &value->list);
    }
    if (json_array_size(input->json) > MAX_ENTRANTS) {
        return fail_too_many_names(input);
    }
    return read_array(input, &value->list, sizeof(struct name), read_name_item);
}

const struct field_type action_type = {read_action, NULL, PAIR_SCALAR};
const struct field_type actions_type = {read_actions, free_list, PAIR_LIST_OR_TEXT};
const struct field_type ids_type = {read_ids, free_list, PAIR_LIST};
const struct field_type turns_type = {read_turns, free_list, PAIR_LIST};
const struct field_type name_type = {read_name, free_list, PAIR_TEXT};
const struct field_type names_type = {read_names, free_list, PAIR_LINES_OR_COMMAS};
