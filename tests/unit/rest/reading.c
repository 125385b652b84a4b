#include "reading.h"

#include "contests/roster.h"
#include "ops/contest_fields.h"
#include "ops/field_lists.h"
#include "ops/maze_input.h"
#include "ops/operations.h"
#include "ops/parameter_fields.h"
#include "rest/request_fields.h"
#include "rest/routes.h"

#include <inttypes.h>

const struct field *const *fields_of_route(const char *pattern) {
    for (size_t i = 0; i < route_count; i++) {
        if (routes[i].method == HTTP_POST && strcmp(routes[i].pattern, pattern) == 0) {
            return operation_named(routes[i].name)->fields;
        }
    }
    fail_msg("there is no route %s", pattern);
    return NULL;
}

static void show_item(struct buffer *out, const struct field *field, const void *items, size_t i) {
    char id[UUID_STR_LEN];
    if (field->type == &actions_type) {
        assert_in_range(((const uint8_t *)items)[i], 0, TM_ACTION_COUNT - 1);
        buffer_printf(out, "%d,", ((const uint8_t *)items)[i]);
    } else if (strcmp(field->name, "turns") == 0) {
        buffer_printf(out, "%" PRId64 ",", ((const int64_t *)items)[i]);
    } else if (strcmp(field->name, "ids") == 0) {
        uuid_unparse_lower((const unsigned char *)items + i * sizeof(uuid_t), id);
        buffer_printf(out, "%s,", id);
    } else {
        const char *name = ((const struct name *)items)[i].text;
        assert_int_equal(name_parse(&(struct name){""}, name, strlen(name)), NAME_FINE);
        buffer_printf(out, "<%s>,", name);
    }
}

static void show_place(struct buffer *out, struct start_choice place) {
    if (place.kind == START_RANDOM) {
        buffer_put(out, "random");
    } else {
        assert_in_range(place.cell.row | place.cell.col, 0, TM_MAX_SIDE - 1);
        buffer_printf(out, "%d:%d", place.cell.row, place.cell.col);
    }
}

// In the units that a spec holds.
static void show_parameter(struct buffer *out, const tm_parameter *parameter, double value) {
    double scale = parameter->type == TM_TYPE_REWARD ? TM_REWARD_UNIT : 1;
    buffer_printf(out, "%.0f", value * (parameter->type == TM_TYPE_SHARE ? TM_WHOLE_SHARE : scale));
}

static void show_value(struct buffer *out, const struct field *field,
                       const union field_value *value) {
    bool is_roster = strcmp(field->name, "entrants") == 0;
    if (is_roster && value->list_or_text.is_text) {
        return;
    }
    if (is_roster) {
        const struct roster_entry *entries = value->list.items;
        for (size_t i = 0; i < value->list.count; i++) {
            buffer_printf(out, "<%s>,", entries[i].name.text);
        }
    } else if (field->type == &actions_type || field->type == &name_type ||
               strcmp(field->name, "ids") == 0 || strcmp(field->name, "turns") == 0) {
        assert_true(value->list.count > 0);
        for (size_t i = 0; i < value->list.count; i++) {
            show_item(out, field, value->list.items, i);
        }
    } else if (field->type == &place_type) {
        show_place(out, value->place);
    } else if (field == &maze_field) {
        buffer_append(out, value->maze.text, value->maze.length);
    } else if (field->type == &secret_type) {
        char text[SECRET_TEXT_SIZE];
        secret_format(text, &value->secret);
        buffer_put(out, text);
    } else if (field->type == parameter_field(TM_PARAM_SEED)->type) {
        show_parameter(out, &tm_parameters[tm_parameter_named(field->name)], value->real);
    } else if (!field->type->free) {
        buffer_printf(out, "%" PRId64, value->number);
    }
}

struct showing {
    const struct fields *fields;
    struct buffer out;
};

static bool show_field(void *context, const struct field *field, const char *name) {
    struct showing *showing = context;
    const union field_value *value = field_value(showing->fields, field);
    if (value) {
        buffer_printf(&showing->out, "%s=", name);
        show_value(&showing->out, field, value);
        buffer_put(&showing->out, ";");
    }
    return false;
}

static struct buffer show(const struct fields *fields) {
    struct showing showing = {.fields = fields};
    fields_search(fields, show_field, &showing);
    return showing.out;
}

struct buffer read_as_text(const struct field *const *allowed, const char *query, const char *body,
                           size_t length, struct problem *problem) {
    json_arena_setup();
    // With only the one spare byte that a buffer promises, so that a sanitizer sees past it.
    struct http_request request = {
        .query = strdup(query),
        .body = {.data = malloc(length + 1), .length = length, .capacity = length + 1}};
    memcpy(request.body.data, body, length);
    struct fields fields = {.allowed = allowed};
    bool sound = request_read_fields(&request, true, &fields, problem);
    struct buffer text = sound ? show(&fields) : (struct buffer){.failed = true};
    fields_free(&fields);
    free(request.query);
    buffer_free(&request.body);
    return text;
}
