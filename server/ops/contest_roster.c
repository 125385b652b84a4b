#include "ops/contest_roster.h"

#include "ops/contest_fields.h"
#include "ops/contest_views.h"
#include "ops/field_lists.h"

#include <stdlib.h>

// Gives a list of bytes.
static bool read_text(const struct field_input *input, union field_value *value) {
    return json_is_string(input->json)
               ? list_read_text(input, &value->list)
               : input_fail(input, "must be the text of a CSV file, or a name on each line.");
}

static bool read_entry(const struct field_input *input, const json_t *json, size_t index,
                       void *item) {
    struct roster_entry *entry = item;
    entry->ref.text[0] = '\0';
    return read_name(input, json, index + 1, &entry->name);
}

// Gives a list of struct roster_entry; or, for text, a list of bytes and `is_text`.
static bool read_entrants(const struct field_input *input, union field_value *value) {
    value->list_or_text.is_text = json_is_string(input->json);
    if (value->list_or_text.is_text) {
        return read_text(input, value);
    }
    if (json_array_size(input->json) > MAX_ENTRANTS) {
        return input_fail(input, "has more than %d names. Split the contest.", MAX_ENTRANTS);
    }
    return list_read_array(input, &value->list, sizeof(struct roster_entry), read_entry);
}

static const struct field_type text_type = {
    .read = read_text, .free = list_free, .pair_form = PAIR_TEXT};
static const struct field_type entrants_type = {
    .read = read_entrants, .free = list_free, .pair_form = PAIR_LINES_OR_COMMAS};

static const struct field entrants_field = {"entrants", .type = &entrants_type};
static const struct field roster_field = {"roster", .type = &text_type};
static const struct field name_column_field = {"nameColumn", .type = &name_type};
static const struct field ref_column_field = {"refColumn", .type = &name_type};

const struct field roster_fields = {
    .members = FIELDS(&entrants_field, &roster_field, &name_column_field, &ref_column_field)};

// NULL if neither field is text.
static const struct field *field_with_text(const struct fields *fields) {
    const union field_value *entrants = field_value(fields, &entrants_field);
    if (entrants) {
        return entrants->list_or_text.is_text ? &entrants_field : NULL;
    }
    return field_given(fields, &roster_field) ? &roster_field : NULL;
}

size_t roster_bytes_given(const struct fields *fields) {
    return field_list(fields, field_with_text(fields)).count;
}

static void put_columns(struct buffer *out, const struct roster_layout *layout) {
    open_array(out, "columns");
    for (size_t i = 0; layout->width > 1 && i < layout->column_count; i++) {
        put_text(out, NULL, layout->columns[i].text);
    }
    close_array(out);
}

static bool ask_for_column(struct call *call, const struct roster *roster, const char *field) {
    const struct roster_layout *layout = &roster->layout;
    char storage[sizeof call->problem.detail];
    struct buffer listed = BUFFER_ON(storage);
    for (size_t i = 0; i < layout->column_count; i++) {
        buffer_printf(&listed, "%s%zu \"%s\"", i > 0 ? ", " : "", i + 1, layout->columns[i].text);
    }
    call_fail(call, AMBIGUOUS_ROSTER, field, "%s Send %s, as a heading or a number: %.*s.",
              roster->message, field, (int)listed.length, listed.data);
    buffer_free(&listed);
    struct buffer columns = {0};
    put_columns(&columns, layout);
    problem_add_members(&call->problem, &columns);
    return false;
}

static const char *text_of(const struct fields *fields, const struct field *field) {
    const struct name *name = field_as_name(fields, field);
    return name ? name->text : NULL;
}

