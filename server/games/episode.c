#include "games/episode.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 24 };

#define MAX_LENGTH ((size_t)1 << 30)

struct world *world_new(tm_maze *maze, uint64_t seed) {
    struct world *world = malloc(sizeof *world);
    if (world) {
        *world = (struct world){*maze, seed, 1};
        maze->grid.cells = NULL;
    }
    return world;
}

struct world *world_retain(struct world *world) {
    world->references++;
    return world;
}

void world_release(struct world *world) {
    if (world && --world->references == 0) {
        tm_grid_free(&world->maze.grid);
        free(world);
    }
}

size_t world_footprint(const struct world *world) {
    return sizeof *world + tm_grid_size(&world->maze.grid) + 2 * MALLOC_OVERHEAD;
}

struct episode *episode_new(struct world *world, int64_t number, tm_cell start, int64_t now) {
    struct episode *episode = malloc(sizeof *episode);
    if (episode) {
        *episode = (struct episode){
            .began_at = now,
            .number = number,
            .world = world_retain(world),
            .start = start,
            .references = 1,
        };
    }
    return episode;
}

struct episode *episode_retain(struct episode *episode) {
    episode->references++;
    return episode;
}

static size_t footprint_alone(const struct episode *episode) {
    return episode_footprint(episode) + world_footprint(episode->world);
}

void episode_release(struct episode *episode) {
    if (episode && --episode->references == 0) {
        if (episode->charged) {
            account_adjust(episode->charged, footprint_alone(episode), 0);
        }
        world_release(episode->world);
        free(episode->bytes);
        free(episode);
    }
}

void episode_leave(struct episode *episode, struct account *account) {
    if (episode && episode->references > 1) {
        episode->charged = account;
        account_adjust(account, 0, footprint_alone(episode));
    }
    episode_release(episode);
}

size_t history_growth(const struct episode *episode, size_t bytes) {
    size_t needed = episode->length + bytes;
    if (needed <= episode->capacity) {
        return 0;
    }
    size_t usual = episode->capacity / 2 + FIRST_CAPACITY;
    return usual > needed - episode->capacity ? usual : needed - episode->capacity;
}

bool history_reserve(struct episode *episode, size_t bytes) {
    size_t capacity = episode->capacity + history_growth(episode, bytes);
    if (capacity == episode->capacity) {
        return true;
    }
    uint8_t *grown =
        episode->length + bytes <= MAX_LENGTH ? realloc(episode->bytes, capacity) : NULL;
    if (grown) {
        episode->bytes = grown;
        episode->capacity = (uint32_t)capacity;
    }
    return grown != NULL;
}

void history_note_time(struct episode *episode, int64_t now) {
    int64_t elapsed = now - episode->began_at;
    int64_t pause = (elapsed < MAX_ELAPSED ? elapsed : MAX_ELAPSED) - episode->elapsed;
    if (pause <= 0) {
        return;
    }
    episode->elapsed += pause;
    int shift = 0;
    while (pause >> shift >= 0x80) {
        shift += 7;
    }
    for (; shift >= 0; shift -= 7) {
        episode->bytes[episode->length++] = (uint8_t)(pause >> shift | 0x80);
    }
}
