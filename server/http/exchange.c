// One request's life: its headers, its body, its wait for the application, and its end.
#include "base/macros.h"
#include "http/internal.h"

#include <stdlib.h>
#include <strings.h>

// No reply can be sent in the middle of a body, so this much of a refused one is read and dropped.
#define DISCARD_LIMIT ((size_t)64 << 20)

enum { USUAL_TARGET_SIZE = 128 };

// A client that speaks as if to a proxy puts the scheme and host before the path.
static const char *path_of(const char *target) {
    const char *authority = target[0] == '/' ? NULL : strstr(target, "://");
    return authority ? strchrnul(authority + strlen("://"), '/') : target;
}

// A connection keeps its last exchange's memory for the next. Given back each time, it would be cut
// up for long-lived games, and malloc would have to search for more.
static struct exchange *exchange_allocate(struct connection *connection, size_t target_size) {
    struct exchange *spare = connection->spare;
    if (spare && target_size <= USUAL_TARGET_SIZE) {
        connection->spare = NULL;
        return spare;
    }
    size_t room = target_size > USUAL_TARGET_SIZE ? target_size : USUAL_TARGET_SIZE;
    return malloc(sizeof *spare + connection->server->app.state_size + room);
}

static struct exchange *exchange_new(struct connection *connection, const char *target) {
    struct http_server *server = connection->server;
    size_t target_size = strlen(target) + 1;
    struct exchange *exchange = exchange_allocate(connection, target_size);
    if (!exchange) {
        return NULL;
    }
    memset(exchange, 0, offsetof(struct exchange, small_body));
    exchange->server = server;
    exchange->connection = connection;
    exchange->public.state = exchange->rest;
    exchange->public.request.body = BUFFER_ON(exchange->small_body);
    exchange->public.reply.body = BUFFER_ON(exchange->small_reply);
    char *path = memcpy((char *)exchange->rest + server->app.state_size, target, target_size);
    char *query = strchrnul(path, '?');
    if (*query) {
        *query++ = '\0';
    }
    exchange->public.request.path = path;
    exchange->public.request.query = query;
    server->exchange_count++;
    return exchange;
}

// The target is copied here, before libmicrohttpd decodes it: decoded, "/a%00b" would be "/a".
void *exchange_begin(void *server, const char *target, struct MHD_Connection *handle) {
    (void)server;
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection) {
        return NULL;
    }
    connection_await_request(connection);
    return exchange_new(connection, target ? path_of(target) : "");
}

void exchange_charge(struct exchange *exchange, size_t bytes) {
    bytes = bytes > HTTP_SMALL_BODY ? bytes : 0;
    if (bytes > 0 && !exchange->account) {
        exchange->account =
            budget_account(exchange->server->budget, &exchange->public.request.address);
    }
    if (exchange->account) {
        account_adjust(exchange->account, exchange->charged, bytes);
        exchange->charged = bytes;
        exchange->account = bytes > 0 ? exchange->account : NULL;
    }
}

static void exchange_free(struct exchange *exchange) {
    struct http_request *request = &exchange->public.request;
    http_reply_clear(&exchange->public.reply);
    exchange_charge(exchange, 0);
    if (exchange->canned) {
        canned_return(exchange->server, exchange->canned);
    }
    buffer_free(&request->body);
    free(request->authorization);
    free(request->last_event_id);
    free(request->if_none_match);
    free(exchange->allowed_origin);
    exchange->server->exchange_count--;
    if (exchange->connection && !exchange->connection->spare) {
        exchange->connection->spare = exchange;
    } else {
        free(exchange);
    }
}

static enum http_refusal judge_body(struct exchange *exchange, size_t size) {
    if (size <= HTTP_SMALL_BODY) {
        return HTTP_ACCEPTED;
    }
    const struct http_request *request = &exchange->public.request;
    if (exchange->body_rule.limit == 0) {
        const struct http_app *app = &exchange->server->app;
        exchange->body_rule = app->body_rule(app->context, request);
    }
    if (size > exchange->body_rule.limit) {
        return HTTP_TOO_LARGE;
    }
    const struct account *account = budget_account(exchange->server->budget, &request->address);
    switch (account_check(account, exchange->body_rule.purpose, size - exchange->charged)) {
    case BUDGET_FITS:
        return HTTP_ACCEPTED;
    case BUDGET_SHARE_FULL:
        return HTTP_SHARE_FULL;
    default:
        return HTTP_SERVER_FULL;
    }
}

