// A packed chunk is its game, episode and position; if that is 0, its start with two flags, its
// began_at and any maze; then the length of its moves, and the moves. Each number is a varint.
#include "store/history_chunk.h"

#include <treasure_maze/varint.h>

enum { NUMBERS_PER_CHUNK = 7 };
enum { IN_SECOND_BANK = 1 << CHUNK_START_BITS, HAS_MAZE = 2 << CHUNK_START_BITS };

static char *put_number(char *out, int64_t number) {
    return out + tm_varint_encode((uint64_t)number & INT64_MAX, (uint8_t *)out);
}

void history_chunk_pack(struct buffer *packed, const struct history_chunk *chunk) {
    char *first = buffer_room(packed, (size_t)TM_VARINT_MOST_BYTES * NUMBERS_PER_CHUNK);
    if (!first) {
        return;
    }
    char *out = put_number(first, chunk->game);
    out = put_number(out, chunk->episode);
    out = put_number(out, chunk->position);
    if (chunk->position == 0) {
        out = put_number(out, chunk->start | (chunk->bank ? IN_SECOND_BANK : 0) |
                                  (chunk->maze ? HAS_MAZE : 0));
        out = put_number(out, chunk->began_at);
        out = chunk->maze ? put_number(out, chunk->maze) : out;
    }
    out = put_number(out, (int64_t)chunk->moves.length);
    packed->length += (size_t)(out - first);
    buffer_append(packed, chunk->moves.data, chunk->moves.length);
}

static void skip(struct bytes *packed, size_t count) {
    packed->data = (const uint8_t *)packed->data + count;
    packed->length -= count;
}

static bool take_number(struct bytes *packed, int64_t *number) {
    uint64_t value = 0;
    size_t length = tm_varint_decode(packed->data, packed->length, &value);
    skip(packed, length);
    *number = (int64_t)(value & INT64_MAX);
    return length > 0 && value <= INT64_MAX;
}

static bool take_beginning(struct bytes *packed, struct history_chunk *chunk) {
    int64_t start = 0;
    bool sound = take_number(packed, &start) && start / 2 < HAS_MAZE &&
                 take_number(packed, &chunk->began_at);
    chunk->start = start % IN_SECOND_BANK;
    chunk->bank = (start & IN_SECOND_BANK) != 0;
    return sound && (!(start & HAS_MAZE) || take_number(packed, &chunk->maze));
}

bool history_chunk_unpack(struct bytes *packed, struct history_chunk *chunk) {
    int64_t length = 0;
    if (!take_number(packed, &chunk->game) || !take_number(packed, &chunk->episode) ||
        !take_number(packed, &chunk->position)) {
        return false;
    }
    if (chunk->position == 0 && !take_beginning(packed, chunk)) {
        return false;
    }
    if (!take_number(packed, &length) || (uint64_t)length > packed->length) {
        return false;
    }
    chunk->moves = (struct bytes){packed->data, (size_t)length};
    skip(packed, (size_t)length);
    return true;
}
