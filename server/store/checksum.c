#include "store/checksum.h"

#include <endian.h>
#include <string.h>

// A step of FNV-1a.
static uint64_t mix(uint64_t sum, uint64_t value) {
    return (sum ^ value) * UINT64_C(0x100000001b3);
}

// A product carries a change only upwards, so two changes in words' top bits could cancel out. The
// shift brings each down again.
static uint64_t mix_word(uint64_t sum, const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    sum = mix(sum, le64toh(word));
    return sum ^ sum >> 32;
}

static uint64_t mix_bytes(uint64_t sum, const struct bytes *bytes, bool singly) {
    const uint8_t *data = bytes->data;
    size_t at = 0;
    for (; !singly && bytes->length - at >= sizeof(uint64_t); at += sizeof(uint64_t)) {
        sum = mix_word(sum, data + at);
    }
    for (; at < bytes->length; at++) {
        sum = mix(sum, data[at]);
    }
    return mix(sum, bytes->length);
}

// It is cut to 31 bits, so that it is stored in four bytes.
int64_t record_checksum(const struct table *table, const void *record) {
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (int i = 0; i < table->count; i++) {
        const void *member = (const char *)record + table->columns[i].offset;
        sum = table->columns[i].is_bytes ? mix_bytes(sum, member, table->sums_single_bytes)
                                         : mix(sum, *(const uint64_t *)member);
    }
    return (int64_t)((sum ^ sum >> 31 ^ sum >> 62) & INT32_MAX);
}
