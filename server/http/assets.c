#include "http/assets.h"

#include <stdlib.h>

static int compare_path(const void *path, const void *asset) {
    return strcmp(path, ((const struct http_asset *)asset)->path);
}

const struct http_asset *http_asset_find(const char *path) {
    return bsearch(path, http_assets, http_asset_count, sizeof *http_assets, compare_path);
}

static bool accepts_gzip(const struct http_request *request) {
    const char *accepted = http_header(request, "Accept-Encoding");
    const char *gzip = accepted ? strcasestr(accepted, "gzip") : NULL;
    if (!gzip) {
        return false;
    }
    // "gzip;q=0" is a refusal.
    const char *weight = gzip + strcspn(gzip, ",=");
    return *weight != '=' || strtod(weight + 1, NULL) > 0;
}

void http_asset_reply(const struct http_request *request, struct http_reply *reply,
                      const struct http_asset *asset) {
    bool compress = asset->gzipped.size < asset->plain.size && accepts_gzip(request);
    reply->file = compress ? &asset->gzipped : &asset->plain;
    reply->content_type = asset->content_type;
    // A search also finds the tag in a list, or marked weak by a proxy that compresses.
    const char *held = http_header(request, "If-None-Match");
    reply->status = held && strstr(held, reply->file->etag) ? 304 : 200;
}
