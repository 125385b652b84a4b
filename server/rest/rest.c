#include "rest/rest.h"

#include "base/clock.h"
#include "base/log.h"
#include "mcp/mcp.h"
#include "ops/maze_object.h"
#include "ops/operations.h"
#include "rest/reply.h"
#include "rest/request_fields.h"
#include "rest/site.h"

#include <stdlib.h>
#include <strings.h>

enum { LARGE_BODY_MIB = 16, PLAIN_BODY_MIB = 1 };

// What a route's name stands for: one of these, or with neither, MCP.
struct target {
    const struct operation *operation;
    site_answer *answer;
};

struct rest {
    struct ops *ops;
    struct monitor *monitor;
    struct target targets[]; // one for each route
};

// The state that each exchange holds.
struct rest_call {
    struct rest *rest;
    struct http_exchange *exchange;
    const struct route *route; // NULL if none matches
    int64_t began_us;
    struct feed_source feed_source;
    struct mcp_call mcp;
    struct call call;
};

static struct rest_call *rest_call_of(struct call *call) {
    return CONTAINER_OF(call, struct rest_call, call);
}

static bool takes_large_body(const struct rest *rest, const struct route *route) {
    const struct operation *operation = route ? rest->targets[route - routes].operation : NULL;
    return operation && (operation->input == INPUT_LARGE_FIELDS || operation->input == INPUT_FILE);
}

static struct http_body_rule body_rule(void *rest, const struct http_request *request) {
    if (takes_large_body(rest, route_find(request, &(const char *){NULL}))) {
        return (struct http_body_rule){(size_t)LARGE_BODY_MIB << 20, BUDGET_CREATE};
    }
    return (struct http_body_rule){(size_t)PLAIN_BODY_MIB << 20, BUDGET_PLAY};
}

static bool has_fields_in_body(const struct operation *operation) {
    return operation->input == INPUT_FIELDS || operation->input == INPUT_LARGE_FIELDS;
}

static size_t measure_json(const struct call *call) {
    return json_memory_needed(call->input->data, call->input->length);
}

static size_t measure_call(const struct call *call) {
    if (has_fields_in_body(call->operation)) {
        return request_fields_cost(call->input);
    }
    return call->operation->input == INPUT_FILE && has_json_objects(call->input)
               ? measure_json(call)
               : 0;
}

static void read_call(struct call *call) {
    if (!request_read_fields(&rest_call_of(call)->exchange->request,
                             has_fields_in_body(call->operation), &call->fields, &call->problem)) {
        call_refuse(call, &call->problem);
    }
}

static void send_reply(const struct rest_call *state, int64_t steady_us) {
    monitor_note(state->rest->monitor, state->route, state->exchange, steady_us - state->began_us);
    http_send(state->exchange);
}

static void send_call(struct call *call, int64_t steady_us) {
    struct rest_call *state = rest_call_of(call);
    reply_from_call(state->exchange, call, &state->feed_source);
    send_reply(state, steady_us);
}

static void read_mcp(struct call *call) {
    mcp_read(&rest_call_of(call)->mcp, call);
}

static void send_mcp(struct call *call, int64_t steady_us) {
    struct rest_call *state = rest_call_of(call);
    mcp_finish(&state->mcp, call);
    reply_from_call(state->exchange, call, &state->feed_source);
    if (call->reply.outcome != REPLY_REFUSED) {
        state->exchange->reply.status = state->mcp.status;
    }
    send_reply(state, steady_us);
}

static const struct binding rest_binding = {measure_call, read_call, send_call};
static const struct binding mcp_binding = {measure_json, read_mcp, send_mcp};

static const char *bearer_key(const struct http_request *request) {
    static const char scheme[] = "Bearer ";
    const char *header = request->authorization;
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0) {
        return NULL;
    }
    header += strlen(scheme);
    return header + strspn(header, " ");
}

static struct call *begin_call(struct rest_call *state, const struct binding *binding) {
    struct http_request *request = &state->exchange->request;
    struct call *call = &state->call;
    call_init(call, state->rest->ops, binding, &state->exchange->reply.body);
    call->client = &request->address;
    call->key = bearer_key(request);
    call->last_event_id = request->last_event_id;
    call->site = request->site;
    call->input = &request->body;
    return call;
}

static void submit(struct rest_call *state, const struct operation *operation, const char *id) {
    struct call *call = begin_call(state, &rest_binding);
    call->operation = operation;
    call->fields.allowed = operation->fields;
    if (id) {
        id_parse(call->id, id, strcspn(id, "/"));
    }
    ops_submit(call);
}

static void submit_to_mcp(struct rest_call *state) {
    const struct http_request *request = &state->exchange->request;
    mcp_begin(&state->mcp, http_header(request, "MCP-Protocol-Version"),
              http_header(request, "Mcp-Method"), http_header(request, "Mcp-Name"));
    ops_submit(begin_call(state, &mcp_binding));
}

