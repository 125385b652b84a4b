// The server's own address, as the listener and the health check both need it.
#ifndef HTTP_ENDPOINT_H
#define HTTP_ENDPOINT_H

#include <netdb.h>
#include <stdbool.h>
#include <stdint.h>

// The caller frees it with freeaddrinfo. Logs the cause and returns NULL on failure.
struct addrinfo *endpoint_resolve(const char *host, int64_t port);

// Whether a server there answers /health with 200. Logs the cause if not.
bool endpoint_is_healthy(const char *host, int64_t port);

#endif
