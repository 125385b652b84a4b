#include "games/history.h"

#include "games/admission.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TIME_BYTES = 6, FIRST_CAPACITY = 24 };

#define MAX_LENGTH ((size_t)1 << 30)

static size_t footprint(uint32_t capacity) {
    return sizeof(struct history) + capacity + 2 * MALLOC_OVERHEAD;
}

struct history *history_new(struct account *account, int64_t episode, tm_cell start, int64_t now) {
    struct history *history = malloc(sizeof *history);
    if (history) {
        *history = (struct history){
            .episode = episode,
            .start = start,
            .began_at = now,
            .account = account,
            .references = 1,
        };
        account_adjust(account, 0, footprint(0));
    }
    return history;
}

struct history *history_retain(struct history *history) {
    history->references++;
    return history;
}

void history_release(struct history *history) {
    if (history && --history->references == 0) {
        account_adjust(history->account, footprint(history->capacity), 0);
        free(history->bytes);
        free(history);
    }
}

static size_t capacity_for(const struct history *history, size_t needed) {
    size_t grown = (size_t)history->capacity + history->capacity / 2 + FIRST_CAPACITY;
    return grown > needed ? grown : needed;
}

static bool grow(struct history *history, size_t needed) {
    size_t capacity = capacity_for(history, needed);
    uint8_t *bytes = needed <= MAX_LENGTH ? realloc(history->bytes, capacity) : NULL;
    if (!bytes) {
        return false;
    }
    account_adjust(history->account, history->capacity, capacity);
    history->bytes = bytes;
    history->capacity = (uint32_t)capacity;
    return true;
}

enum play_result history_reserve(struct history *history, size_t moves) {
    size_t needed = history->length + MAX_TIME_BYTES + moves;
    if (needed <= history->capacity) {
        return PLAY_OK;
    }
    size_t growth = capacity_for(history, needed) - history->capacity;
    enum play_result result = check_memory(history->account, BUDGET_PLAY, growth);
    return result == PLAY_OK && !grow(history, needed) ? PLAY_SERVER_FULL : result;
}

void history_note_time(struct history *history, int64_t now) {
    int64_t elapsed = now - history->began_at;
    int64_t pause = (elapsed < MAX_ELAPSED ? elapsed : MAX_ELAPSED) - history->elapsed;
    if (pause <= 0) {
        return;
    }
    history->elapsed += pause;
    int shift = 0;
    while (pause >> shift >= 0x80) {
        shift += 7;
    }
    for (; shift >= 0; shift -= 7) {
        history->bytes[history->length++] = (uint8_t)(pause >> shift | 0x80);
    }
}

bool history_restore(struct history *history, const uint8_t *bytes, size_t count) {
    size_t needed = history->length + count;
    if (needed > history->capacity && !grow(history, needed)) {
        return false;
    }
    if (count > 0) {
        memcpy(history->bytes + history->length, bytes, count);
    }
    history->length = (uint32_t)needed;
    return true;
}
