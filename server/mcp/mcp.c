#include "mcp/mcp.h"

#include "games/ids.h"
#include "ops/field_reader.h"
#include "ops/field_types.h"
#include "ops/json_output.h"
#include "ops/operations.h"

#include <stdio.h>

// The tools change only with the program.
enum { CACHE_MS = 3600 * 1000 };

static const char instructions[] =
    "Treasure Maze: walk through a grid from P to the treasure, G, in as few moves as you can. "
    "Call new_game, or next_contest_game if you were given a contest and a token; then call move "
    "with the game's id until the game ends. A cell is [row, col], counted from 0 at the top left, "
    "so down adds 1 to the row and right adds 1 to the column. Every reply draws the board, with a "
    "legend.";

void mcp_begin(struct mcp_call *mcp, const char *version, const char *method, const char *name) {
    struct mcp_headers *headers = &mcp->headers;
    memset(mcp, 0, offsetof(struct mcp_call, headers));
    (void)snprintf(headers->version, sizeof headers->version, "%s", version ? version : "");
    (void)snprintf(headers->method, sizeof headers->method, "%s", method ? method : "");
    (void)snprintf(headers->name, sizeof headers->name, "%s", name ? name : "");
}

static void open_reply(struct buffer *out, const struct mcp_call *mcp, const char *member) {
    open_object(out, NULL);
    put_word(out, "jsonrpc", "2.0");
    if (mcp->id.length > 0) {
        put_key(out, "id");
        buffer_append(out, mcp->id.data, mcp->id.length);
    }
    out->failed |= mcp->id.failed;
    open_object(out, member);
}

static void put_server_info(struct buffer *out, const char *key) {
    open_object(out, key);
    put_word(out, "name", "treasure-maze");
    put_word(out, "title", "Treasure Maze");
    put_word(out, "version", TREASURE_MAZE_VERSION);
    close_object(out);
}

static void close_result(struct buffer *out, const struct mcp_call *mcp) {
    if (mcp->is_stateless) {
        put_word(out, "resultType", "complete");
        open_object(out, "_meta");
        put_server_info(out, "io.modelcontextprotocol/serverInfo");
        close_object(out);
    }
    close_object(out);
    close_document(out);
}

static void put_versions(struct buffer *out, const char *key) {
    open_array(out, key);
    for (const char *const *version = mcp_versions; *version; version++) {
        put_word(out, NULL, *version);
    }
    close_array(out);
}

static void reply_error(struct mcp_call *mcp, struct call *call, const struct message *message,
                        struct rpc_error error) {
    struct buffer *out = call_reply_json(call, REPLY_OK);
    open_reply(out, mcp, "error");
    put_int(out, "code", error.code);
    put_text(out, "message", error.message);
    if (error.code == RPC_UNSUPPORTED_VERSION) {
        open_object(out, "data");
        put_versions(out, "supported");
        // A header, unlike JSON, need not be UTF-8.
        put_text(out, "requested", json_string(message->version) ? message->version : "");
        close_object(out);
    }
    close_object(out);
    close_document(out);
}

static void put_offer(struct buffer *out) {
    buffer_put(out, "\"capabilities\":{\"tools\":{}},");
    put_text(out, "instructions", instructions);
}

static void put_caching(struct buffer *out, const struct message *message) {
    if (message->is_stateless) {
        put_int(out, "ttlMs", CACHE_MS);
        put_word(out, "cacheScope", "public");
    }
}

static void answer_initialize(struct buffer *out, const struct message *message) {
    put_word(out, "protocolVersion", message_agreed_version(message));
    put_server_info(out, "serverInfo");
    put_offer(out);
}

static void answer_ping(struct buffer *out, const struct message *message) {
    (void)out, (void)message;
}

static void answer_discover(struct buffer *out, const struct message *message) {
    put_versions(out, "supportedVersions");
    put_offer(out);
    put_caching(out, message);
}

static void answer_tools_list(struct buffer *out, const struct message *message) {
    put_tools(out);
    put_caching(out, message);
}

// Every method but tools/call.
static void answer(struct mcp_call *mcp, struct call *call, const struct message *message) {
    static const struct {
        const char *name;
        bool is_stateless;
        void (*put_members)(struct buffer *out, const struct message *message);
    } methods[] = {
        {"initialize", false, answer_initialize},   {"ping", false, answer_ping},
        {"tools/list", false, answer_tools_list},   {"tools/list", true, answer_tools_list},
        {"server/discover", true, answer_discover},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (methods[i].is_stateless == message->is_stateless &&
            strcmp(methods[i].name, message->method) == 0) {
            struct buffer *out = call_reply_json(call, REPLY_OK);
            open_reply(out, mcp, "result");
            methods[i].put_members(out, message);
            close_result(out, mcp);
            return;
        }
    }
    // To the older clients, a 404 would mean that their session has ended.
    mcp->status = message->is_stateless ? 404 : 200;
    reply_error(mcp, call, message,
                (struct rpc_error){RPC_METHOD_NOT_FOUND,
                                   "There is no such method. This server offers only tools."});
}

