#include "rest/reply.h"

#include "ops/json_output.h"

void reply_problem(struct http_reply *reply, const struct problem *problem) {
    reply->status = problem_status(problem);
    reply->content_type = "application/problem+json";
    if (problem->retry_after > 0) {
        http_reply_header(reply, "Retry-After", "%lld", (long long)problem->retry_after);
    } else if (reply->status == 401) {
        http_reply_header(reply, "WWW-Authenticate", "Bearer");
    }
    put_problem(&reply->body, NULL, problem);
    end_document(&reply->body);
}

static enum http_pull pull_feed(struct http_source *source, struct buffer *out) {
    static const enum http_pull states[] = {
        [FEED_MORE] = HTTP_PULL_MORE, [FEED_WAIT] = HTTP_PULL_WAIT, [FEED_END] = HTTP_PULL_END};
    struct feed *feed = CONTAINER_OF(source, struct feed_source, source)->feed;
    return states[feed->pull(feed, out)];
}

static void close_feed(struct http_source *source) {
    struct feed *feed = CONTAINER_OF(source, struct feed_source, source)->feed;
    feed->close(feed);
}

static void wake_source(void *source) {
    http_wake(source);
}

static void begin_stream(struct http_reply *reply, struct feed *feed, struct feed_source *source) {
    *source = (struct feed_source){
        {.pull = pull_feed, .close = close_feed, .heartbeat = feed->heartbeat}, feed};
    feed->wake = wake_source;
    feed->reader = &source->source;
    http_begin_stream(reply, &source->source);
    if (feed->heartbeat) {
        // Tells nginx to pass each event on at once.
        http_reply_header(reply, "X-Accel-Buffering", "no");
    }
}

static void check_stream_room(struct call *call, const struct http_request *request) {
    enum budget_verdict verdict = http_check_stream_room(request);
    if (verdict == BUDGET_SHARE_FULL) {
        call_fail(call, RATE_LIMITED, NULL,
                  "Your address has half of --max-connections open as event streams. Close "
                  "those that you no longer read.");
    } else if (verdict != BUDGET_FITS) {
        call_fail(call, SERVER_FULL, NULL,
                  "Event streams have three quarters of --max-connections, and the rest are "
                  "kept for play. Try again later.");
        problem_set_wait(&call->problem, 0); // nobody knows when a watcher will leave
    }
}

void reply_from_call(struct http_exchange *exchange, struct call *call,
                     struct feed_source *source) {
    static const unsigned statuses[] = {
        [REPLY_OK] = 200, [REPLY_CREATED] = 201, [REPLY_EMPTY] = 204};
    const struct reply *from = &call->reply;
    struct http_reply *reply = &exchange->reply;
    if (from->feed && from->feed->heartbeat) {
        check_stream_room(call, &exchange->request);
    }
    if (from->outcome == REPLY_REFUSED) {
        reply_problem(reply, &call->problem);
        return;
    }
    reply->status = statuses[from->outcome];
    // The server knows plain JSON replies by this address, and reuses their headers.
    reply->content_type = from->media_type == json_media_type ? http_json_type : from->media_type;
    if (from->feed) {
        begin_stream(reply, from->feed, source);
    } else if (from->collection) {
        char id[UUID_STR_LEN];
        uuid_unparse_lower(from->created, id);
        http_reply_header(reply, "Location", "/api/%s/%s", from->collection, id);
    } else if (from->file_name) {
        http_reply_header(reply, "Content-Disposition", "attachment; filename=\"%s\"",
                          from->file_name);
    }
}
