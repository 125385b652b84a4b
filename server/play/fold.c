// Moves are appended to the store's log, which is fast but grows with the past. Now and then each
// changed game's episode is written to the game's own rows, a slice at a time, and the log trimmed.
#include "play/internal.h"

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

bool fold_is_due(const struct play *play) {
    if (!play->store || play->steady_now < play->fold.paused_until) {
        return false;
    }
    size_t allowed = LOG_BYTES_ALLOWED + (size_t)LOG_BYTES_PER_GAME * HASH_CNT(by_id, play->games);
    if (play->steady_now - play->changed_at >= QUIET_MS) {
        allowed /= 32;
    }
    return play->fold.phase != FOLD_IDLE || store_stats(play->store).log_bytes > allowed;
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
    struct game *game = play->fold.next;
    for (int looks = 0; game && looks < SLICE_LOOKS; looks++, game = game->by_id.next) {
        if (game->number > play->fold.last_number) {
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
    play->fold.next = next;
    play->fold.phase = next ? FOLD_WRITING : FOLD_TRIMMING;
    return true;
}

static bool trim_slice(struct play *play) {
    bool done = false;
    bool committed = store_trim_log(play->store, &done);
    play->fold.phase = done ? FOLD_IDLE : FOLD_TRIMMING;
    return committed;
}

void fold_slice(struct play *play) {
    struct fold *fold = &play->fold;
    if (fold->phase == FOLD_IDLE) {
        store_mark_log(play->store);
        *fold = (struct fold){FOLD_WRITING, play->games, play->last_number, 0};
    }
    if (!(fold->phase == FOLD_WRITING ? write_slice(play) : trim_slice(play))) {
        fold->paused_until = play->steady_now + RETRY_MS;
    }
}