// Takes an argument out, so that only the operation's fields are left. NULL unless it is text.
static const char *take_argument(json_t *arguments, struct argument argument) {
    if (!argument.name) {
        return NULL;
    }
    // The arena frees nothing before its scope ends, but jansson need not know that.
    const json_t *value = json_incref(json_object_get(arguments, argument.name));
    json_object_del(arguments, argument.name);
    return json_plain_text(value);
}

static bool read_arguments(struct mcp_call *mcp, struct call *call, json_t *arguments) {
    const struct tool *tool = mcp->tool;
    const char *id = take_argument(arguments, tool->id);
    const char *key = take_argument(arguments, tool->key);
    if (tool->id.name && !id) {
        return call_fail(call, INVALID_FIELD, tool->id.name, "%s is missing, or is not text. %s",
                         tool->id.name, tool->id.help);
    }
    if (id) {
        id_parse(call->id, id, strlen(id));
    }
    if (key) {
        (void)snprintf(mcp->key, sizeof mcp->key, "%s", key);
        call->key = mcp->key;
    }
    tool_list_fields(tool, &mcp->fields);
    call->fields.allowed = mcp->fields.list;
    if (!fields_read_object(&call->fields, arguments, &call->problem)) {
        return call_refuse(call, &call->problem);
    }
    const struct field *required =
        tool->required_field ? fields_find(&call->fields, tool->required_field) : NULL;
    return !required || field_given(&call->fields, required) ||
           call_fail(call, INVALID_FIELD, required->name, "%s is missing. %s", required->name,
                     required->help);
}

static void call_tool(struct mcp_call *mcp, struct call *call, const struct message *message) {
    const struct tool *tool = tool_named(json_plain_text(json_object_get(message->params, "name")));
    json_t *arguments = json_object_get(message->params, "arguments");
    if (!tool || (arguments && !json_is_object(arguments) && !json_is_null(arguments))) {
        const char *cause = tool ? "arguments must be an object."
                                 : "There is no such tool. tools/list names them all.";
        reply_error(mcp, call, message, (struct rpc_error){RPC_INVALID_PARAMS, cause});
        return;
    }
    mcp->tool = tool;
    call->operation = operation_named(tool->operation);
    call->report = &mcp->report;
    read_arguments(mcp, call, arguments);
}

void mcp_read(struct mcp_call *mcp, struct call *call) {
    struct json_scope scope = json_scope_begin();
    struct message message;
    struct rpc_error error = message_read(&message, call->input, &mcp->headers);
    mcp->is_stateless = message.is_stateless;
    mcp->status = 200;
    if (message.id) {
        put_json(&mcp->id, NULL, message.id);
    }
    if (error.code != RPC_FINE) {
        mcp->status = 400;
        reply_error(mcp, call, &message, error);
    } else if (!message.id) {
        mcp->status = 202;
        call_reply_empty(call);
    } else if (strcmp(message.method, "tools/call") == 0) {
        call_tool(mcp, call, &message);
    } else {
        answer(mcp, call, &message);
    }
    if (!json_scope_end(scope)) {
        call_check(call, PLAY_SERVER_FULL);
    }
}

typedef void text_writer(struct buffer *out, const char *key, const char *text);

static void put_content(struct buffer *out, text_writer *put, const char *text) {
    open_array(out, "content");
    open_object(out, NULL);
    put_word(out, "type", "text");
    put(out, "text", text);
    close_object(out);
    close_array(out);
}

static void put_tool_result(struct buffer *out, struct mcp_call *mcp, const struct buffer *json) {
    buffer_append(&mcp->report, "", 1);
    if (mcp->report.failed || json->failed) {
        out->failed = true;
        return;
    }
    put_content(out, put_printable, mcp->report.data);
    put_key(out, "structuredContent");
    buffer_append(out, json->data, json->length - strlen("\n"));
    buffer_put(out, ",");
}

void mcp_finish(struct mcp_call *mcp, struct call *call) {
    if (mcp->tool) {
        struct buffer *out = call->reply.body;
        struct buffer json = *out;
        *out = (struct buffer){0};
        open_reply(out, mcp, "result");
        bool is_error = call->reply.outcome == REPLY_REFUSED;
        if (is_error) {
            tool_reword(mcp->tool, &call->problem);
            put_content(out, put_text, call->problem.detail);
            put_problem(out, "structuredContent", &call->problem);
        } else {
            put_tool_result(out, mcp, &json);
        }
        put_bool(out, "isError", is_error);
        close_result(out, mcp);
        buffer_free(&json);
        call->reply = (struct reply){REPLY_OK, json_media_type, .body = out};
    }
    buffer_free(&mcp->id);
    buffer_free(&mcp->report);
}
