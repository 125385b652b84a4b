#include "reading.h"

#include "api/json_input.h"
#include "api/routes.h"
#include "contests/names.h"

#include <inttypes.h>

field_set fields_of_route(const char *pattern) {
    for (size_t i = 0; i < route_count; i++) {
        if (routes[i].method == HTTP_POST && strcmp(routes[i].pattern, pattern) == 0) {
            return routes[i].fields;
        }
    }
    fail_msg("there is no route %s", pattern);
    return 0;
}

static void show_item(struct buffer *out, enum field field, const void *items, size_t i) {
    char id[UUID_STR_LEN];
    if (field == FIELD_ACTIONS) {
        assert_in_range(((const uint8_t *)items)[i], 0, TM_ACTION_COUNT - 1);
        buffer_printf(out, "%d,", ((const uint8_t *)items)[i]);
    } else if (field == FIELD_TURNS) {
        buffer_printf(out, "%" PRId64 ",", ((const int64_t *)items)[i]);
    } else if (field == FIELD_IDS) {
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

static void show_value(struct buffer *out, enum field field, const union field_value *value) {
    field_set one = (field_set)1 << field;
    if (one & (WITH(ACTIONS) | WITH(IDS) | WITH(TURNS) | WITH(NAME) | WITH(ENTRANTS))) {
        assert_true(value->list.count > 0);
        for (size_t i = 0; i < value->list.count; i++) {
            show_item(out, field, value->list.items, i);
        }
    } else if (one & (WITH(RESTART) | WITH(FROM) | WITH(START) | WITH(TARGET))) {
        show_place(out, value->place);
    } else if (field == FIELD_MAZE) {
        buffer_append(out, value->maze.text, value->maze.length);
    } else if (field == FIELD_SECRET) {
        char text[SECRET_TEXT_SIZE];
        secret_format(text, &value->secret);
        buffer_put(out, text);
    } else {
        buffer_printf(out, "%" PRId64, value->number);
    }
}

static struct buffer show(const struct fields *fields) {
    struct buffer out = {0};
    assert_int_equal(fields->present & ~fields->allowed, 0);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (field_given(fields, field)) {
            buffer_printf(&out, "%s=", field_name(fields, field).text);
            show_value(&out, field, &fields->values[field]);
            buffer_put(&out, ";");
        }
    }
    return out;
}

struct buffer read_as_text(field_set allowed, const char *query, const char *body, size_t length,
                           struct problem *problem) {
    json_input_setup();
    // With only the one spare byte that a buffer promises, so that a sanitizer sees past it.
    struct http_request request = {
        .query = strdup(query),
        .body = {.data = malloc(length + 1), .length = length, .capacity = length + 1}};
    memcpy(request.body.data, body, length);
    struct fields fields = {0};
    bool sound = fields_read(&fields, allowed, &request, true, problem);
    struct buffer text = sound ? show(&fields) : (struct buffer){.failed = true};
    fields_free(&fields);
    free(request.query);
    buffer_free(&request.body);
    return text;
}
