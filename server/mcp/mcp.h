// The Model Context Protocol, as a second binding over the operations. It keeps no sessions: each
// message is answered by itself, with one JSON reply.
#ifndef MCP_MCP_H
#define MCP_MCP_H

#include "mcp/message.h"
#include "mcp/tools.h"

// What one message needs beside its call.
struct mcp_call {
    unsigned status;         // HTTP's; 0 until the message has been read
    const struct tool *tool; // NULL if the message calls none
    bool is_stateless;
    struct buffer id; // the message's, as JSON
    struct buffer report;
    struct mcp_headers headers;
    char key[128];
    struct tool_fields fields;
};

// Each header may be NULL.
void mcp_begin(struct mcp_call *mcp, const char *version, const char *method, const char *name);
// The call's `read` stage. It either answers the message, or makes the call that of a tool.
void mcp_read(struct mcp_call *mcp, struct call *call);
// Turns the call's reply into the JSON-RPC reply, in the same buffer, and frees what `mcp` holds.
void mcp_finish(struct mcp_call *mcp, struct call *call);

#endif
