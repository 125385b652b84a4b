// Reading the store's records. Nothing in one is trusted until it is checked.
#ifndef GAMES_STORED_H
#define GAMES_STORED_H

#include "base/buffer.h"
#include "games/blueprint.h"
#include "games/state.h"
#include "store/records.h"

// Far beyond any real count or date, and small enough that sums of them cannot overflow.
#define MAX_STORED (INT64_C(1) << 46)

// Finds what was restored by its key. Keys are added in rising order.
struct directory {
    struct buffer entries;
};

bool directory_add(struct directory *directory, int64_t key, void *item);
void *directory_find(const struct directory *directory, int64_t key);

static inline bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static inline bool is_stored_number(int64_t value) {
    return within(value, 0, MAX_STORED);
}

bool note_number(struct play *play, int64_t number);
bool read_fixed(void *value, size_t size, struct bytes bytes);
struct account *read_owner(struct play *play, struct bytes owner);
bool read_cell(tm_cell *cell, const tm_grid *grid, int64_t index);
bool read_setup(struct blueprint *blueprint, const struct setup_record *setup);

#endif