static bool read_roster_text(struct call *call, const struct field *field, struct roster *roster) {
    const struct fields *fields = &call->fields;
    struct field_list text = field_list(fields, field);
    struct roster_source source = {text.items, text.count, text_of(fields, &name_column_field),
                                   text_of(fields, &ref_column_field)};
    roster_read(roster, &source);
    switch (roster->fault) {
    case ROSTER_FINE:
        return true;
    case ROSTER_NEEDS_NAME_COLUMN:
        return ask_for_column(call, roster, name_column_field.name);
    case ROSTER_NEEDS_REF_COLUMN:
        return ask_for_column(call, roster, ref_column_field.name);
    case ROSTER_NO_MEMORY:
        return call_check(call, PLAY_SERVER_FULL);
    default:
        return call_fail(call, INVALID_FIELD, field->name, "The roster cannot be read. %s",
                         roster->message);
    }
}

bool read_call_roster(struct call *call, struct roster *roster) {
    const struct fields *fields = &call->fields;
    const struct field *text = field_with_text(fields);
    if (field_given(fields, &entrants_field) && field_given(fields, &roster_field)) {
        return call_fail(call, INVALID_FIELD, "roster",
                         "roster cannot go with entrants. Leave one out.");
    }
    if (text) {
        return read_roster_text(call, text, roster);
    }
    if (field_given(fields, &name_column_field) || field_given(fields, &ref_column_field)) {
        return call_fail(call, INVALID_FIELD, "roster",
                         "A column is named, but no roster came. Is its file empty?");
    }
    struct field_list entries = field_list(fields, &entrants_field);
    roster->layout.name = roster->layout.surname = roster->layout.ref = NO_COLUMN;
    roster->entries = calloc(entries.count + 1, sizeof *roster->entries);
    if (roster->entries && entries.count > 0) {
        memcpy(roster->entries, entries.items, entries.count * sizeof *roster->entries);
        roster->count = entries.count;
    }
    return roster->entries || call_check(call, PLAY_SERVER_FULL);
}

static const char *heading_of(const struct roster_layout *layout, int column) {
    bool listed = layout->heading_line > 0 && (size_t)column < layout->column_count;
    return listed ? layout->columns[column].text : "";
}

void put_roster_members(struct buffer *out, const struct roster *roster) {
    const struct roster_layout *layout = &roster->layout;
    char name[2 * NAME_SIZE + 3];
    (void)snprintf(name, sizeof name, "%s%s%s", heading_of(layout, layout->name),
                   layout->surname == NO_COLUMN ? "" : " + ", heading_of(layout, layout->surname));
    put_printable(out, "nameColumn", name);
    put_printable(out, "refColumn", heading_of(layout, layout->ref));
    open_array(out, "ignored");
    for (size_t i = 0; i < roster->ignored_count; i++) {
        put_int(out, NULL, roster->ignored[i]);
    }
    close_array(out);
}

static void free_roster(void *roster) {
    roster_free(roster);
}

static void plan_reading(struct call *call) {
    if (call_new_work(call, sizeof(struct roster), free_roster)) {
        call_expect_cells(call, roster_bytes_given(&call->fields));
    }
}

static void show_reading(struct call *call) {
    struct roster *roster = call->work;
    if (!read_call_roster(call, roster)) {
        return;
    }
    if (roster->count == 0) {
        call_fail(call, INVALID_FIELD, "roster", "No roster came. Is its file empty?");
        return;
    }
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_object(out, NULL);
    put_roster_members(out, roster);
    if (roster->layout.heading_line > 0 || roster->layout.name != NO_COLUMN) {
        put_columns(out, &roster->layout);
    } else {
        put_columns(out, &(struct roster_layout){0});
    }
    open_array(out, "entrants");
    for (size_t i = 0; i < roster->count; i++) {
        open_object(out, NULL);
        put_printable(out, "name", roster->entries[i].name.text);
        put_printable(out, "ref", roster->entries[i].ref.text);
        close_object(out);
    }
    close_array(out);
    close_document(out);
}

const struct operation roster_operations[] = {
    {"readRoster", READS, INPUT_LARGE_FIELDS, FIELDS(&roster_fields), .prepare = plan_reading,
     .work = show_reading},
    {0},
};
