// The listening socket. It is made here, not by libmicrohttpd, so that a failure has its cause.
#ifndef HTTP_LISTENER_H
#define HTTP_LISTENER_H

#include <stdbool.h>
#include <stdint.h>

struct listener {
    int socket;
    unsigned port;
    bool is_loopback;
};

// Logs the cause and returns false on failure.
bool listener_open(struct listener *listener, const char *host, int64_t port);

#endif
