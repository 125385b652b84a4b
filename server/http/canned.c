// Making a libmicrohttpd response takes ten allocations, which is more than a move costs. A
// response can be sent any number of times, but its length is fixed, so they are kept by length.
#include "http/internal.h"

#include <stdlib.h>

enum { MAX_CANS = 4096 };

struct canned_reply *canned_take(struct http_server *server, const struct buffer *body) {
    if (body->length == 0 || body->length >= MAX_CANNED_LENGTH) {
        return NULL;
    }
    struct canned_reply *can = server->cans[body->length];
    if (can) {
        server->cans[body->length] = can->next;
        server->can_count--;
    } else if ((can = malloc(sizeof *can + body->length))) {
        *can = (struct canned_reply){.length = body->length};
    } else {
        return NULL;
    }
    memcpy(can->bytes, body->data, body->length);
    return can;
}

void canned_return(struct http_server *server, struct canned_reply *can) {
    // Starting afresh makes room for the lengths that are in demand now.
    if (server->can_count == MAX_CANS) {
        canned_free_all(server);
    }
    can->next = server->cans[can->length];
    server->cans[can->length] = can;
    server->can_count++;
}

void canned_free_all(struct http_server *server) {
    for (size_t length = 0; length < MAX_CANNED_LENGTH; length++) {
        while (server->cans[length]) {
            struct canned_reply *can = server->cans[length];
            server->cans[length] = can->next;
            if (can->response) {
                MHD_destroy_response(can->response);
            }
            free(can);
        }
    }
    server->can_count = 0;
}
