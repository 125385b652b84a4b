#include "contests/keys.h"

#include <treasure_maze/rules.h>

#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <nettle/sha2.h>
#include <nettle/version.h>
#include <stdio.h>
#include <string.h>

// Nettle 4 always writes a whole digest, and no longer asks for its size.
#if NETTLE_VERSION_MAJOR >= 4
#define WHOLE_DIGEST(bytes) (bytes)
#else
#define WHOLE_DIGEST(bytes) SHA256_DIGEST_SIZE, (bytes)
#endif

bool draw_secret(struct secret *secret) {
    return random_bytes(secret, sizeof *secret);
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
    sha256_digest(&context, WHOLE_DIGEST(hash.bytes));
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
    size_t size = sizeof secret->bytes;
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
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&context, sizeof secret->bytes, secret->bytes);
    hmac_sha256_update(&context, (size_t)length, (const uint8_t *)number);
    hmac_sha256_digest(&context, WHOLE_DIGEST(digest));
    uint64_t seed = 0;
    for (size_t i = 0; i < sizeof seed; i++) {
        seed = seed << 8 | digest[i];
    }
    return seed & TM_MAX_SEED;
}
