// The tools that MCP offers. Each is an operation, under a name and a description for a model.
#ifndef MCP_TOOLS_H
#define MCP_TOOLS_H

#include "ops/call.h"

// An argument that REST would carry in a path or a header, and so is no field of the operation.
struct argument {
    const char *name; // NULL if the tool has none
    const char *help;
};

struct tool {
    const char *name;
    const char *operation;
    const char *title;
    const char *description;
    struct argument id;
    struct argument key;
    const char *required_field; // or NULL
    bool discards_progress;
};

// NULL if there is none.
const struct tool *tool_named(const char *name);

// The fields of its operation that a tool offers: those that have help and a schema.
struct tool_fields {
    const struct field *list[MAX_GIVEN_FIELDS + 1]; // ended by NULL
    size_t count;
};

void tool_list_fields(const struct tool *tool, struct tool_fields *fields);

// The member `tools`, with a schema for each that is made from its fields.
void put_tools(struct buffer *out);

// Rewords a problem whose advice is for a caller of the REST API.
void tool_reword(const struct tool *tool, struct problem *problem);

#endif
