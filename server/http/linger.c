// Closing a socket with unread data resets it, and a client that is still sending its body then
// sees a broken pipe instead of the refusal. So such a socket is emptied for a while first.
#include "http/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LINGER_MS = 5000, DISCARD_BYTES = 1 << 20 };

void linger_begin(struct http_server *server, int socket) {
    if (server->lingerer_count == MAX_LINGERING) {
        return;
    }
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        shutdown(copy, SHUT_WR);
        server->lingerers[server->lingerer_count++] =
            (struct lingerer){.socket = copy, .deadline = server->now + LINGER_MS};
    }
}

static bool is_still_sending(int socket) {
    // With MSG_TRUNC, TCP discards the bytes and leaves the buffer untouched.
    static char unused[DISCARD_BYTES];
    ssize_t count = recv(socket, unused, sizeof unused, MSG_DONTWAIT | MSG_TRUNC);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

void linger_run(struct http_server *server) {
    for (size_t i = server->lingerer_count; i-- > 0;) {
        struct lingerer *lingerer = &server->lingerers[i];
        if (server->now >= lingerer->deadline || !is_still_sending(lingerer->socket)) {
            close(lingerer->socket);
            *lingerer = server->lingerers[--server->lingerer_count];
        }
    }
}

void linger_stop(struct http_server *server) {
    while (server->lingerer_count > 0) {
        close(server->lingerers[--server->lingerer_count].socket);
    }
}
