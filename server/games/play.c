#include "games/play.h"

#include "base/clock.h"
#include "base/log.h"
#include "games/changes.h"
#include "games/compact_log.h"
#include "games/evict.h"
#include "games/expiry.h"
#include "games/restore.h"
#include "games/room.h"
#include "games/table.h"
#include "store/open.h"

#include <malloc.h>
#include <stdlib.h>

#define NO_DATA_LIMIT (INT64_C(1) << 60)
// Free memory goes back to the system whenever this much has been freed.
enum { TRIM_BYTES = 16 << 20 };

struct play *play_open(const struct play_options *options, const struct play_extension *extension,
                       struct budget *budget, int wakeup) {
    struct play *play = malloc(sizeof *play);
    if (!play) {
        log_line("out of memory");
        return NULL;
    }
    *play = (struct play){
        .budget = budget,
        .extension = extension,
        .game_ttl_ms = options->game_ttl_ms,
        .now = clock_unix_ms(),
        .ids.shard = options->is_shard ? (int)options->shard : NO_SHARD,
        .unbilled.budget = budget,
        .usage.limit = options->max_data > 0 ? options->max_data : NO_DATA_LIMIT,
    };
    bool opened = extension->open(play) || log_failure("out of memory");
    if (!opened || (options->data_file && !restore_open(play, options->data_file, wakeup))) {
        play_close(play);
        return NULL;
    }
    return play;
}

void play_close(struct play *play) {
    changes_undo(play, 0);
    while (play->games) {
        table_remove(play, play->games);
    }
    play->extension->close(play);
    if (play->store) {
        store_close(play->store);
    }
    for (struct account *account = play->budget->accounts; account; account = account->hh.next) {
        memset(&account->data, 0, sizeof account->data);
    }
    free(play->changes);
    free(play);
}

struct play_stats play_stats(const struct play *play) {
    struct store_stats store = play->store ? store_stats(play->store) : (struct store_stats){0};
    return (struct play_stats){
        .games = (size_t)play->usage.games,
        .games_in_memory = HASH_COUNT(play->games),
        .contests = play->extension->count(play),
        .commits = store.commits,
        .failed_commits = store.failures,
        .loads = play->loads,
        .failed_reads = store.failed_reads,
        .data_bytes = play->store ? play->usage.bytes + play->usage.overhead : 0,
        .data_limit = play->usage.limit,
        .needs_restart = play->store && !store_can_recover(play->store),
    };
}

void play_set_time(struct play *play, int64_t unix_ms, int64_t steady_ms) {
    play->now = calendar_advance(&play->calendar, unix_ms, steady_ms);
    play->steady_now = steady_ms;
    int64_t period = play->game_ttl_ms / 16 < MINUTE_MS ? play->game_ttl_ms / 16 + 1 : MINUTE_MS;
    play->look_period_began = play->now - play->now % period;
}

int64_t play_now(const struct play *play) {
    return play->now;
}

enum play_result play_check_memory(struct play *play, const struct address *client,
                                   enum budget_purpose purpose, size_t bytes) {
    return room_check_memory(budget_account(play->budget, client), purpose, bytes);
}

int64_t play_retry_after_ms(const struct play *play) {
    return play->retry_after_ms;
}

bool play_begin(struct play *play) {
    return !play->store || store_acquire(play->store);
}

bool play_commit(struct play *play) {
    return changes_commit(play);
}

// malloc keeps what is freed below the top of its heap, unless it is asked.
static void return_free_memory(struct play *play) {
    if (play->budget->used + TRIM_BYTES <= play->peak_memory) {
        play->peak_memory = play->budget->used;
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    }
}

void play_end(struct play *play) {
    if (play->budget->used > play->peak_memory) {
        play->peak_memory = play->budget->used;
    }
    if (play->steady_now >= play->sweep.due_at) {
        expiry_sweep(play);
        return_free_memory(play);
    }
    if (compact_log_is_due(play)) {
        compact_log(play);
    }
    if (evict_is_due(play)) {
        evict(play);
    }
    if (play->store) {
        store_release(play->store);
    }
}

bool play_needs_upkeep(const struct play *play) {
    return play->change_count > 0 || play->steady_now >= play->sweep.due_at ||
           compact_log_is_due(play) || evict_is_due(play);
}
