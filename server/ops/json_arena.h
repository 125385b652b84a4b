// Where jansson's values live. They belong to a scope and are freed all at once when the scope
// ends, so nothing counts references.
#ifndef OPS_JSON_ARENA_H
#define OPS_JSON_ARENA_H

#include <jansson.h>
#include <stdbool.h>

// Before any other use of jansson.
void json_arena_setup(void);

struct json_scope {
    struct json_block *block;
    size_t used;
};

// Scopes belong to a thread, and nest.
struct json_scope json_scope_begin(void);
// False if memory ran out within it. jansson can then have dropped characters without saying so.
bool json_scope_end(struct json_scope scope);

#endif
