#include "rest/recent_bodies.h"

enum { BODIES_KEPT = 8, MOST_BYTES = 64, MOST_FIELDS = 4 };

struct recent_body {
    const struct field *const *allowed;
    size_t length;
    char bytes[MOST_BYTES];
    size_t count;
    struct given_field given[MOST_FIELDS];
};

static _Thread_local struct {
    struct recent_body bodies[BODIES_KEPT];
    size_t oldest;
} recent;

bool recent_bodies_recall(const struct buffer *body, struct fields *fields) {
    for (const struct recent_body *known = recent.bodies; known < recent.bodies + BODIES_KEPT;
         known++) {
        if (known->length == body->length && known->allowed == fields->allowed &&
            memcmp(known->bytes, body->data, body->length) == 0) {
            memcpy(fields->given, known->given, known->count * sizeof *known->given);
            fields->count = known->count;
            return true;
        }
    }
    return false;
}

static bool own_no_memory(const struct fields *fields) {
    for (size_t i = 0; i < fields->count; i++) {
        if (fields->given[i].field->type->free) {
            return false;
        }
    }
    return true;
}

void recent_bodies_note(const struct buffer *body, const struct fields *fields) {
    if (body->length > MOST_BYTES || fields->count > MOST_FIELDS || !own_no_memory(fields)) {
        return;
    }
    struct recent_body *known = &recent.bodies[recent.oldest];
    recent.oldest = (recent.oldest + 1) % BODIES_KEPT;
    known->allowed = fields->allowed;
    known->length = body->length;
    memcpy(known->bytes, body->data, body->length);
    known->count = fields->count;
    memcpy(known->given, fields->given, fields->count * sizeof *fields->given);
}
