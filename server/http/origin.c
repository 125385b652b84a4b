#include "http/origin.h"

#include "base/address.h"
#include "http/list.h"

#include <strings.h>

static bool list_has(const char *list, const char *text, size_t text_length) {
    for (size_t length = 0; list && (length = http_list_next(&list, length)) > 0;) {
        if (length == text_length && strncasecmp(list, text, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *origin_grant(const char *origin, const char *cors_origins) {
    if (!origin) {
        return NULL;
    }
    if (list_has(cors_origins, "*", 1)) {
        return "*";
    }
    return list_has(cors_origins, origin, strlen(origin)) ? origin : NULL;
}

// Browsers send Sec-Fetch-Site only to HTTPS and to loopback. Elsewhere the Origin must do.
bool origin_is_foreign(const struct provenance *from) {
    if (from->fetch_site) {
        return strcmp(from->fetch_site, "same-origin") != 0 &&
               strcmp(from->fetch_site, "none") != 0;
    }
    if (!from->origin) {
        return false;
    }
    const char *authority = strstr(from->origin, "://");
    return !authority || !from->host || strcasecmp(authority + strlen("://"), from->host) != 0;
}

// Browsers keep these names on loopback, whatever DNS says.
static bool is_localhost(const char *name, size_t length) {
    static const char localhost[] = "localhost";
    size_t tail = strlen(localhost);
    return length >= tail && strncasecmp(name + length - tail, localhost, tail) == 0 &&
           (length == tail || name[length - tail - 1] == '.');
}

bool host_is_allowed(const char *host, const char *names) {
    bool is_bracketed = host[0] == '[';
    const char *name = host + is_bracketed;
    size_t length = strcspn(name, is_bracketed ? "]" : ":");
    length -= length > 0 && name[length - 1] == '.';
    return is_localhost(name, length) || address_parse(&(struct address){0}, name, length) ||
           list_has(names, name, length) || list_has(names, "*", 1);
}
