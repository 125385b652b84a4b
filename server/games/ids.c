#include "games/ids.h"

#include <endian.h>
#include <string.h>
#include <sys/random.h>
#include <treasure_maze/rules.h>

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

void id_scheme_set_key(struct id_scheme *scheme, const uint8_t key[ID_KEY_SIZE]) {
    scheme->has_key = true;
    memcpy(scheme->key, key, ID_KEY_SIZE);
    aes128_set_encrypt_key(&scheme->cipher, key);
}

bool random_uuid(const struct id_scheme *scheme, uuid_t id) {
    if (!random_bytes(id, sizeof(uuid_t))) {
        return false;
    }
    id[6] = (id[6] & 0x0f) | (scheme->shard == NO_SHARD ? 0x40 : 0x80); // the version
    id[8] = (id[8] & 0x3f) | 0x80;                                      // the RFC's variant
    if (scheme->shard != NO_SHARD) {
        id[sizeof(uuid_t) - 1] = (uint8_t)scheme->shard;
    }
    return true;
}

int id_shard(const uuid_t id) {
    return id[6] >> 4 == 8 ? id[sizeof(uuid_t) - 1] : NO_SHARD;
}

// An id's first bytes, with the first as the lowest.
static uint64_t head_of(const unsigned char *id) {
    uint64_t head = 0;
    memcpy(&head, id, sizeof head);
    return le64toh(head);
}

static void set_head(unsigned char *id, uint64_t head) {
    head = htole64(head);
    memcpy(id, &head, sizeof head);
}

bool numbered_uuid(const struct id_scheme *scheme, int64_t number, uuid_t id) {
    if (number > MAX_GAME_NUMBER || !random_uuid(scheme, id)) {
        return false;
    }
    int64_t by_chance = 0;
    id_numbers(scheme, id, 1, &by_chance);
    set_head(id, head_of(id) ^ (uint64_t)(by_chance ^ number));
    return true;
}

void id_numbers(const struct id_scheme *scheme, const unsigned char *ids, size_t count,
                int64_t *numbers) {
    uuid_t masks[IDS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        memcpy(masks[i], ids + i * sizeof(uuid_t), sizeof(uuid_t));
        set_head(masks[i], head_of(masks[i]) & ~(uint64_t)MAX_GAME_NUMBER);
    }
    aes128_encrypt(&scheme->cipher, count * sizeof(uuid_t), (uint8_t *)masks, (uint8_t *)masks);
    for (size_t i = 0; i < count; i++) {
        uint64_t unmasked = head_of(ids + i * sizeof(uuid_t)) ^ head_of(masks[i]);
        numbers[i] = (int64_t)(unmasked & MAX_GAME_NUMBER);
    }
}

// Not uuid_parse, which would take a quarter of a batch's time.
void id_parse(uuid_t id, const char *text, size_t length) {
    // Each has a fifth bit, so that 0 is any other character.
    // clang-format off
    static const uint8_t digits[256] = {
        ['0'] = 0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17, 0x18, 0x19,
        ['A'] = 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f,
        ['a'] = 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f,
    };
    // clang-format on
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
    *seed &= TM_MAX_SEED;
    return true;
}
