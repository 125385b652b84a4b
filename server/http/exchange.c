#include "http/exchange.h"

#include "base/macros.h"
#include "http/headers.h"
#include "http/reply.h"

#include <stdlib.h>

// No reply can be sent in the middle of a body, so this much of a refused one is read and dropped.
#define DISCARD_LIMIT ((size_t)64 << 20)

enum { USUAL_TARGET_SIZE = 128 };

enum exchange_stage { STAGE_HEADERS, STAGE_BODY, STAGE_WITH_APP, STAGE_READY, STAGE_SENT };

struct exchange {
    struct http_exchange public;
    struct exchanges *all;
    struct connection *connection; // NULL once the client has gone
    enum exchange_stage stage;
    uint64_t handed_in_run;
    struct headers headers;
    bool body_unread;
    struct http_body_rule body_rule; // its limit is 0 until it is asked for
    size_t received;
    struct charge charge;
    struct pooled_response *pooled;

    // One allocation serves a usual request from end to end. From here on it is not cleared.
    char small_body[128];
    char site[SITE_SIZE];
    char small_reply[MAX_POOLED_LENGTH];
    max_align_t rest[]; // the application's state, and then the request's target
};

static const struct exchange *exchange_of(const struct http_request *request) {
    return CONTAINER_OF(request, struct exchange, public.request);
}

// A client that speaks as if to a proxy puts the scheme and host before the path.
static const char *path_of(const char *target) {
    const char *authority = target[0] == '/' ? NULL : strstr(target, "://");
    return authority ? strchrnul(authority + strlen("://"), '/') : target;
}

// A connection keeps its last exchange's memory for the next. Given back each time, it would be cut
// up for long-lived games, and malloc would have to search for more.
static struct exchange *exchange_allocate(struct connection *connection, size_t state_size,
                                          size_t target_size) {
    struct exchange *spare = connection->spare;
    if (spare && target_size <= USUAL_TARGET_SIZE) {
        connection->spare = NULL;
        return spare;
    }
    size_t room = target_size > USUAL_TARGET_SIZE ? target_size : USUAL_TARGET_SIZE;
    return malloc(sizeof *spare + state_size + room);
}

static struct exchange *exchange_new(struct exchanges *all, struct connection *connection,
                                     const char *target) {
    size_t target_size = strlen(target) + 1;
    struct exchange *exchange = exchange_allocate(connection, all->app.state_size, target_size);
    if (!exchange) {
        return NULL;
    }
    memset(exchange, 0, offsetof(struct exchange, small_body));
    exchange->all = all;
    exchange->charge =
        (struct charge){.budget = all->budget, .client = &exchange->public.request.address};
    exchange->connection = connection;
    exchange->public.state = exchange->rest;
    exchange->public.request.body = BUFFER_ON(exchange->small_body);
    exchange->public.reply.body = BUFFER_ON(exchange->small_reply);
    char *path = memcpy((char *)exchange->rest + all->app.state_size, target, target_size);
    char *query = strchrnul(path, '?');
    if (*query) {
        *query++ = '\0';
    }
    exchange->public.request.path = path;
    exchange->public.request.query = query;
    all->count++;
    return exchange;
}

// The target is copied here, before libmicrohttpd decodes it: decoded, "/a%00b" would be "/a".
void *exchange_begin(void *exchanges, const char *target, struct MHD_Connection *handle) {
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!connection) {
        return NULL;
    }
    connection_await_request(connection);
    return exchange_new(exchanges, connection, target ? path_of(target) : "");
}

static void exchange_free(struct exchange *exchange) {
    struct http_request *request = &exchange->public.request;
    http_reply_clear(&exchange->public.reply);
    charge_set(&exchange->charge, 0);
    if (exchange->pooled) {
        response_pool_return(&exchange->all->pool, exchange->pooled);
    }
    buffer_free(&request->body);
    free(request->authorization);
    free(request->last_event_id);
    exchange->all->count--;
    if (exchange->connection && !exchange->connection->spare) {
        exchange->connection->spare = exchange;
    } else {
        free(exchange);
    }
}

static bool could_ever_fit(const struct budget *budget, enum budget_purpose purpose, size_t size) {
    struct budget idle = {
        .limit = budget->limit,
        .process_limit = budget->process_limit,
        .create_rate = budget->create_rate,
    };
    return account_check(&(struct account){.budget = &idle}, purpose, size) == BUDGET_FITS;
}

