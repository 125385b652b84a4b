// The files that are built into the program: the page, the OpenAPI document and the quick start.
#ifndef HTTP_ASSETS_H
#define HTTP_ASSETS_H

#include "http/http.h"

// An asset in one encoding.
struct http_file {
    const unsigned char *bytes;
    size_t size;
    const char *etag;
    bool is_gzipped;
};

struct http_asset {
    const char *path; // from the top of the source tree
    const char *content_type;
    struct http_file plain;
    struct http_file gzipped;
};

// Written by embed.cmake, sorted by path.
extern const struct http_asset http_assets[];
extern const size_t http_asset_count;

// NULL if there is none.
const struct http_asset *http_asset_find(const char *path);

// Answers with the file, or with 304 if the client has it. Only within the app's `handle`.
void http_asset_reply(const struct http_request *request, struct http_reply *reply,
                      const struct http_asset *asset);

#endif
