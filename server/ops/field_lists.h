// The types of field that give a `list`, and what it takes to write another.
#ifndef OPS_FIELD_LISTS_H
#define OPS_FIELD_LISTS_H

#include "ops/field_types.h"

// The first gives `number`, and the second a list of uint8_t.
extern const struct field_type action_type, actions_type;
// Rows of characters, from a list of them or from one text with line breaks.
extern const struct field_type rows_type;

static inline tm_rows field_rows(const struct fields *fields, const struct field *field) {
    struct field_list text = field_list(fields, field);
    return (tm_rows){text.items, text.count};
}

// Room for up to `capacity` items, of which there are none yet.
bool list_begin(const struct field_input *input, struct field_list *list, size_t capacity,
                size_t item_size);
// Refuses an empty list, and frees one that is not sound.
bool list_end(const struct field_input *input, struct field_list *list, bool sound);
void list_free(union field_value *value);
// A list of the bytes of a string, which the input must be.
bool list_read_text(const struct field_input *input, struct field_list *list);

// Writes the item that `json` stands for. False after setting the problem.
typedef bool item_reader(const struct field_input *input, const json_t *json, size_t index,
                         void *item);
bool list_read_array(const struct field_input *input, struct field_list *list, size_t item_size,
                     item_reader *read_item);

#endif
