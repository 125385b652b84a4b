// The files that are built into the program: the page, the OpenAPI document and the quick start.
#ifndef HTTP_ASSETS_H
#define HTTP_ASSETS_H

#include "http/http.h"

struct http_asset {
    const char *path; // from the top of the source tree
    const char *content_type;
    const char *etag;
    const unsigned char *bytes;
    size_t size;
};

// Written by embed.cmake, sorted by path.
extern const struct http_asset http_assets[];
extern const size_t http_asset_count;

// NULL if there is none.
const struct http_asset *http_asset_find(const char *path);

// Answers with the file, or with 304 if the client has it.
void http_asset_reply(const struct http_request *request, struct http_reply *reply,
                      const struct http_asset *asset);

#endif
