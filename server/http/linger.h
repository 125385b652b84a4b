// Closing a socket with unread data resets it, and a client that is still sending its body then
// sees a broken pipe instead of the refusal. So such a socket is emptied for a while first.
#ifndef HTTP_LINGER_H
#define HTTP_LINGER_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_LINGERING = 64 };

struct lingerer {
    int socket;
    int64_t deadline;
};

struct lingerers {
    struct lingerer sockets[MAX_LINGERING];
    size_t count;
};

// The caller goes on to close `socket` as usual.
void linger_begin(struct lingerers *lingerers, int socket, int64_t now);
void linger_run(struct lingerers *lingerers, int64_t now);
void linger_stop(struct lingerers *lingerers);

#endif
