#include "play/keys.h"

#include "play/blueprint.h"

#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

// Not uuid_generate_random, which falls back on the time and the process id without saying so.
// A new game draws three times, so each system call fetches enough for several.
static bool draw(void *bytes, size_t size) {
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

bool draw_uuid(uuid_t id) {
    if (!draw(id, sizeof(uuid_t))) {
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
    if (!draw(seed, sizeof *seed)) {
        return false;
    }
    *seed &= MAX_SEED;
    return true;
}

bool draw_secret(struct secret *secret) {
    return draw(secret, sizeof *secret);
}

bool draw_key(char text[SECRET_TEXT_SIZE], struct key_hash *hash) {
    struct secret key;
    if (!draw_secret(&key)) {
        return false;
    }
    secret_format(text, &key);
    *hash = key_hash_of(text);
    return true;
}

// A key is 128 random bits, so it needs no salt and no slow hash.
struct key_hash key_hash_of(const char *text) {
    struct sha256_ctx context;
    struct key_hash hash;
    sha256_init(&context);
    sha256_update(&context, strlen(text), (const uint8_t *)text);
    sha256_digest(&context, sizeof hash.bytes, hash.bytes);
    return hash;
}

bool key_hash_equal(const struct key_hash *a, const struct key_hash *b) {
    return memeql_sec(a->bytes, b->bytes, sizeof a->bytes);
}

void secret_format(char text[SECRET_TEXT_SIZE], const struct secret *secret) {
    base16_encode_update(text, sizeof secret->bytes, secret->bytes);
    text[SECRET_TEXT_SIZE - 1] = '\0';
}

bool secret_parse(struct secret *secret, const char *text) {
    struct base16_decode_ctx context;
    size_t size = 0;
    base16_decode_init(&context);
    return strlen(text) == SECRET_TEXT_SIZE - 1 &&
           base16_decode_update(&context, &size, secret->bytes, SECRET_TEXT_SIZE - 1, text) &&
           size == sizeof secret->bytes;
}

// The low 53 bits of the first eight bytes, big-endian, of HMAC-SHA-256 of the number in decimal.
uint64_t secret_maze_seed(const struct secret *secret, int32_t maze) {
    char number[16];
    int length = snprintf(number, sizeof number, "%d", (int)maze);
    struct hmac_sha256_ctx context;
    uint8_t digest[sizeof(uint64_t)];
    hmac_sha256_set_key(&context, sizeof secret->bytes, secret->bytes);
    hmac_sha256_update(&context, (size_t)length, (const uint8_t *)number);
    hmac_sha256_digest(&context, sizeof digest, digest);
    uint64_t seed = 0;
    for (size_t i = 0; i < sizeof digest; i++) {
        seed = seed << 8 | digest[i];
    }
    return seed & MAX_SEED;
}
