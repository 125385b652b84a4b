// A packed chunk is its game, episode and position; if that is 0, its start with two flags, its
// began_at and any maze; then the length of its moves, and the moves. Each number is in LEB128.
#include "store/history_chunk.h"

enum { MAX_NUMBER_SIZE = 9, NUMBERS_PER_CHUNK = 7 };
enum { IN_SECOND_BANK = 1 << CHUNK_START_BITS, HAS_MAZE = 2 << CHUNK_START_BITS };

static char *put_number(char *out, int64_t number) {
    uint64_t rest = (uint64_t)number & INT64_MAX;
    for (; rest >= 0x80; rest >>= 7) {
        *out++ = (char)(rest | 0x80);
    }
    *out++ = (char)rest;
    return out;
}

void history_chunk_pack(struct buffer *packed, const struct history_chunk *chunk) {
    char *first = buffer_room(packed, (size_t)MAX_NUMBER_SIZE * NUMBERS_PER_CHUNK);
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
    const uint8_t *bytes = packed->data;
    *number = 0;
    for (size_t i = 0; i < MAX_NUMBER_SIZE && i < packed->length; i++) {
        *number |= (int64_t)(bytes[i] & 0x7f) << (7 * i);
        if (bytes[i] < 0x80) {
            skip(packed, i + 1);
            return true;
        }
    }
    return false;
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
