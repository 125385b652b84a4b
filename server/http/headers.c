#include "http/headers.h"

#include "base/macros.h"
#include "http/origin.h"

#include <stdlib.h>
#include <strings.h>

struct scan {
    struct http_request *request;
    const struct http_options *options;
    const struct address *peer;
    struct headers headers;
    int framing_headers;
    bool bad_framing;
    bool behind_proxy;
    bool is_forwarded; // by a trusted proxy
    struct provenance from;
    bool is_https; // these two by a trusted proxy's word
    const char *prefix;
};

static void read_method(struct scan *scan, const char *name) {
    static const struct {
        char name[8];
        enum http_method method;
    } methods[] = {
        {"POST", HTTP_POST},       {"GET", HTTP_GET},     {"HEAD", HTTP_GET},
        {"DELETE", HTTP_DELETE},   {"PUT", HTTP_OTHER},   {"PATCH", HTTP_PATCH},
        {"OPTIONS", HTTP_OPTIONS}, {"OTHER", HTTP_OTHER},
    };
    size_t i = 0;
    while (i < COUNT_OF(methods) - 1 && strcmp(name, methods[i].name) != 0) {
        i++;
    }
    struct http_request *request = scan->request;
    request->method = methods[i].method;
    memcpy(request->method_name, methods[i].name, sizeof request->method_name);
    scan->headers.is_head = request->method == HTTP_GET && name[0] == 'H';
}

size_t http_form_decode(char *text) {
    for (char *plus = text; (plus = strchr(plus, '+'));) {
        *plus = ' ';
    }
    return strchr(text, '%') ? MHD_http_unescape(text) : strlen(text);
}

static bool is_trusted(const struct http_options *options, const struct address *address) {
    for (size_t i = 0; i < options->trusted_proxy_count; i++) {
        if (network_contains(&options->trusted_proxies[i], address)) {
            return true;
        }
    }
    return false;
}

// Each proxy appends the address that it saw, so whatever precedes the last untrusted one is just
// that client's claim.
static void read_forwarded_for(struct scan *scan, const char *list) {
    scan->is_forwarded = scan->behind_proxy;
    for (size_t length = 0; scan->behind_proxy && (length = http_list_next(&list, length)) > 0;) {
        struct address address;
        if (!address_parse(&address, list, length)) {
            scan->request->address = *scan->peer;
        } else if (!is_trusted(scan->options, &address)) {
            scan->request->address = address;
        }
    }
}

static void keep(char **copy, const char *value) {
    if (!*copy) {
        *copy = strdup(value);
    }
}

static void read_content_length(struct scan *scan, const char *value) {
    scan->framing_headers++;
    scan->headers.content_length = strtoull(value, NULL, 10);
}

static void read_transfer_encoding(struct scan *scan, const char *value) {
    scan->framing_headers++;
    scan->bad_framing |= strcasecmp(value, "chunked") != 0;
}

static bool begins_with(const char *name, const char *prefix) {
    return strncasecmp(name, prefix, strlen(prefix)) == 0;
}

// A proxy might find a length that this server does not: in "Content-Length : 5", or in a header
// folded over two lines, whose second line libmicrohttpd 0.9 appends to the name.
static bool could_hide_framing(const char *name) {
    return strpbrk(name, " \t") || begins_with(name, "Content-Length") ||
           begins_with(name, "Transfer-Encoding");
}

static enum MHD_Result read_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   size_t length, const char *value, size_t value_length) {
    (void)kind;
    (void)value_length;
    struct scan *scan = context;
    struct http_request *request = scan->request;
#define IS(header) (length == strlen(header) && strcasecmp(name, header) == 0)
    if (IS("Content-Length")) {
        read_content_length(scan, value);
    } else if (IS("Transfer-Encoding")) {
        read_transfer_encoding(scan, value);
    } else if (IS("Authorization")) {
        keep(&request->authorization, value);
    } else if (IS("Last-Event-ID")) {
        keep(&request->last_event_id, value);
    } else if (IS("Origin")) {
        scan->from.origin = value;
    } else if (IS("Host")) {
        scan->from.host = value;
    } else if (IS("Sec-Fetch-Site")) {
        scan->from.fetch_site = value;
    } else if (IS("X-Forwarded-For")) {
        read_forwarded_for(scan, value);
    } else if (scan->behind_proxy && IS("X-Forwarded-Proto")) {
        scan->is_https = strcasecmp(value, "https") == 0;
    } else if (scan->behind_proxy && IS("X-Forwarded-Prefix")) {
        scan->prefix = value;
    } else {
        scan->bad_framing |= could_hide_framing(name);
    }
#undef IS
    return MHD_YES;
}

static enum http_refusal judge(const struct scan *scan) {
    if (scan->bad_framing || scan->framing_headers > 1) {
        return HTTP_BAD_FRAMING;
    }
    // A proxy has its own list of the names that it serves.
    const char *names = scan->is_forwarded ? NULL : scan->options->allowed_hosts;
    if (names && scan->from.host && !host_is_allowed(scan->from.host, names) &&
        !host_is_allowed(scan->from.host, scan->options->host)) {
        return HTTP_FOREIGN_HOST;
    }
    enum http_method method = scan->request->method;
    bool may_change = method != HTTP_GET && method != HTTP_OPTIONS;
    return may_change && !scan->headers.allowed_origin && origin_is_foreign(&scan->from)
               ? HTTP_FOREIGN_ORIGIN
               : HTTP_ACCEPTED;
}

static bool is_url_character(char c) {
    return (c >= '-' && c <= ':') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= '[') || c == ']' ||
           c == '_';
}

// It is quoted in replies, so it may hold only what a plain URL does.
static void write_site(char site[SITE_SIZE], const struct scan *scan) {
    const char *parts[] = {scan->is_https ? "https://" : "http://", scan->from.host, scan->prefix};
    size_t length = 0;
    bool is_sound = scan->from.host && *scan->from.host;
    for (size_t i = 0; i < COUNT_OF(parts) && is_sound; i++) {
        for (const char *c = parts[i]; *c && is_sound; c++) {
            is_sound = length < SITE_SIZE - 1 && is_url_character(*c);
            site[length++] = *c;
        }
    }
    length = is_sound ? length - (site[length - 1] == '/') : 0;
    site[length] = '\0';
}

struct headers headers_read(struct http_request *request, const struct connection *connection,
                            const struct http_options *options, const char *method,
                            char site[SITE_SIZE]) {
    struct scan scan = {
        .request = request,
        .options = options,
        .prefix = "",
        .peer = &connection->peer,
        .behind_proxy = is_trusted(options, &connection->peer),
    };
    read_method(&scan, method);
    request->address = connection->peer;
    MHD_get_connection_values_n(connection->handle, MHD_HEADER_KIND, read_header, &scan);
    scan.headers.allowed_origin = origin_grant(scan.from.origin, options->cors_origins);
    write_site(site, &scan);
    request->site = site;
    request->refusal = judge(&scan);
    return scan.headers;
}
