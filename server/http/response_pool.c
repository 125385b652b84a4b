#include "http/response_pool.h"

#include <microhttpd.h>
#include <stdlib.h>

enum { MAX_IDLE = 4096 };

struct pooled_response *response_pool_take(struct response_pool *pool, const struct buffer *body) {
    if (body->length == 0 || body->length >= MAX_POOLED_LENGTH) {
        return NULL;
    }
    struct pooled_response *pooled = pool->idle[body->length];
    if (pooled) {
        pool->idle[body->length] = pooled->next;
        pool->idle_count--;
    } else if ((pooled = malloc(sizeof *pooled + body->length))) {
        *pooled = (struct pooled_response){.length = body->length};
    } else {
        return NULL;
    }
    memcpy(pooled->bytes, body->data, body->length);
    return pooled;
}

void response_pool_return(struct response_pool *pool, struct pooled_response *pooled) {
    // Starting afresh makes room for the lengths that are in demand now.
    if (pool->idle_count == MAX_IDLE) {
        response_pool_empty(pool);
    }
    pooled->next = pool->idle[pooled->length];
    pool->idle[pooled->length] = pooled;
    pool->idle_count++;
}

void response_pool_empty(struct response_pool *pool) {
    for (size_t length = 0; length < MAX_POOLED_LENGTH; length++) {
        while (pool->idle[length]) {
            struct pooled_response *pooled = pool->idle[length];
            pool->idle[length] = pooled->next;
            if (pooled->response) {
                MHD_destroy_response(pooled->response);
            }
            free(pooled);
        }
    }
    pool->idle_count = 0;
}
