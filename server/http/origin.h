// Keeps other websites out. Any page that a user visits can make their browser send a form here,
// or can point its own host name at this machine and then pass for the same origin.
#ifndef HTTP_ORIGIN_H
#define HTTP_ORIGIN_H

#include <stdbool.h>

// What a request says of where it came from. Each is NULL if its header is absent.
struct provenance {
    const char *host;
    const char *origin;
    const char *fetch_site;
};

// What a reply's Access-Control-Allow-Origin should say, or NULL. Either argument may be NULL.
const char *origin_grant(const char *origin, const char *cors_origins);
// Whether a browser sent this for a page of another origin. Other clients never say so.
bool origin_is_foreign(const struct provenance *from);
// Whether a Host header names an address, localhost or one of `names`, which may be NULL.
bool host_is_allowed(const char *host, const char *names);

#endif
