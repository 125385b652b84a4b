// A stretch in the log is its game, episode and position, then its start and began_at if the
// position is 0, then the length of its moves and the moves. Each number is in LEB128.
#include "store/internal.h"

enum { MAX_NUMBER_SIZE = 9, NUMBERS_PER_STRETCH = 6 };

static char *put_number(char *out, int64_t number) {
    uint64_t rest = (uint64_t)number & INT64_MAX;
    for (; rest >= 0x80; rest >>= 7) {
        *out++ = (char)(rest | 0x80);
    }
    *out++ = (char)rest;
    return out;
}

void stretch_pack(struct buffer *packed, const struct stretch_record *stretch) {
    char *first = buffer_room(packed, (size_t)MAX_NUMBER_SIZE * NUMBERS_PER_STRETCH);
    if (!first) {
        return;
    }
    char *out = put_number(first, stretch->game);
    out = put_number(out, stretch->episode);
    out = put_number(out, stretch->position);
    if (stretch->position == 0) {
        out = put_number(out, stretch->start);
        out = put_number(out, stretch->began_at);
    }
    out = put_number(out, (int64_t)stretch->moves.length);
    packed->length += (size_t)(out - first);
    buffer_append(packed, stretch->moves.data, stretch->moves.length);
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

bool stretch_unpack(struct bytes *packed, struct stretch_record *stretch) {
    int64_t length = 0;
    if (!take_number(packed, &stretch->game) || !take_number(packed, &stretch->episode) ||
        !take_number(packed, &stretch->position)) {
        return false;
    }
    if (stretch->position == 0 &&
        (!take_number(packed, &stretch->start) || !take_number(packed, &stretch->began_at))) {
        return false;
    }
    if (!take_number(packed, &length) || (uint64_t)length > packed->length) {
        return false;
    }
    stretch->moves = (struct bytes){packed->data, (size_t)length};
    skip(packed, (size_t)length);
    return true;
}
