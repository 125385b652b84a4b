#include "games/compact_log.h"

#include "games/save.h"

enum {
    // A fold can write every game, so the log may grow in proportion before the next.
    LOG_BYTES_ALLOWED = 2 << 20,
    LOG_BYTES_PER_GAME = 64,
    QUIET_MS = 1000,
    RETRY_MS = 1000,
    SLICE_LOOKS = 4096,
    SLICE_GAMES = 128,
    SLICE_BYTES = 4 << 20,
};

struct slice {
    struct {
        struct game *game;
        uint32_t length;
    } folded[SLICE_GAMES];
    size_t count;
    size_t bytes;
};

bool compact_log_is_due(const struct play *play) {
    if (!play->store || play->steady_now < play->compaction.paused_until) {
        return false;
    }
    size_t allowed = LOG_BYTES_ALLOWED + (size_t)LOG_BYTES_PER_GAME * HASH_CNT(by_id, play->games);
    if (play->steady_now - play->changed_at >= QUIET_MS) {
        allowed /= 32;
    }
    return play->compaction.phase != COMPACTION_IDLE ||
           store_stats(play->store).log_bytes > allowed;
}

// Writes from the last part that was not whole. False if the slice filled up first.
static bool fold_game(struct play *play, struct game *game, struct slice *slice) {
    uint32_t length = game->history->length;
    uint32_t from = game->folded_length - game->folded_length % STRETCH_PART;
    do {
        uint32_t to = length - from > STRETCH_PART ? from + STRETCH_PART : length;
        struct stretch_record stretch = stretch_of(game, from, to);
        store_fold_stretch(play->store, &stretch);
        slice->bytes += to - from;
        from = to;
    } while (from < length && slice->bytes < SLICE_BYTES);
    slice->folded[slice->count].game = game;
    slice->folded[slice->count++].length = from;
    return from == length;
}

// Returns the game to go on from.
static struct game *gather_slice(struct play *play, struct slice *slice) {
    struct game *game = play->compaction.next;
    for (int looks = 0; game && looks < SLICE_LOOKS; looks++, game = game->by_id.next) {
        if (game->number > play->compaction.last_number) {
            return NULL;
        }
        bool full = slice->count == SLICE_GAMES || slice->bytes >= SLICE_BYTES;
        if (full || (game->needs_fold && !fold_game(play, game, slice))) {
            break;
        }
    }
    return game;
}

static bool write_slice(struct play *play) {
    struct slice slice;
    slice.count = slice.bytes = 0;
    struct game *next = gather_slice(play, &slice);
    if (slice.count > 0 && !store_commit(play->store)) {
        return false;
    }
    for (size_t i = 0; i < slice.count; i++) {
        struct game *game = slice.folded[i].game;
        game->folded_length = slice.folded[i].length;
        game->needs_fold = game->folded_length < game->history->length;
    }
    play->compaction.next = next;
    play->compaction.phase = next ? COMPACTION_WRITING : COMPACTION_TRIMMING;
    return true;
}

static bool trim_slice(struct play *play) {
    bool done = false;
    bool committed = store_trim_log(play->store, &done);
    play->compaction.phase = done ? COMPACTION_IDLE : COMPACTION_TRIMMING;
    return committed;
}

void compact_log_slice(struct play *play) {
    struct compaction *compaction = &play->compaction;
    if (compaction->phase == COMPACTION_IDLE) {
        store_mark_log(play->store);
        *compaction = (struct compaction){COMPACTION_WRITING, play->games, play->last_number, 0};
    }
    if (!(compaction->phase == COMPACTION_WRITING ? write_slice(play) : trim_slice(play))) {
        compaction->paused_until = play->steady_now + RETRY_MS;
    }
}