static enum http_refusal judge_body(struct exchange *exchange, size_t size) {
    if (size <= HTTP_SMALL_BODY) {
        return HTTP_ACCEPTED;
    }
    const struct http_request *request = &exchange->public.request;
    if (exchange->body_rule.limit == 0) {
        const struct http_app *app = &exchange->all->app;
        exchange->body_rule = app->body_rule(app->context, request);
    }
    if (size > exchange->body_rule.limit) {
        return HTTP_TOO_LARGE;
    }
    if (!could_ever_fit(exchange->all->budget, exchange->body_rule.purpose, size)) {
        return HTTP_NEVER_FITS;
    }
    const struct account *account = budget_account(exchange->all->budget, &request->address);
    switch (
        account_check_growth(account, exchange->body_rule.purpose, exchange->charge.bytes, size)) {
    case BUDGET_FITS:
        return HTTP_ACCEPTED;
    case BUDGET_SHARE_FULL:
        return HTTP_SHARE_FULL;
    default:
        return HTTP_SERVER_FULL;
    }
}

static void hand_to_app(struct exchange *exchange) {
    struct exchanges *all = exchange->all;
    exchange->stage = STAGE_WITH_APP;
    exchange->handed_in_run = all->run;
    exchange->connection->waiting_since = 0;
    all->app.handle(all->app.context, &exchange->public);
}

static void take_headers(struct exchange *exchange, const char *method) {
    struct http_request *request = &exchange->public.request;
    exchange->headers = headers_read(request, exchange->connection, &exchange->all->options, method,
                                     exchange->site);
    if (exchange->connection->over_limit) {
        request->refusal = HTTP_TOO_MANY_CONNECTIONS;
    } else if (!request->refusal) {
        request->refusal = judge_body(exchange, exchange->headers.content_length);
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
    charge_set(&exchange->charge, request->body.length);
    connection_note_body(exchange->connection, exchange->received);
    return !request->body.failed && exchange->received <= DISCARD_LIMIT;
}

static enum MHD_Result queue_reply(struct exchange *exchange) {
    const struct reply_terms terms = {
        .varies_by_origin = exchange->all->options.cors_origins != NULL,
        .allowed_origin = exchange->headers.allowed_origin,
        .is_preflight = exchange->public.request.method == HTTP_OPTIONS,
        .is_head = exchange->headers.is_head,
    };
    return reply_queue(&exchange->public.reply, &terms, exchange->connection, &exchange->all->pool,
                       &exchange->pooled);
}

// While no reply is queued, the daemon calls again at each turn. Most replies are ready by the next
// run, which spares them the three system calls of a suspension.
static enum MHD_Result await_reply(struct exchange *exchange) {
    if (exchange->stage == STAGE_READY) {
        exchange->stage = STAGE_SENT;
        return queue_reply(exchange);
    }
    if (exchange->stage == STAGE_WITH_APP && exchange->handed_in_run != exchange->all->run) {
        connection_suspend(exchange->connection);
    }
    return MHD_YES;
}

enum MHD_Result exchange_advance(void *exchanges, struct MHD_Connection *handle, const char *url,
                                 const char *method, const char *version, const char *data,
                                 size_t *size, void **context) {
    (void)exchanges, (void)handle, (void)url, (void)version;
    struct exchange *exchange = *context;
    if (!exchange || (exchange->all->stopping && exchange->stage < STAGE_WITH_APP)) {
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
    charge_set(&exchange->charge, exchange->public.reply.body.length);
    exchange->stage = STAGE_READY;
    connection_resume(exchange->connection);
}

void http_send(struct http_exchange *exchange) {
    take_back(CONTAINER_OF(exchange, struct exchange, public));
}

void exchange_end(void *exchanges, struct MHD_Connection *handle, void **context,
                  enum MHD_RequestTerminationCode reason) {
    (void)exchanges, (void)handle, (void)reason;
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

const char *http_header(const struct http_request *request, const char *name) {
    return MHD_lookup_connection_value(exchange_of(request)->connection->handle, MHD_HEADER_KIND,
                                       name);
}

size_t http_connection_count(const struct http_request *request) {
    return exchange_of(request)->all->connections->count;
}

// An endless stream never times out, so streams must not be able to take every connection.
enum budget_verdict http_check_stream_room(const struct http_request *request) {
    const struct exchanges *all = exchange_of(request)->all;
    size_t connections = all->connections->limit;
    const struct account *account = budget_account(all->budget, &request->address);
    if (!account || 4 * all->streams->count >= 3 * connections) {
        return BUDGET_SERVER_FULL;
    }
    bool over_share = account->streams >= budget_share(all->budget, connections);
    return over_share ? BUDGET_SHARE_FULL : BUDGET_FITS;
}

void http_begin_stream(struct http_reply *reply, struct http_source *source) {
    struct exchange *exchange = CONTAINER_OF(reply, struct exchange, public.reply);
    reply->source = source;
    // The client may have gone while its request waited.
    if (!exchange->connection ||
        !stream_open(exchange->all->streams, exchange->connection, reply, &exchange->charge)) {
        reply->body.failed = true;
    }
}
