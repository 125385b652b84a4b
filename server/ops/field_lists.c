#include "ops/field_lists.h"

#define ACTION_FORMS "0 to 3, left, up, right or down, or L, U, R or D"

void list_free(union field_value *value) {
    free(value->list.items);
}

bool list_begin(const struct field_input *input, struct field_list *list, size_t capacity,
                size_t item_size) {
    *list = (struct field_list){malloc((capacity + 1) * item_size), 0};
    if (!list->items) {
        problem_of(input->problem, PLAY_SERVER_FULL);
    }
    return list->items != NULL;
}

bool list_end(const struct field_input *input, struct field_list *list, bool sound) {
    if (sound && list->count == 0) {
        sound = input_fail(input, "is empty. Give at least one.");
    }
    if (!sound) {
        free(list->items);
    }
    return sound;
}

bool list_read_array(const struct field_input *input, struct field_list *list, size_t item_size,
                     item_reader *read_item) {
    size_t count = json_array_size(input->json);
    if (!json_is_array(input->json)) {
        return input_fail(input, "must be a list.");
    }
    if (!list_begin(input, list, count, item_size)) {
        return false;
    }
    while (list->count < count &&
           read_item(input, json_array_get(input->json, list->count), list->count,
                     (char *)list->items + list->count * item_size)) {
        list->count++;
    }
    return list_end(input, list, list->count == count);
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
    if (!list_begin(input, list, length, sizeof(uint8_t))) {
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
            return list_end(input, list, false);
        }
    }
    list->count = count;
    return list_end(input, list, true);
}

static bool read_actions(const struct field_input *input, union field_value *value) {
    if (json_is_string(input->json)) {
        return read_letters(input, &value->list);
    }
    if (!json_is_array(input->json)) {
        return input_fail(input, "must be a list of actions, or letters such as \"DDRR\".");
    }
    return list_read_array(input, &value->list, sizeof(uint8_t), read_action_item);
}

const struct field_type action_type = {.read = read_action, .pair_form = PAIR_SCALAR};
const struct field_type actions_type = {
    .read = read_actions, .free = list_free, .pair_form = PAIR_LIST_OR_TEXT};
