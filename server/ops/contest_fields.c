#include "ops/contest_fields.h"

#include "base/clock.h"
#include "contests/terms.h"
#include "ops/field_lists.h"

bool read_name(const struct field_input *input, const json_t *json, size_t number,
               struct name *name) {
    static const char *const faults[] = {
        [NAME_NOT_UTF8] = "is not UTF-8 text",
        [NAME_BLANK] = "is blank",
        [NAME_TOO_LONG] = "is too long",
        [NAME_HAS_CONTROL] = "holds a control character, such as a tab",
    };
    static const char rule[] = "A name is one line of UTF-8 text, of 1 to";
    enum name_fault fault =
        json_is_string(json) ? name_parse(name, json_string_value(json), json_string_length(json))
                             : NAME_NOT_UTF8;
    if (fault == NAME_FINE) {
        return true;
    }
    return number > 0 ? input_fail(input, "has a name, number %zu, that %s. %s %d characters.",
                                   number, faults[fault], rule, MAX_NAME_CHARACTERS)
                      : input_fail(input, "%s. %s %d characters.", faults[fault], rule,
                                   MAX_NAME_CHARACTERS);
}

// An id or a column's number may come as a JSON number.
static bool read_lone_name(const struct field_input *input, union field_value *value) {
    struct field_list *list = &value->list;
    if (!list_begin(input, list, 1, sizeof(struct name))) {
        return false;
    }
    list->count = 1;
    struct name *name = list->items;
    if (input->field != &name_field && json_is_integer(input->json)) {
        (void)snprintf(name->text, sizeof name->text, "%" JSON_INTEGER_FORMAT,
                       json_integer_value(input->json));
        return true;
    }
    return list_end(input, list, read_name(input, input->json, 0, name));
}

static bool read_secret(const struct field_input *input, union field_value *value) {
    const char *text = json_plain_text(input->json);
    return (text && secret_parse(&value->secret, text)) ||
           input_fail(input, "must be 32 hex digits.");
}

static bool read_time_or_none(const struct field_input *input, union field_value *value) {
    static const char *const none[] = {"none", NULL};
    if (choice_of(none, input->json) == 0) {
        value->number = -1;
        return true;
    }
    return time_type.read(input, value);
}

const struct field_type name_type = {
    .read = read_lone_name, .free = list_free, .pair_form = PAIR_TEXT};
const struct field_type secret_type = {.read = read_secret, .pair_form = PAIR_TEXT};
static const struct field_type time_or_none_type = {.read = read_time_or_none,
                                                    .pair_form = PAIR_TEXT};

static const char *const table_formats[] = {"json", "csv", NULL};

const struct field name_field = {"name", .type = &name_type};
const struct field closes_at_field = {"closesAt", .type = &time_or_none_type};
const struct field table_format_field = {"format", CHOICE_FIELD(table_formats)};

const struct name *required_name(struct call *call) {
    const struct name *name = field_as_name(&call->fields, &name_field);
    if (!name) {
        call_fail(call, INVALID_FIELD, "name", "name is missing. Send the entrant's name.");
    }
    return name;
}

bool read_closing_time(struct call *call, int64_t *closes_at) {
    int64_t time = field_number(&call->fields, &closes_at_field, -1);
    int64_t ahead = time - play_now(call->ops->play);
    *closes_at = time < 0 ? 0 : time;
    if (time >= 0 && ahead <= 0) {
        return call_fail(call, INVALID_FIELD, "closesAt",
                         "closesAt has passed already. Check its date and its offset from UTC.");
    }
    return ahead <= MAX_DAYS_TO_CLOSE * DAY_MS ||
           call_fail(call, INVALID_FIELD, "closesAt",
                     "closesAt is more than a year away. Choose a nearer time; the host can move "
                     "it later.");
}
