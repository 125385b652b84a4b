// One step in each of many games, by the same path as single calls and in one commit. This is what
// the batch in JSON and the packed batch share.
#ifndef OPS_BATCH_H
#define OPS_BATCH_H

#include "games/reset.h"
#include "ops/call.h"

enum { MAX_BATCH = 4096, MAX_OBSERVED_CELLS = 16000000 };

// A group: autoReset, start and view.
extern const struct field batch_fields;

enum batch_mode { BATCH_ACT, BATCH_LOOK, BATCH_RESET };

struct batch {
    // These five are the caller's to fill in.
    size_t count;
    const unsigned char *ids; // end to end
    enum batch_mode mode;
    const uint8_t *actions; // with BATCH_ACT
    const int64_t *turns;   // or NULL

    bool auto_reset;
    struct reset reset;
    struct game *games[MAX_BATCH]; // NULL for an id that names none
};

static inline const unsigned char *batch_id(const struct batch *batch, size_t index) {
    return batch->ids + index * sizeof(uuid_t);
}

bool refuse_long_batch(struct problem *problem);
// Checks the ids, finds the games, and makes the mazes that their resets will need. False after
// refusing or postponing.
bool batch_open(struct call *call, struct batch *batch);
// Steps one game that was found. A reset takes the place of the action in a game that has ended.
enum play_result batch_step(struct call *call, const struct batch *batch, size_t index,
                            bool *was_reset);

#endif
