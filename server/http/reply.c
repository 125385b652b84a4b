#include "http/reply.h"

#include "http/assets.h"
#include "http/stream.h"

#include <stdarg.h>
#include <stdio.h>

const char http_json_type[] = "application/json";

static const char content_security_policy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'";

void http_reply_clear(struct http_reply *reply) {
    if (reply->source) {
        if (reply->source->stream) {
            stream_close(reply->source->stream);
        }
        reply->source->close(reply->source);
    }
    buffer_free(&reply->body);
    *reply = (struct http_reply){0};
}

void http_reply_header(struct http_reply *reply, const char *name, const char *format, ...) {
    reply->header_name = name;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reply->header_value, sizeof reply->header_value, format, arguments);
    va_end(arguments);
}

static bool add(struct MHD_Response *response, const char *name, const char *value) {
    return MHD_add_response_header(response, name, value) == MHD_YES;
}

// Files may be kept, but checked each time; all else may hold a key, and is never kept.
static bool add_caching(struct MHD_Response *response, const struct http_file *file) {
    if (!file) {
        return add(response, "Cache-Control", "no-store");
    }
    return add(response, "Cache-Control", "no-cache") && add(response, "ETag", file->etag) &&
           add(response, "Vary", "Accept-Encoding") &&
           (!file->is_gzipped || add(response, "Content-Encoding", "gzip")) &&
           add(response, "Content-Security-Policy", content_security_policy) &&
           add(response, "Referrer-Policy", "no-referrer");
}

static bool add_preflight(struct MHD_Response *response) {
    return add(response, "Access-Control-Allow-Methods", "GET, HEAD, POST, PATCH, DELETE") &&
           add(response, "Access-Control-Allow-Headers",
               "Authorization, Content-Type, Last-Event-ID, MCP-Protocol-Version, Mcp-Method, "
               "Mcp-Name") &&
           add(response, "Access-Control-Max-Age", "7200");
}

static bool add_cors(struct MHD_Response *response, const struct reply_terms *terms) {
    if (!terms->varies_by_origin) {
        return true;
    }
    if (!terms->allowed_origin) {
        return add(response, "Vary", "Origin");
    }
    return add(response, "Vary", "Origin") &&
           add(response, "Access-Control-Allow-Origin", terms->allowed_origin) &&
           (terms->is_preflight
                ? add_preflight(response)
                : add(response, "Access-Control-Expose-Headers", "Location, Retry-After"));
}

static bool add_headers(struct MHD_Response *response, const struct http_reply *reply,
                        const struct reply_terms *terms, bool is_last) {
    return (!reply->content_type || add(response, "Content-Type", reply->content_type)) &&
           add(response, "X-Content-Type-Options", "nosniff") &&
           add_caching(response, reply->file) && add_cors(response, terms) &&
           (!reply->header_name || add(response, reply->header_name, reply->header_value)) &&
           (!is_last || add(response, "Connection", "close"));
}

// Takes over `response`, which may be NULL.
static struct MHD_Response *with_headers(struct MHD_Response *response,
                                         const struct http_reply *reply,
                                         const struct reply_terms *terms, bool is_last) {
    if (response && !add_headers(response, reply, terms, is_last)) {
        MHD_destroy_response(response);
        return NULL;
    }
    return response;
}

// The bytes outlive the response, so they are lent and not copied.
static struct MHD_Response *response_over(const void *bytes, size_t size) {
    return MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_PERSISTENT);
}

static struct MHD_Response *bare_response(const struct http_reply *reply) {
    if (reply->source) {
        return stream_response(reply->source->stream);
    }
    return reply->file ? response_over(reply->file->bytes, reply->file->size)
                       : response_over(reply->body.data, reply->body.length);
}

// Whether its headers are those of every plain JSON reply.
static bool has_usual_headers(const struct http_reply *reply, const struct reply_terms *terms) {
    return reply->content_type == http_json_type && !reply->source && !terms->allowed_origin;
}

static enum MHD_Result queue(const struct connection *connection, unsigned status,
                             struct MHD_Response *response) {
    return response ? MHD_queue_response(connection->handle, status, response) : MHD_NO;
}

// A new game has its own Location, and changing one header costs far less than a new response.
static bool swap_own_header(struct pooled_response *pooled, const struct http_reply *reply) {
    const char *name = pooled->header_name;
    if (name) {
        MHD_del_response_header(pooled->response, name,
                                MHD_get_response_header(pooled->response, name));
    }
    bool added =
        !reply->header_name || add(pooled->response, reply->header_name, reply->header_value);
    pooled->header_name = added ? reply->header_name : NULL;
    return added;
}

enum MHD_Result reply_queue(const struct http_reply *reply, const struct reply_terms *terms,
                            struct connection *connection, struct response_pool *pool,
                            struct pooled_response **pooled) {
    connection_await_taking(connection, reply->body.length);
    if (reply->body.failed) {
        return MHD_NO;
    }
    // libmicrohttpd ends even a HEAD of a stream with a chunk, which would spoil the next reply.
    bool is_last = connection->all->draining || (terms->is_head && reply->source);
    if (!is_last && has_usual_headers(reply, terms) &&
        (*pooled = response_pool_take(pool, &reply->body))) {
        struct pooled_response *taken = *pooled;
        if (!taken->response) {
            taken->response =
                with_headers(response_over(taken->bytes, taken->length), reply, terms, false);
            taken->header_name = taken->response ? reply->header_name : NULL;
        } else if (!swap_own_header(taken, reply)) {
            return MHD_NO;
        }
        return queue(connection, reply->status, taken->response);
    }
    struct MHD_Response *response = with_headers(bare_response(reply), reply, terms, is_last);
    enum MHD_Result result = queue(connection, reply->status, response);
    if (response) {
        MHD_destroy_response(response);
    }
    return result;
}
