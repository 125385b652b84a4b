#include "http/listener.h"

#include "base/address.h"
#include "base/log.h"
#include "http/endpoint.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) {
        return -1;
    }
    const int on = 1;
    const int off = 0;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (address->ai_family == AF_INET6) {
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &off, sizeof off);
    }
    if (bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0) {
        return listener;
    }
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static unsigned port_of(int listener) {
    union {
        struct sockaddr any;
        struct sockaddr_in ipv4;
        struct sockaddr_in6 ipv6;
    } bound = {.ipv6 = {0}};
    socklen_t size = sizeof bound;
    getsockname(listener, &bound.any, &size);
    return ntohs(bound.any.sa_family == AF_INET ? bound.ipv4.sin_port : bound.ipv6.sin6_port);
}

bool listener_open(struct listener *listener, const char *host, int64_t port) {
    struct addrinfo *address = endpoint_resolve(host, port);
    if (!address) {
        return false;
    }
    listener->socket = listen_at(address);
    if (listener->socket >= 0) {
        struct address bound = address_of_socket(address->ai_addr);
        listener->port = port_of(listener->socket);
        listener->is_loopback = address_is_loopback(&bound);
    } else if (errno == EADDRINUSE) {
        log_line(
            "port %d on %s is already in use; stop what uses it, or choose another with --port",
            (int)port, host);
    } else {
        log_line("cannot listen on %s port %d: %s; check --host and --port", host, (int)port,
                 strerror(errno));
    }
    freeaddrinfo(address);
    return listener->socket >= 0;
}
