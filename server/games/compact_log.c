#include "games/compact_log.h"

#include "games/room.h"
#include "games/save.h"

#include <utlist.h>

enum {
    // A compaction can write every game in the log, so the log may grow in proportion.
    LOG_BYTES_ALLOWED = 2 << 20,
    LOG_BYTES_PER_GAME = 64,
    // A start loads every game in the log, at some microseconds each.
    LOG_GAMES_ALLOWED = 65536,
    // After this long without a change, a thirty-second of those is worth compacting.
    QUIET_MS = 1000,
    QUIET_DIVISOR = 32,
    RETRY_MS = 1000,
    SLICE_GAMES = 128,
    SLICE_BYTES = 4 << 20,
};

struct slice {
    struct written {
        struct game *game;
        struct episode *episode;
        uint32_t length;
    } written[2 * SLICE_GAMES];
    size_t count;
    size_t bytes;
};

void compact_log_note(struct play *play, struct game *game, struct episode *episode) {
    struct compaction *compaction = &play->compaction;
    episode->is_stored = false;
    if (play->store && !game->needs_log) {
        game->needs_log = true;
        game->logged_in_round = compaction->round;
        DL_APPEND(compaction->unstored, game);
        compaction->logged_games++;
        compaction->arrivals++;
        compaction->logged_memory += game->charged;
    }
}

// Whether the log holds more than that part of what is allowed.
static bool log_exceeds(const struct play *play, size_t divisor) {
    const struct compaction *compaction = &play->compaction;
    size_t bytes = LOG_BYTES_ALLOWED + LOG_BYTES_PER_GAME * compaction->logged_games;
    size_t most = (size_t)play->usage.limit / 16;
    return store_stats(play->store).log_bytes > (bytes < most ? bytes : most) / divisor ||
           compaction->logged_games > LOG_GAMES_ALLOWED / divisor ||
           compaction->logged_memory > play->budget->limit / 4;
}

bool compact_log_is_due(const struct play *play) {
    if (!play->store || play->steady_now < play->compaction.paused_until) {
        return false;
    }
    bool is_quiet = play->steady_now - play->changed_at >= QUIET_MS;
    return play->compaction.phase != COMPACTION_IDLE ||
           log_exceeds(play, is_quiet ? QUIET_DIVISOR : 1);
}

// Writes from the last part that was not whole. False if the slice filled up first.
static bool write_episode(struct play *play, struct game *game, struct episode *episode,
                          struct slice *slice) {
    if (!episode || episode->is_stored) {
        return true;
    }
    uint32_t from = episode->stored_length - episode->stored_length % PART_SIZE;
    // An older episode's first part is written over, but it may have more.
    if (episode->stored_length == 0 &&
        game->bank_bytes[episode->bank] > bank_bytes_for(PART_SIZE)) {
        store_erase_bank(play->store, game->number, episode->bank);
    }
    do {
        uint32_t to = episode->length - from > PART_SIZE ? from + PART_SIZE : episode->length;
        struct history_chunk chunk = chunk_of(game, episode, from, to);
        store_put_part(play->store, &chunk);
        slice->bytes += to - from;
        from = to;
    } while (from < episode->length && slice->bytes < SLICE_BYTES);
    slice->written[slice->count++] = (struct written){game, episode, from};
    return from == episode->length;
}

static bool precedes_mark(const struct play *play, const struct game *game) {
    return game && game->logged_in_round != play->compaction.round;
}

// Returns the first game that it did not finish.
static struct game *gather_slice(struct play *play, struct slice *slice) {
    struct game *game = play->compaction.unstored;
    for (int games = 0;
         precedes_mark(play, game) && games < SLICE_GAMES && slice->bytes < SLICE_BYTES;
         games++, game = game->next) {
        if (!write_episode(play, game, game->kept, slice) ||
            !write_episode(play, game, game->episode, slice)) {
            break;
        }
    }
    return game;
}

static void count_room(struct play *play, const struct slice *slice, int sign) {
    for (const struct written *each = slice->written; each < slice->written + slice->count;
         each++) {
        int64_t growth =
            (int64_t)bank_bytes_for(each->length) - each->game->bank_bytes[each->episode->bank];
        room_adjust(play, each->game->account, sign * growth, 0);
    }
}

static bool write_slice(struct play *play) {
    struct compaction *compaction = &play->compaction;
    struct slice slice;
    slice.count = slice.bytes = 0;
    const struct game *unfinished = gather_slice(play, &slice);
    count_room(play, &slice, 1);
    if (slice.count > 0 && !room_commit(play)) {
        count_room(play, &slice, -1);
        return false;
    }
    for (const struct written *each = slice.written; each < slice.written + slice.count; each++) {
        each->game->bank_bytes[each->episode->bank] = bank_bytes_for(each->length);
        each->episode->stored_length = each->length;
        each->episode->is_stored = each->length == each->episode->length;
    }
    while (compaction->unstored && compaction->unstored != unfinished) {
        struct game *game = compaction->unstored;
        DL_DELETE(compaction->unstored, game);
        game->needs_log = false;
    }
    compaction->phase = precedes_mark(play, unfinished) ? COMPACTION_WRITING : COMPACTION_TRIMMING;
    return true;
}

static bool trim_slice(struct play *play) {
    bool done = false;
    bool committed = store_trim_log(play->store, &done);
    play->compaction.phase = done ? COMPACTION_IDLE : COMPACTION_TRIMMING;
    return committed;
}

void compact_log(struct play *play) {
    struct compaction *compaction = &play->compaction;
    if (compaction->phase == COMPACTION_IDLE) {
        store_mark_log(play->store);
        compaction->round++;
        compaction->logged_games = compaction->logged_memory = 0;
        compaction->phase = COMPACTION_WRITING;
        compaction->arrivals = 0;
    }
    // It writes more games than have come into the log meanwhile, so play cannot outrun it.
    size_t slices = 1 + (compaction->arrivals + compaction->arrivals / 2) / SLICE_GAMES +
                    compaction->logged_memory / (play->budget->limit / 128 + 1);
    compaction->arrivals = 0;
    for (; slices > 0 && compaction->phase != COMPACTION_IDLE; slices--) {
        if (!(compaction->phase == COMPACTION_WRITING ? write_slice(play) : trim_slice(play))) {
            compaction->paused_until = play->steady_now + RETRY_MS;
            return;
        }
    }
}
