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
// Frees what the scope holds so far, and leaves any lack of memory for an outer scope to report.
void json_scope_rewind(struct json_scope scope);

// Bytes that last as long as the scope. NULL if memory runs out.
void *json_arena_allocate(size_t size);

#endif
