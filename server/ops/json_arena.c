#include "ops/json_arena.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>

enum { OWN_BLOCK_SIZE = 64 * 1024, BLOCK_SIZE = 1024 * 1024 };

struct json_block {
    struct json_block *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

// jansson's allocator takes no context, so this cannot be passed to it.
static _Thread_local struct {
    struct json_block *block; // NULL while `own` is enough
    size_t used;
    bool exhausted;
    alignas(max_align_t) char own[OWN_BLOCK_SIZE];
} scratch;

void *json_arena_allocate(size_t size) {
    size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    if (size > (scratch.block ? scratch.block->size : sizeof scratch.own) - scratch.used) {
        size_t block_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        struct json_block *block = malloc(sizeof *block + block_size);
        if (!block) {
            scratch.exhausted = true;
            return NULL;
        }
        block->previous = scratch.block;
        block->size = block_size;
        scratch.block = block;
        scratch.used = 0;
    }
    scratch.used += size;
    return (scratch.block ? scratch.block->bytes : scratch.own) + scratch.used - size;
}

static void scratch_free(void *bytes) {
    (void)bytes;
}

void json_arena_setup(void) {
    json_set_alloc_funcs(json_arena_allocate, scratch_free);
    json_object_seed(0);
}

struct json_scope json_scope_begin(void) {
    return (struct json_scope){scratch.block, scratch.used};
}

void json_scope_rewind(struct json_scope scope) {
    while (scratch.block != scope.block) {
        struct json_block *previous = scratch.block->previous;
        free(scratch.block);
        scratch.block = previous;
    }
    scratch.used = scope.used;
}

bool json_scope_end(struct json_scope scope) {
    bool sound = !scratch.exhausted;
    json_scope_rewind(scope);
    scratch.exhausted &= scope.block || scope.used > 0;
    return sound;
}
