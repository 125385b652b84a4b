#include "games/play.h"

#include "base/clock.h"
#include "base/log.h"
#include "games/admission.h"
#include "games/changes.h"
#include "games/compact_log.h"
#include "games/expiry.h"
#include "games/restore.h"
#include "games/table.h"
#include "store/store.h"

#include <stdlib.h>

struct play *play_open(const struct play_options *options, const struct play_extension *extension,
                       struct budget *budget, int wakeup) {
    struct play *play = malloc(sizeof *play);
    if (!play) {
        log_line("out of memory");
        return NULL;
    }
    *play = (struct play){
        .budget = budget, .extension = extension, .game_ttl_ms = options->game_ttl_ms};
    play_set_time(play, clock_unix_ms(), clock_steady_ms());
    bool opened = extension->open(play) || log_failure("out of memory");
    if (!opened || (options->data_file && !restore(play, options->data_file, wakeup))) {
        play_close(play);
        return NULL;
    }
    return play;
}

void play_close(struct play *play) {
    changes_undo(play, 0);
    if (play->store) {
        store_close(play->store);
    }
    while (play->games) {
        game_remove(play, play->games, GAME_UNLOADED);
    }
    play->extension->close(play);
    free(play->changes);
    free(play);
}

struct play_stats play_stats(const struct play *play) {
    struct store_stats store = play->store ? store_stats(play->store) : (struct store_stats){0};
    return (struct play_stats){
        .games = HASH_CNT(by_id, play->games),
        .contests = play->extension->count(play),
        .commits = store.commits,
        .failed_commits = store.failures,
    };
}

void play_set_time(struct play *play, int64_t unix_ms, int64_t steady_ms) {
    play->now = unix_ms;
    play->steady_now = steady_ms;
}

int64_t play_now(const struct play *play) {
    return play->now;
}

enum play_result play_check_memory(struct play *play, const struct address *client,
                                   enum budget_purpose purpose, size_t bytes) {
    return check_memory(budget_account(play->budget, client), purpose, bytes);
}

bool play_begin(struct play *play) {
    return !play->store || store_acquire(play->store);
}

bool play_commit(struct play *play) {
    return changes_commit(play);
}

void play_end(struct play *play) {
    if (play->steady_now >= play->sweep_due_at) {
        expiry_sweep(play);
    }
    if (compact_log_is_due(play)) {
        compact_log_slice(play);
    }
    if (play->store) {
        store_release(play->store);
    }
}

bool play_needs_upkeep(const struct play *play) {
    return play->change_count > 0 || play->steady_now >= play->sweep_due_at ||
           compact_log_is_due(play);
}
