// Keys and secrets. Each function that draws one is false if the system has no randomness.
#ifndef CONTESTS_KEYS_H
#define CONTESTS_KEYS_H

#include "games/ids.h"

enum {
    SECRET_SIZE = 16,
    SECRET_TEXT_SIZE = 2 * SECRET_SIZE + 1,
    KEY_HASH_SIZE = 32,
};

struct secret {
    uint8_t bytes[SECRET_SIZE];
};

struct key_text {
    char text[SECRET_TEXT_SIZE];
};

// What is kept of a host key or a token.
struct key_hash {
    uint8_t bytes[KEY_HASH_SIZE];
};

bool draw_secret(struct secret *secret);
bool draw_key(struct key_text *key, struct key_hash *hash);

// A token is a keyed hash of a random nonce, so that the holder of the host key can have it again
// though neither is stored.
bool issue_token(const char *host_key, int64_t *nonce, struct key_hash *hash);
// False unless the key and the nonce give the token that has this hash.
bool recall_token(const char *host_key, int64_t nonce, const struct key_hash *hash,
                  struct key_text *token);

struct key_hash key_hash_of(const char *text);
// In constant time.
bool key_hash_equal(const struct key_hash *a, const struct key_hash *b);

void secret_format(char text[SECRET_TEXT_SIZE], const struct secret *secret);
bool secret_parse(struct secret *secret, const char *text);
// One maze's seed tells nothing of the secret or of another maze's.
uint64_t secret_maze_seed(const struct secret *secret, int32_t maze);
// Where `number` goes in an order that only the holder of the key could work out.
uint64_t key_shuffle(const struct key_hash *key, int32_t number);

#endif
