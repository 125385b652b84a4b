#include "http/endpoint.h"

#include "base/log.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { HEALTH_TIMEOUT_SECONDS = 3 };

struct addrinfo *endpoint_resolve(const char *host, int64_t port) {
    char service[8];
    (void)snprintf(service, sizeof service, "%u", (uint16_t)port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *address = NULL;
    int failure = getaddrinfo(host, service, &hints, &address);
    if (failure) {
        log_line("cannot use --host %s: %s", host, gai_strerror(failure));
        return NULL;
    }
    return address;
}

// NULL if all is well. Linux takes a connection to 0.0.0.0 or :: for one to loopback.
static const char *health_fault(int client, const struct addrinfo *address) {
    static const char request[] = "GET /health HTTP/1.0\r\n\r\n";
    const struct timeval timeout = {.tv_sec = HEALTH_TIMEOUT_SECONDS};
    char status[sizeof "HTTP/1.1 200"] = "";
    if (setsockopt(client, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout) != 0 ||
        setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) != 0 ||
        connect(client, address->ai_addr, address->ai_addrlen) != 0 ||
        send(client, request, strlen(request), MSG_NOSIGNAL) < 0 ||
        recv(client, status, sizeof status - 1, MSG_WAITALL) < 0) {
        return errno == EAGAIN || errno == EINPROGRESS ? "no answer in time" : strerror(errno);
    }
    return strcmp(status + strlen("HTTP/1.1"), " 200") == 0 ? NULL : "/health did not answer 200";
}

bool endpoint_is_healthy(const char *host, int64_t port) {
    struct addrinfo *address = endpoint_resolve(host, port);
    if (!address) {
        return false;
    }
    int client = socket(address->ai_family, SOCK_STREAM, 0);
    const char *fault = client < 0 ? strerror(errno) : health_fault(client, address);
    if (fault) {
        log_line("no healthy server on %s port %d: %s", host, (int)port, fault);
    }
    if (client >= 0) {
        close(client);
    }
    freeaddrinfo(address);
    return !fault;
}
