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

bool draw_key(struct key_text *key, struct key_hash *hash) {
    struct secret secret;
    if (!draw_secret(&secret)) {
        return false;
    }
    secret_format(key->text, &secret);
    *hash = key_hash_of(key->text);
    return true;
}

// HMAC-SHA-256 of the number in decimal.
static struct key_hash hash_number(const void *key, size_t key_size, int64_t number) {
    char text[24];
    int length = snprintf(text, sizeof text, "%lld", (long long)number);
    struct hmac_sha256_ctx context;
    struct key_hash digest;
    hmac_sha256_set_key(&context, key_size, key);
    hmac_sha256_update(&context, (size_t)length, (const uint8_t *)text);
    hmac_sha256_digest(&context, WHOLE_DIGEST(digest.bytes));
    return digest;
}

static struct key_hash derive_token(const char *host_key, int64_t nonce, struct key_text *token) {
    struct key_hash digest = hash_number(host_key, strlen(host_key), nonce);
    struct secret secret;
    memcpy(secret.bytes, digest.bytes, sizeof secret.bytes);
    secret_format(token->text, &secret);
    return key_hash_of(token->text);
}

bool issue_token(const char *host_key, int64_t *nonce, struct key_hash *hash) {
    if (!random_bytes(nonce, sizeof *nonce)) {
        return false;
    }
    *hash = derive_token(host_key, *nonce, &(struct key_text){""});
    return true;
}

bool recall_token(const char *host_key, int64_t nonce, const struct key_hash *hash,
                  struct key_text *token) {
    struct key_hash derived = derive_token(host_key, nonce, token);
    return key_hash_equal(&derived, hash);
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

// Big-endian.
static uint64_t first_eight_bytes(struct key_hash digest) {
    uint64_t value = 0;
    for (size_t i = 0; i < sizeof value; i++) {
        value = value << 8 | digest.bytes[i];
    }
    return value;
}

uint64_t secret_maze_seed(const struct secret *secret, int32_t maze) {
    return first_eight_bytes(hash_number(secret->bytes, sizeof secret->bytes, maze)) & TM_MAX_SEED;
}

uint64_t key_shuffle(const struct key_hash *key, int32_t number) {
    return first_eight_bytes(hash_number(key->bytes, sizeof key->bytes, number));
}
