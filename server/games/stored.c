#include "games/stored.h"

#include <stdlib.h>

struct entry {
    int64_t key;
    void *item;
};

bool directory_add(struct directory *directory, int64_t key, void *item) {
    buffer_append(&directory->entries, &(struct entry){key, item}, sizeof(struct entry));
    return item && !directory->entries.failed;
}

static int compare_key(const void *key, const void *entry) {
    int64_t difference = *(const int64_t *)key - ((const struct entry *)entry)->key;
    return (difference > 0) - (difference < 0);
}

void *directory_find(const struct directory *directory, int64_t key) {
    size_t count = directory->entries.length / sizeof(struct entry);
    const struct entry *entry =
        count ? bsearch(&key, directory->entries.data, count, sizeof *entry, compare_key) : NULL;
    return entry ? entry->item : NULL;
}

// A number is never used twice, even if only the log still remembers the game that had it.
bool note_number(struct play *play, int64_t number) {
    if (number > play->last_number) {
        play->last_number = number;
    }
    return within(number, 1, MAX_STORED);
}

bool read_fixed(void *value, size_t size, struct bytes bytes) {
    if (bytes.length != size) {
        return false;
    }
    memcpy(value, bytes.data, size);
    return true;
}

struct account *read_owner(struct play *play, struct bytes owner) {
    struct address client;
    return read_fixed(&client, sizeof client, owner) ? budget_account(play->budget, &client) : NULL;
}

bool read_cell(tm_cell *cell, const tm_grid *grid, int64_t index) {
    if (!within(index, 0, (int64_t)tm_grid_size(grid) - 1)) {
        return false;
    }
    *cell = (tm_cell){(int32_t)(index / grid->cols), (int32_t)(index % grid->cols)};
    return true;
}

static bool read_cells(tm_grid *grid, struct bytes bits) {
    size_t count = tm_grid_size(grid);
    if (bits.length != (count + 7) / 8 || !tm_grid_init(grid, grid->rows, grid->cols)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        grid->cells[i] = ((const uint8_t *)bits.data)[i / 8] >> (i % 8) & 1;
    }
    return true;
}

static bool read_rules(tm_rules *rules, const tm_grid *grid, const struct setup_record *setup) {
    *rules = (tm_rules){
        .rewards = {setup->treasure_reward, setup->wall_reward, setup->revisit_reward,
                    setup->step_reward},
        .max_turns = (int32_t)setup->max_turns,
        .sight = (int32_t)setup->sight,
        .difficulty = (tm_difficulty)setup->difficulty,
    };
    return within(setup->treasure_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->wall_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->revisit_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->step_reward, -MAX_REWARD, MAX_REWARD) &&
           within(setup->max_turns, 1, tm_turn_limit(grid)) &&
           within(setup->sight, TM_NO_FOG, TM_MAX_SIDE) &&
           within(setup->difficulty, TM_EASY, TM_HARD);
}

// The caller frees the blueprint, even on failure.
bool read_setup(struct blueprint *blueprint, const struct setup_record *setup) {
    if (!within(setup->height, TM_MIN_SIDE, TM_MAX_SIDE) ||
        !within(setup->width, TM_MIN_SIDE, TM_MAX_SIDE)) {
        return false;
    }
    tm_maze *maze = &blueprint->maze;
    maze->grid = (tm_grid){(int32_t)setup->height, (int32_t)setup->width, NULL};
    return read_cell(&maze->start, &maze->grid, setup->start) &&
           read_cell(&maze->target, &maze->grid, setup->target) &&
           read_rules(&blueprint->rules, &maze->grid, setup) &&
           (setup->cells.length == 0 || read_cells(&maze->grid, setup->cells)) &&
           tm_maze_check_ends(maze) == TM_ENDS_FINE;
}