static const struct problem *problem_of_refusal(struct problem *problem,
                                                const struct rest_call *state) {
    switch (state->exchange->request.refusal) {
    case HTTP_BAD_FRAMING:
        return problem_set(problem, MALFORMED_BODY, NULL,
                           "The body's length is unclear. Send one Content-Length, or else "
                           "Transfer-Encoding: chunked, with no folded line or space in a name.");
    case HTTP_FOREIGN_HOST:
        return problem_set(problem, FORBIDDEN, NULL,
                           "This server does not answer to that host name. Use localhost, or "
                           "start it with --allowed-host NAME.");
    case HTTP_FOREIGN_ORIGIN:
        return problem_set(problem, FORBIDDEN, NULL,
                           "A page of another origin may not change anything here. To let it, "
                           "start the server with --cors-origin ORIGIN.");
    case HTTP_TOO_LARGE:
        return problem_set(
            problem, TOO_LARGE, NULL, "The body is too large. Send at most %d MiB here.",
            takes_large_body(state->rest, state->route) ? LARGE_BODY_MIB : PLAIN_BODY_MIB);
    case HTTP_TOO_MANY_CONNECTIONS:
        problem_set(problem, SERVER_FULL, NULL,
                    "The server has as many connections as --max-connections allows. Close "
                    "those you do not need, and try again shortly.");
        problem_set_wait(problem, HTTP_CROWDED_PATIENCE_MS + SECOND_MS);
        return problem;
    case HTTP_NEVER_FITS:
        return problem_set(problem, TOO_LARGE, NULL,
                           "The body is larger than one address's share of --max-memory. Send "
                           "less, or raise that option.");
    case HTTP_SHARE_FULL:
        return problem_of(problem, PLAY_SHARE_FULL);
    default:
        return problem_of(problem, PLAY_SERVER_FULL);
    }
}

static void answer_other_method(struct http_exchange *exchange, const struct route *other) {
    char allowed[sizeof exchange->reply.header_value] = "";
    char *end = allowed;
    for (const struct route *route = routes; route < routes + route_count; route++) {
        if (strcmp(route->pattern, other->pattern) == 0) {
            end = stpcpy(end, route_method_name(route));
            end = stpcpy(end, route->method == HTTP_GET ? ", HEAD, " : ", ");
        }
    }
    if (exchange->request.method == HTTP_OPTIONS) {
        exchange->reply.status = 204;
    } else {
        reply_fail(&exchange->reply, METHOD_NOT_ALLOWED, NULL,
                   "%s takes only %.*s. With curl, add -X %s.", other->pattern,
                   (int)(end - allowed - 2), allowed, route_method_name(other));
    }
    http_reply_header(&exchange->reply, "Allow", "%sOPTIONS", allowed);
}

static void handle(void *context, struct http_exchange *exchange) {
    struct rest *rest = context;
    struct rest_call *state = exchange->state;
    const char *parameter = NULL;
    const struct route *route = route_find(&exchange->request, &parameter);
    state->rest = rest;
    state->exchange = exchange;
    state->route = route;
    state->began_us = clock_steady_us();
    if (exchange->request.refusal) {
        reply_problem(&exchange->reply, problem_of_refusal(&state->call.problem, state));
    } else if (!route) {
        reply_fail(&exchange->reply, NOT_FOUND, NULL,
                   "There is no such route. GET /api lists them all.");
    } else if (route->method != exchange->request.method) {
        answer_other_method(exchange, route);
        state->route = NULL;
    } else if (rest->targets[route - routes].answer) {
        rest->targets[route - routes].answer(&(struct site){rest->ops, rest->monitor}, exchange);
    } else if (!rest->targets[route - routes].operation) {
        submit_to_mcp(state);
        return;
    } else {
        submit(state, rest->targets[route - routes].operation,
               strchr(route->pattern, '{') ? parameter : NULL);
        return;
    }
    send_reply(state, clock_steady_us());
}

static bool find_targets(struct rest *rest) {
    for (size_t i = 0; i < route_count; i++) {
        struct target *target = &rest->targets[i];
        *target =
            (struct target){operation_named(routes[i].name), site_answer_named(routes[i].name)};
        if (!target->operation && !target->answer && strcmp(routes[i].name, "mcp") != 0) {
            return log_failure("the route %s names no operation", routes[i].pattern);
        }
    }
    return true;
}

struct rest *rest_start(const struct rest_options *options, struct ops *ops) {
    struct rest *rest = malloc(sizeof *rest + route_count * sizeof *rest->targets);
    if (!rest) {
        log_line("out of memory");
        return NULL;
    }
    rest->ops = ops;
    if (!find_targets(rest) || !(rest->monitor = monitor_start(options->access_log))) {
        free(rest);
        return NULL;
    }
    return rest;
}

struct http_app rest_as_app(struct rest *rest) {
    return (struct http_app){rest, body_rule, handle, sizeof(struct rest_call)};
}

void rest_flush(struct rest *rest) {
    monitor_flush(rest->monitor);
}

void rest_free(struct rest *rest) {
    monitor_stop(rest->monitor);
    free(rest);
}
