// Ids and seeds. Each function that makes one is false if the system has no randomness.
#ifndef GAMES_IDS_H
#define GAMES_IDS_H

#include <nettle/aes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uuid.h>

enum { NO_SHARD = -1, ID_KEY_SIZE = AES128_KEY_SIZE, ID_NUMBER_SIZE = 5, IDS_AT_ONCE = 64 };
#define MAX_GAME_NUMBER ((INT64_C(1) << 8 * ID_NUMBER_SIZE) - 1)

// A game's ids carry its number, so the data file needs no index of them, and a new game touches
// only the file's last page. The number is masked by a cipher of the id's random bits: without the
// key, an id is as good as wholly random.
struct id_scheme {
    int shard;    // 0 to 255, or NO_SHARD
    bool has_key; // the first game brings one
    uint8_t key[ID_KEY_SIZE];
    struct aes128_ctx cipher;
};

void id_scheme_set_key(struct id_scheme *scheme, const uint8_t key[ID_KEY_SIZE]);

// At most 256 of them.
bool random_bytes(void *bytes, size_t size);
bool draw_seed(uint64_t *seed);
// Of version 4 or, on a shard, of version 8 with the shard as its last byte.
bool random_uuid(const struct id_scheme *scheme, uuid_t id);
// NO_SHARD unless it is of version 8.
int id_shard(const uuid_t id);
// As random_uuid, but carrying a number.
bool numbered_uuid(const struct id_scheme *scheme, int64_t number, uuid_t id);
// The numbers that up to IDS_AT_ONCE ids carry, if they are this scheme's; otherwise any numbers.
void id_numbers(const struct id_scheme *scheme, const unsigned char *ids, size_t count,
                int64_t *numbers);

// What is not a UUID becomes the nil one, which nothing has.
void id_parse(uuid_t id, const char *text, size_t length);

#endif
