// Ids and seeds. Each function that makes one is false if the system has no randomness.
#ifndef GAMES_IDS_H
#define GAMES_IDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uuid.h>

// At most 256 of them.
bool random_bytes(void *bytes, size_t size);
bool random_uuid(uuid_t id);
bool draw_seed(uint64_t *seed);

// What is not a UUID becomes the nil one, which nothing has.
void id_parse(uuid_t id, const char *text, size_t length);

#endif
