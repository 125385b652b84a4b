// Many games stepped at once, into arrays that the caller owns. A step allocates nothing.
#ifndef TREASURE_MAZE_BATCH_H
#define TREASURE_MAZE_BATCH_H

#include <treasure_maze/view.h>

// The bits of `flags`, which are those of the HTTP API's packed batches.
enum {
    TM_FLAG_TERMINATED = 1,
    TM_FLAG_TRUNCATED = 2,
    TM_FLAG_WAS_RESET = 4,
    TM_FLAG_HAS_KEY = 8,
    TM_FLAG_FAILED = 128, // the game did not change
};

// Each array has an item for each game.
typedef struct {
    float *reward;
    uint16_t *row;
    uint16_t *col;
    uint16_t *target_row;
    uint16_t *target_col;
    uint8_t *flags;
    uint8_t *valid_actions; // this and the next two may be NULL
    uint8_t *ending;
    uint8_t *views; // all of one size, end to end
    tm_view_kind view;
} tm_batch_arrays;

// Writes how any game stands as item `index`.
void tm_batch_report(const TreasureMaze *game, bool was_reset, const tm_batch_arrays *arrays,
                     size_t index);

typedef struct {
    TreasureMaze *games; // read them freely
    size_t count;
    bool auto_reset;   // a game that has ended spends its next step on a reset; set it at any time
    bool random_start; // resets begin on a random free cell; set it at any time
    tm_spec spec;
    tm_maze spare; // where the next maze is generated
    void *scratch;
    uint8_t *boards;
} tm_batch;

// Makes `count` games, with seeds from the spec's upwards. On success the caller frees the batch.
bool tm_batch_init(tm_batch *batch, const tm_spec *spec, size_t count, tm_fault *fault);
// Leaves the batch zeroed, and accepts a zeroed one.
void tm_batch_free(tm_batch *batch);

// Plays one action, from 0 to 3, in each game. A game fails if it has ended and cannot be reset.
void tm_batch_step(tm_batch *batch, const uint8_t *actions, const tm_batch_arrays *arrays);
// Writes how every game stands.
void tm_batch_look(const tm_batch *batch, const tm_batch_arrays *arrays);

// Begins one game's next episode. Unless they are NULL, `maze_seed` chooses the maze of a generated
// game and `start` a free cell. After a failure the game is as it was.
bool tm_batch_reset(tm_batch *batch, size_t index, const uint64_t *maze_seed, const tm_cell *start,
                    tm_fault *fault);
// Replaces one game with a new one that has this seed.
bool tm_batch_reseed(tm_batch *batch, size_t index, uint64_t seed, tm_fault *fault);

// Where all the games have got to, as bytes that only the same release can read.
size_t tm_batch_saved_size(const tm_batch *batch);
void tm_batch_save(const tm_batch *batch, uint8_t *bytes);
// Takes a batch of the same spec and count there. After a failure, only some of its games may be.
bool tm_batch_restore(tm_batch *batch, const uint8_t *bytes, size_t length, tm_fault *fault);

#endif
