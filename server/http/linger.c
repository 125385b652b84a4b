#include "http/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINGER_MS = 5000, DISCARD_BYTES = 1 << 20 };

void linger_begin(struct lingerers *lingerers, int socket, int64_t now) {
    if (lingerers->count == MAX_LINGERING) {
        return;
    }
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        shutdown(copy, SHUT_WR);
        lingerers->sockets[lingerers->count++] =
            (struct lingerer){.socket = copy, .deadline = now + LINGER_MS};
    }
}

static bool is_still_sending(int socket) {
    // With MSG_TRUNC, TCP discards the bytes and leaves the buffer untouched.
    static char unused[DISCARD_BYTES];
    ssize_t count = recv(socket, unused, sizeof unused, MSG_DONTWAIT | MSG_TRUNC);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

void linger_run(struct lingerers *lingerers, int64_t now) {
    for (size_t i = lingerers->count; i-- > 0;) {
        struct lingerer *lingerer = &lingerers->sockets[i];
        if (now >= lingerer->deadline || !is_still_sending(lingerer->socket)) {
            close(lingerer->socket);
            *lingerer = lingerers->sockets[--lingerers->count];
        }
    }
}

void linger_stop(struct lingerers *lingerers) {
    while (lingerers->count > 0) {
        close(lingerers->sockets[--lingerers->count].socket);
    }
}
