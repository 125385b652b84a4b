#include "http/assets.h"

#include <stdlib.h>

static int compare_path(const void *path, const void *asset) {
    return strcmp(path, ((const struct http_asset *)asset)->path);
}

const struct http_asset *http_asset_find(const char *path) {
    return bsearch(path, http_assets, http_asset_count, sizeof *http_assets, compare_path);
}

void http_asset_reply(const struct http_request *request, struct http_reply *reply,
                      const struct http_asset *asset) {
    // A search also finds the tag in a list, or marked weak by a proxy that compresses.
    const char *held = request->if_none_match;
    reply->status = held && strstr(held, asset->etag) ? 304 : 200;
    reply->content_type = asset->content_type;
    reply->asset = asset;
}
