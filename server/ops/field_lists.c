#include "ops/field_lists.h"

#include "ops/json_output.h"

#include <ctype.h>

#define ACTION_FORMS                                                                               \
    "0 to 3, left, up, right or down, a compass point, or the first letter of one of those"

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

bool list_read_text(const struct field_input *input, struct field_list *list) {
    size_t length = json_string_length(input->json);
    if (!list_begin(input, list, length, 1)) {
        return false;
    }
    memcpy(list->items, json_string_value(input->json), length);
    list->count = length;
    return true;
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
    ['W'] = TM_LEFT + 1, ['N'] = TM_UP + 1, ['E'] = TM_RIGHT + 1, ['S'] = TM_DOWN + 1,
    ['w'] = TM_LEFT + 1, ['n'] = TM_UP + 1, ['e'] = TM_RIGHT + 1, ['s'] = TM_DOWN + 1,
};

// Negative if it is not an action.
static int action_of_word(const char *word, size_t length) {
    static const char *const compass_points[] = {"west", "north", "east", "south", NULL};
    if (length == 1) {
        return letters[(uint8_t)*word] - 1;
    }
    int action = tm_choice_index(tm_action_names, word, length);
    return action >= 0 ? action : tm_choice_index(compass_points, word, length);
}

static int64_t action_of(const json_t *json) {
    int64_t action = 0;
    if (json_is_string(json)) {
        return action_of_word(json_string_value(json), json_string_length(json));
    }
    return json_whole_number(json, 0, TM_ACTION_COUNT - 1, &action) ? action : -1;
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

static bool parts_actions(char character) {
    return character == ',' || isspace((unsigned char)character);
}

// A run of letters is all of L, U, R and D, or all of N, E, S and W. That keeps a slip such as
// "dwn" from being played as down, west and north.
static bool add_letters(struct field_list *list, const char *word, size_t length) {
    const char *alphabet = strchr("LURDlurd", *word) ? "LURDlurd" : "NESWnesw";
    if (strspn(word, alphabet) < length) {
        return false;
    }
    uint8_t *actions = (uint8_t *)list->items + list->count;
    for (size_t i = 0; i < length; i++) {
        actions[i] = letters[(uint8_t)word[i]] - 1;
    }
    list->count += length;
    return true;
}

static bool add_word(struct field_list *list, const char *word, size_t length) {
    bool is_short = length == 1 || (length == 3 && memcmp(word + 1, ".0", 2) == 0);
    bool is_number = is_short && *word >= '0' && *word < '0' + TM_ACTION_COUNT;
    int action = is_number ? *word - '0' : action_of_word(word, length);
    if (action >= 0) {
        ((uint8_t *)list->items)[list->count++] = (uint8_t)action;
    }
    return action >= 0 || add_letters(list, word, length);
}

static bool read_words(const struct field_input *input, struct field_list *list) {
    enum { MOST_QUOTED = 20 };
    const char *text = json_string_value(input->json);
    size_t length = json_string_length(input->json);
    if (!list_begin(input, list, length, sizeof(uint8_t))) {
        return false;
    }
    for (size_t at = 0, end = 0; at < length; at = ++end) {
        while (end < length && !parts_actions(text[end])) {
            end++;
        }
        if (end > at && !add_word(list, text + at, end - at)) {
            input_fail(input,
                       "has \"%.*s\" at index %zu, which is no action. Use words parted by spaces "
                       "or commas (left, up, right, down; or north, east, south, west), or their "
                       "first letters, as in DDRR or SSEE.",
                       (int)(end - at < MOST_QUOTED ? end - at : MOST_QUOTED), text + at, at);
            return list_end(input, list, false);
        }
    }
    return list_end(input, list, true);
}

static bool read_actions(const struct field_input *input, union field_value *value) {
    if (json_is_string(input->json)) {
        return read_words(input, &value->list);
    }
    if (!json_is_array(input->json)) {
        return input_fail(input,
                          "must be a list of actions, or text such as \"down right\" or \"DDRR\".");
    }
    return list_read_array(input, &value->list, sizeof(uint8_t), read_action_item);
}

static void describe_actions(struct buffer *out, const struct field *field) {
    (void)field;
    put_word(out, "type", "string");
}

static bool append_row(const struct field_input *input, struct buffer *text, size_t index) {
    const char *row = json_plain_text(json_array_get(input->json, index));
    if (!row || !*row || strpbrk(row, "\r\n")) {
        return input_fail(input, "has a bad row at index %zu. Each must be one line of text.",
                          index);
    }
    buffer_put(text, row);
    buffer_put(text, "\n");
    return true;
}

static bool read_rows(const struct field_input *input, union field_value *value) {
    struct buffer text = {0};
    bool sound = true;
    if (json_is_string(input->json)) {
        buffer_append(&text, json_string_value(input->json), json_string_length(input->json));
    } else if (!json_is_array(input->json)) {
        sound = input_fail(input, "must be a list of rows of text.");
    }
    for (size_t i = 0; sound && i < json_array_size(input->json); i++) {
        sound = append_row(input, &text, i);
    }
    if (text.failed) {
        problem_of(input->problem, PLAY_SERVER_FULL);
    }
    value->list = (struct field_list){text.data, text.length};
    return list_end(input, &value->list, sound && !text.failed);
}

static void describe_rows(struct buffer *out, const struct field *field) {
    (void)field;
    buffer_put(out, "\"type\":\"array\",\"items\":{\"type\":\"string\"},");
}

const struct field_type action_type = {.read = read_action, .pair_form = PAIR_SCALAR};
const struct field_type actions_type = {read_actions, list_free, PAIR_JSON_OR_TEXT,
                                        describe_actions};
const struct field_type rows_type = {read_rows, list_free, PAIR_LINES_OR_COMMAS, describe_rows};
