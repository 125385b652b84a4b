// Finds a member that files call by several names.
#ifndef OPS_JSON_MEMBER_H
#define OPS_JSON_MEMBER_H

#include "ops/json_arena.h"

#include <strings.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

// The first of the names that the object has, in any letter case and not null; or NULL.
static inline json_t *first_member(const json_t *object, const char *const *names) {
    const char *name = NULL;
    json_t *member = NULL;
    for (; *names; names++) {
        json_object_foreach ((json_t *)object, name, member) {
            if (strcasecmp(name, *names) == 0 && !json_is_null(member)) {
                return member;
            }
        }
    }
    return NULL;
}

#endif
