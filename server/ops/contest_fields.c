#include "ops/contest_fields.h"

#include "contests/contests.h"
#include "ops/field_lists.h"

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
    if (!list_begin(input, list, 1, sizeof(struct name))) {
        return false;
    }
    list->count = 1;
    return list_end(input, list, check_name(input, name_of(list->items, input->json), 0));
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
    if (!list_begin(input, list, MAX_ENTRANTS, sizeof(struct name))) {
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
    return list_end(input, list, sound);
}

static bool read_names(const struct field_input *input, union field_value *value) {
    if (json_is_string(input->json)) {
        return read_roster(input, &value->list);
    }
    if (json_array_size(input->json) > MAX_ENTRANTS) {
        return fail_too_many_names(input);
    }
    return list_read_array(input, &value->list, sizeof(struct name), read_name_item);
}

static bool read_secret(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    return (text && secret_parse(&value->secret, text)) ||
           input_fail(input, "must be 32 hex digits, as in the runs of an earlier contest.");
}

const struct field_type name_type = {.read = read_name, .free = list_free, .pair_form = PAIR_TEXT};
const struct field_type names_type = {
    .read = read_names, .free = list_free, .pair_form = PAIR_LINES_OR_COMMAS};
const struct field_type secret_type = {.read = read_secret, .pair_form = PAIR_TEXT};
