// One JSON-RPC message of MCP: which revision it speaks, and whether it keeps to that revision's
// rules for headers and metadata.
#ifndef MCP_MESSAGE_H
#define MCP_MESSAGE_H

#include "base/buffer.h"

#include <jansson.h>

// Each is empty if it is absent.
struct mcp_headers {
    char version[32]; // MCP-Protocol-Version
    char method[64];  // Mcp-Method
    char name[128];   // Mcp-Name
};

enum rpc_code {
    RPC_FINE = 0,
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_HEADER_MISMATCH = -32020,
    RPC_UNSUPPORTED_VERSION = -32022,
};

struct rpc_error {
    enum rpc_code code;
    const char *message;
};

// It lasts for the json_scope that it is read in.
struct message {
    const json_t *id; // NULL for a notification, and where it cannot be told
    const char *method;
    const json_t *params;
    const char *version; // the one that it asks for, or ""
    bool is_stateless;   // of the revision that has no `initialize`
};

// The revisions that the server speaks, newest first, then NULL. Only the first is stateless.
extern const char *const mcp_versions[];

struct rpc_error message_read(struct message *message, const struct buffer *body,
                              const struct mcp_headers *headers);
// The revision with which to answer `initialize`.
const char *message_agreed_version(const struct message *message);

#endif
