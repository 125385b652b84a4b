#include "games/expiry.h"

#include "games/changes.h"
#include "games/games.h"
#include "games/load.h"
#include "games/room.h"
#include "games/table.h"

enum {
    SWEEP_INTERVAL_MS = 250,
    SWEEP_LOOKS = 1024,
    SWEEP_DELETIONS = 512,
    // Deleting a game costs in proportion to its size, so a slice stops at this much.
    SWEEP_BYTES = 32 << 20,
};

struct slice {
    struct play *play;
    int looks;
    int deletions;
    int64_t bytes;
};

static bool is_full(const struct slice *slice) {
    return slice->deletions == SWEEP_DELETIONS || slice->bytes >= SWEEP_BYTES;
}

static void note_deletion(struct slice *slice, int64_t bytes) {
    slice->deletions++;
    slice->bytes += bytes;
}

// Whether to delete a game now. While the calendar is in doubt, nothing goes for its age alone.
static bool is_due(struct play *play, const struct account *account, int64_t number,
                   int64_t expires_at) {
    if (number <= account->data.purged_through ||
        (expires_at <= play->now && calendar_is_trusted(&play->calendar))) {
        return true;
    }
    if (expires_at < play->sweep.soonest) {
        play->sweep.soonest = expires_at;
    }
    return false;
}

// An owner deletes its own games.
static void look_at_game(struct slice *slice, struct game *game) {
    if (game->owner) {
        return;
    }
    if (is_due(slice->play, game->account, game->number, game_expires_at(slice->play, game))) {
        note_deletion(slice, game->charged / 4);
        game_discard(slice->play, game);
    }
}

static void look_at_stored(struct slice *slice, const struct game_summary *summary) {
    struct play *play = slice->play;
    struct account *account = read_account(play, summary->client);
    if (!account || !is_stored_number(summary->touched_at)) {
        return;
    }
    if (!is_due(play, account, summary->number,
                game_expiry(play, summary->touched_at, summary->was_played))) {
        return;
    }
    int64_t bytes = GAME_ROW_BYTES + summary->spec_length + summary->parts * PART_ROW_BYTES +
                    summary->moves_length;
    note_deletion(slice, bytes);
    game_discard_stored(play, account, summary->number, bytes);
}

static bool take_summary(void *context, const void *record) {
    struct slice *slice = context;
    const struct game_summary *summary = record;
    if (!is_full(slice)) {
        struct game *game = table_find(slice->play, summary->number);
        if (game) {
            look_at_game(slice, game);
        } else {
            look_at_stored(slice, summary);
        }
        slice->looks++;
        slice->play->sweep.after = summary->number;
    }
    return true;
}

// Each is true at the end of a lap.
static bool sweep_stored(struct slice *slice) {
    struct play *play = slice->play;
    struct query query =
        QUERY("WHERE number > ?1 GROUP BY number LIMIT ?2", play->sweep.after, SWEEP_LOOKS);
    if (!store_read(play->store, &game_summaries, query, take_summary, slice)) {
        // Steps over the damage, and leaves what it passed for another lap.
        play->sweep.after += SWEEP_LOOKS;
        play->sweep.soonest = 0;
        return play->sweep.after >= play->last_number;
    }
    return slice->looks < SWEEP_LOOKS && !is_full(slice);
}

static bool sweep_memory(struct slice *slice) {
    struct sweep *sweep = &slice->play->sweep;
    struct game *game = sweep->after > 0 ? sweep->next : slice->play->games;
    for (; game && slice->looks < 4 * SWEEP_LOOKS && !is_full(slice);
         slice->looks++, game = game->hh.next) {
        look_at_game(slice, game);
        sweep->after = game->number;
    }
    sweep->next = game;
    return !game;
}

// True if the next slice should follow at once.
static bool sweep_games(struct play *play) {
    struct sweep *sweep = &play->sweep;
    if (sweep->after == 0) {
        if (play->now < sweep->soonest) {
            return false;
        }
        sweep->soonest = game_expiry(play, play->now, false);
    }
    struct slice slice = {.play = play};
    if (play->store ? sweep_stored(&slice) : sweep_memory(&slice)) {
        sweep->after = 0;
        sweep->is_urgent = false;
        return false;
    }
    return sweep->is_urgent || is_full(&slice) || slice.deletions > slice.looks / 4;
}

void expiry_sweep(struct play *play) {
    play->sweep.due_at = play->steady_now + SWEEP_INTERVAL_MS;
    budget_sweep(play->budget, play->steady_now);
    if (!changes_reserve(play, SWEEP_DELETIONS)) {
        return;
    }
    bool is_busy = sweep_games(play);
    is_busy |= play->extension->sweep(play);
    if (!changes_commit(play)) {
        play->sweep.soonest = 0;
    } else if (is_busy) {
        play->sweep.due_at = play->steady_now;
    }
    if (play->store) {
        room_measure(play);
    }
}

void expiry_hurry(struct play *play) {
    play->sweep = (struct sweep){.is_urgent = true};
}
