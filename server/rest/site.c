#include "rest/site.h"

#include "http/assets.h"
#include "rest/reply.h"

static struct buffer *begin_reply(struct http_exchange *exchange, const char *content_type) {
    exchange->reply.status = 200;
    exchange->reply.content_type = content_type;
    return &exchange->reply.body;
}

static void reply_asset(struct http_exchange *exchange, const char *path) {
    const struct http_asset *asset = http_asset_find(path);
    if (asset) {
        http_asset_reply(&exchange->request, &exchange->reply, asset);
    } else {
        reply_fail(&exchange->reply, NOT_FOUND, NULL, "The page has no such file. Start from /.");
    }
}

static void answer_page(const struct site *site, struct http_exchange *exchange) {
    (void)site;
    reply_asset(exchange, "static/index.html");
}

static void answer_file(const struct site *site, struct http_exchange *exchange) {
    (void)site;
    reply_asset(exchange, exchange->request.path + 1);
}

static void answer_openapi(const struct site *site, struct http_exchange *exchange) {
    (void)site;
    reply_asset(exchange, "server/rest/openapi.json");
}

static void answer_quick_start(const struct site *site, struct http_exchange *exchange) {
    (void)site;
    const struct http_asset *text = http_asset_find("server/rest/quick_start.txt");
    struct buffer *out = begin_reply(exchange, "text/plain; charset=utf-8");
    buffer_append(out, text->plain.bytes, text->plain.size);
    for (const struct route *route = routes; route < routes + route_count; route++) {
        const char *method = route_method_name(route);
        buffer_printf(out, "  %s %-*s  %s\n", method, 33 - (int)strlen(method), route->pattern,
                      route->summary);
    }
}

static void answer_health(const struct site *site, struct http_exchange *exchange) {
    if (play_stats(site->ops->play).needs_restart) {
        reply_problem(&exchange->reply, problem_of(&(struct problem){0}, PLAY_NEEDS_RESTART));
    } else {
        buffer_put(begin_reply(exchange, http_json_type), "{\"status\":\"ok\"}\n");
    }
}

static void answer_metrics(const struct site *site, struct http_exchange *exchange) {
    put_metrics(begin_reply(exchange, "text/plain; version=0.0.4; charset=utf-8"), site->monitor,
                site->ops, http_connection_count(&exchange->request));
}

site_answer *site_answer_named(const char *name) {
    static const struct {
        const char *name;
        site_answer *answer;
    } answers[] = {
        {"getPage", answer_page},
        {"getStaticFile", answer_file},
        {"getHealth", answer_health},
        {"getMetrics", answer_metrics},
        {"getQuickStart", answer_quick_start},
        {"getOpenApi", answer_openapi},
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (strcmp(answers[i].name, name) == 0) {
            return answers[i].answer;
        }
    }
    return NULL;
}
