#include "games/ids.h"

#include "games/blueprint.h"

#include <string.h>
#include <sys/random.h>

// Not uuid_generate_random, which falls back on the time and the process id without saying so.
// A new game draws three times, so each system call fetches enough for several.
bool random_bytes(void *bytes, size_t size) {
    static _Thread_local uint8_t stock[256];
    static _Thread_local size_t left;
    if (left < size) {
        left = getrandom(stock, sizeof stock, 0) == sizeof stock ? sizeof stock : 0;
    }
    if (left < size) {
        return false;
    }
    left -= size;
    memcpy(bytes, stock + left, size);
    explicit_bzero(stock + left, size);
    return true;
}

bool random_uuid(uuid_t id) {
    if (!random_bytes(id, sizeof(uuid_t))) {
        return false;
    }
    id[6] = (id[6] & 0x0f) | 0x40; // version 4
    id[8] = (id[8] & 0x3f) | 0x80; // the RFC's variant
    return true;
}

// Not uuid_parse, which would take a quarter of a batch's time.
void id_parse(uuid_t id, const char *text, size_t length) {
    // Each has a fifth bit, so that 0 is any other character.
    static const uint8_t digits[256] = {
        ['0'] = 0x10, 0x11, 0x12, 0x13, 0x14, 0x15,         0x16, 0x17, 0x18, 0x19, ['A'] = 0x1a,
        0x1b,         0x1c, 0x1d, 0x1e, 0x1f, ['a'] = 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f,
    };
    static const uint8_t places[] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
    bool sound = length == UUID_STR_LEN - 1 && text[8] == '-' && text[13] == '-' &&
                 text[18] == '-' && text[23] == '-';
    for (size_t i = 0; sound && i < sizeof(uuid_t); i++) {
        unsigned high = digits[(uint8_t)text[places[i]]];
        unsigned low = digits[(uint8_t)text[places[i] + 1]];
        sound = high && low;
        id[i] = (uint8_t)(high << 4 | (low & 0xf));
    }
    if (!sound) {
        uuid_clear(id);
    }
}

bool draw_seed(uint64_t *seed) {
    if (!random_bytes(seed, sizeof *seed)) {
        return false;
    }
    *seed &= MAX_SEED;
    return true;
}
