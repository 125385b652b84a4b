#include "mcp/message.h"

#include "ops/field_types.h"

#include <nettle/base64.h>

#define META(name) "io.modelcontextprotocol/" name

const char *const mcp_versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", NULL};

static const char *text_at(const json_t *object, const char *key) {
    return json_plain_text(json_object_get(object, key));
}

// The index in mcp_versions, or -1.
static int version_index(const char *version) {
    return tm_choice_index(mcp_versions, version, version ? strlen(version) : 0);
}

const char *message_agreed_version(const struct message *message) {
    int index = version_index(text_at(message->params, "protocolVersion"));
    return mcp_versions[index > 0 ? index : 1];
}

// A header may carry its value as =?base64?VALUE?=.
static bool header_holds(const char *header, const char *value) {
    enum { MOST_ENCODED = 64 };
    char encoded[BASE64_ENCODE_RAW_LENGTH(MOST_ENCODED) + sizeof "=?base64?" + sizeof "?="];
    size_t length = strlen(value);
    if (length > MOST_ENCODED) {
        return false;
    }
    char *digits = stpcpy(encoded, "=?base64?");
    base64_encode_raw(digits, length, (const uint8_t *)value);
    stpcpy(digits + BASE64_ENCODE_RAW_LENGTH(length), "?=");
    return strcmp(header, value) == 0 || strcmp(header, encoded) == 0;
}

// A proxy may route by the headers, so they must say what the body does.
static struct rpc_error check_stateless(const struct message *message, const json_t *meta,
                                        const struct mcp_headers *headers) {
    const char *name = text_at(message->params, "name");
    if (!text_at(meta, META("protocolVersion")) ||
        !json_is_object(json_object_get(meta, META("clientCapabilities")))) {
        return (struct rpc_error){RPC_INVALID_PARAMS,
                                  "params._meta must hold " META("protocolVersion") " and " META(
                                      "clientCapabilities") "."};
    }
    if (strcmp(headers->method, message->method) != 0) {
        return (struct rpc_error){RPC_HEADER_MISMATCH,
                                  "Send the header Mcp-Method, with the body's method."};
    }
    if (strcmp(message->method, "tools/call") == 0 && name && !header_holds(headers->name, name)) {
        return (struct rpc_error){RPC_HEADER_MISMATCH,
                                  "Send the header Mcp-Name, with the name of the tool."};
    }
    return (struct rpc_error){0};
}

static struct rpc_error check_version(struct message *message, const struct mcp_headers *headers) {
    const json_t *meta = json_object_get(message->params, "_meta");
    const char *stated = text_at(meta, META("protocolVersion"));
    if (stated && strcmp(stated, headers->version) != 0) {
        return (struct rpc_error){
            RPC_HEADER_MISMATCH,
            "Send the header MCP-Protocol-Version, with the version that is in params._meta."};
    }
    // Clients send no version until `initialize` has agreed one, and the oldest never do.
    if (!stated && (!*headers->version || strcmp(message->method, "initialize") == 0)) {
        return (struct rpc_error){0};
    }
    message->version = stated ? stated : headers->version;
    int index = version_index(message->version);
    if (index < 0) {
        return (struct rpc_error){RPC_UNSUPPORTED_VERSION,
                                  "This server does not speak that version of the protocol."};
    }
    message->is_stateless = index == 0;
    return message->is_stateless ? check_stateless(message, meta, headers) : (struct rpc_error){0};
}

struct rpc_error message_read(struct message *message, const struct buffer *body,
                              const struct mcp_headers *headers) {
    struct problem unused;
    const json_t *json =
        body->length > 0 ? json_parse(body->data, body->length, MALFORMED_BODY, &unused) : NULL;
    const json_t *id = json_object_get(json, "id");
    const char *protocol = text_at(json, "jsonrpc");
    *message = (struct message){
        .id = json_is_string(id) || json_is_integer(id) ? id : NULL,
        .method = text_at(json, "method"),
        .params = json_object_get(json, "params"),
        .version = "",
    };
    if (!json) {
        return (struct rpc_error){RPC_PARSE_ERROR, "The body is not valid JSON."};
    }
    if (!protocol || strcmp(protocol, "2.0") != 0 || !message->method || message->id != id ||
        (message->params && !json_is_object(message->params))) {
        return (struct rpc_error){
            RPC_INVALID_REQUEST, "Send one JSON-RPC 2.0 request: an object with jsonrpc, a method, "
                                 "an id that is text or a whole number, and params as an object."};
    }
    return id ? check_version(message, headers) : (struct rpc_error){0};
}
