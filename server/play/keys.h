// Ids, keys and secrets. Each function that draws one is false if the system has no randomness.
#ifndef PLAY_KEYS_H
#define PLAY_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uuid.h>

enum {
    SECRET_SIZE = 16,
    SECRET_TEXT_SIZE = 2 * SECRET_SIZE + 1,
    KEY_HASH_SIZE = 32,
};

struct secret {
    uint8_t bytes[SECRET_SIZE];
};

// What is kept of a host key or a token.
struct key_hash {
    uint8_t bytes[KEY_HASH_SIZE];
};

bool draw_uuid(uuid_t id);
bool draw_seed(uint64_t *seed);
bool draw_secret(struct secret *secret);
bool draw_key(char text[SECRET_TEXT_SIZE], struct key_hash *hash);

// What is not a UUID becomes the nil one, which nothing has.
void id_parse(uuid_t id, const char *text, size_t length);

struct key_hash key_hash_of(const char *text);
// In constant time.
bool key_hash_equal(const struct key_hash *a, const struct key_hash *b);

void secret_format(char text[SECRET_TEXT_SIZE], const struct secret *secret);
bool secret_parse(struct secret *secret, const char *text);
// One maze's seed tells nothing of the secret or of another maze's.
uint64_t secret_maze_seed(const struct secret *secret, int32_t maze);

#endif