static void hand_to_app(struct exchange *exchange) {
    struct http_server *server = exchange->server;
    exchange->stage = STAGE_WITH_APP;
    exchange->handed_in_run = server->run;
    exchange->connection->waiting_since = 0;
    server->app.handle(server->app.context, &exchange->public);
}

static void take_headers(struct exchange *exchange, const char *method) {
    struct http_request *request = &exchange->public.request;
    size_t content_length = headers_read(exchange, method);
    if (exchange->connection->over_limit) {
        request->refusal = HTTP_TOO_MANY_CONNECTIONS;
    } else if (!request->refusal) {
        request->refusal = judge_body(exchange, content_length);
    }
    if (request->refusal) {
        exchange->body_unread = true;
        hand_to_app(exchange);
    } else {
        exchange->stage = STAGE_BODY;
    }
}

static bool take_body(struct exchange *exchange, const char *data, size_t size) {
    struct http_request *request = &exchange->public.request;
    exchange->received += size;
    if (!request->refusal) {
        request->refusal = judge_body(exchange, exchange->received);
    }
    if (request->refusal) {
        buffer_free(&request->body);
    } else {
        buffer_append(&request->body, data, size);
    }
    exchange_charge(exchange, request->body.length);
    connection_note_body(exchange->connection, exchange->received);
    return !request->body.failed && exchange->received <= DISCARD_LIMIT;
}

// While no reply is queued, the daemon calls again at each turn. Most replies are ready by the next
// run, which spares them the three system calls of a suspension.
static enum MHD_Result await_reply(struct exchange *exchange) {
    if (exchange->stage == STAGE_READY) {
        exchange->stage = STAGE_SENT;
        return reply_queue(exchange);
    }
    if (exchange->stage == STAGE_WITH_APP && exchange->handed_in_run != exchange->server->run) {
        connection_suspend(exchange->connection);
    }
    return MHD_YES;
}

enum MHD_Result exchange_advance(void *server, struct MHD_Connection *handle, const char *url,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context) {
    (void)server, (void)handle, (void)url, (void)version;
    struct exchange *exchange = *context;
    if (!exchange || (exchange->server->stopping && exchange->stage < STAGE_WITH_APP)) {
        return MHD_NO;
    }
    if (exchange->stage == STAGE_HEADERS) {
        take_headers(exchange, method);
    } else if (exchange->stage == STAGE_BODY && *size > 0) {
        size_t taken = *size;
        *size = 0;
        return take_body(exchange, data, taken) ? MHD_YES : MHD_NO;
    } else if (exchange->stage == STAGE_BODY) {
        hand_to_app(exchange);
    }
    return await_reply(exchange);
}

static void take_back(struct exchange *exchange) {
    if (!exchange->connection) {
        exchange_free(exchange);
        return;
    }
    buffer_free(&exchange->public.request.body);
    exchange_charge(exchange, exchange->public.reply.body.length);
    exchange->stage = STAGE_READY;
    connection_resume(exchange->connection);
}

void http_send(struct http_exchange *exchange) {
    take_back(CONTAINER_OF(exchange, struct exchange, public));
}

void exchange_end(void *server, struct MHD_Connection *handle, void **context,
                  enum MHD_RequestTerminationCode reason) {
    (void)server, (void)handle, (void)reason;
    struct exchange *exchange = *context;
    if (!exchange) {
        return;
    }
    *context = NULL;
    exchange->connection->linger = exchange->body_unread;
    connection_await_next_request(exchange->connection);
    if (exchange->stage == STAGE_WITH_APP) {
        exchange->connection = NULL;
    } else {
        exchange_free(exchange);
    }
}

size_t http_form_decode(char *text) {
    for (char *plus = text; (plus = strchr(plus, '+'));) {
        *plus = ' ';
    }
    return strchr(text, '%') ? MHD_http_unescape(text) : strlen(text);
}
