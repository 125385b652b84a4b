// The routes that touch no game: the page, the API's own documents and the health check.
#include "api/handlers.h"
#include "http/assets.h"

static void reply_asset(struct call *call, const char *path) {
    const struct http_asset *asset = http_asset_find(path);
    if (asset) {
        http_asset_reply(call->request, call->reply, asset);
    } else {
        call_fail(call, NOT_FOUND, NULL, "The page has no such file. Start from /.");
    }
}

void handle_page(struct call *call) {
    reply_asset(call, "static/index.html");
}

void handle_static_file(struct call *call) {
    reply_asset(call, call->request->path + 1);
}

void handle_openapi(struct call *call) {
    reply_asset(call, "server/api/openapi.json");
}

void handle_quick_start(struct call *call) {
    const struct http_asset *text = http_asset_find("server/api/quick_start.txt");
    struct buffer *out = call_reply_text(call, 200);
    buffer_append(out, text->bytes, text->size);
    for (const struct route *route = routes; route < routes + route_count; route++) {
        const char *method = route_method_name(route);
        buffer_printf(out, "  %s %-*s  %s\n", method, 33 - (int)strlen(method), route->pattern,
                      route->summary);
    }
}

void handle_health(struct call *call) {
    buffer_put(call_reply_json(call, 200), "{\"status\":\"ok\"}\n");
}
