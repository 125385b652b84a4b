#include "base/clock.h"
#include "base/log.h"
#include "play/internal.h"

#include <stdlib.h>

struct play *play_open(const struct play_options *options, struct budget *budget, int wakeup) {
    struct play *play = malloc(sizeof *play);
    if (!play) {
        log_line("out of memory");
        return NULL;
    }
    *play = (struct play){.budget = budget, .game_ttl_ms = options->game_ttl_ms};
    play_set_time(play, clock_unix_ms(), clock_steady_ms());
    if (options->data_file && !restore(play, options->data_file, wakeup)) {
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
        game_remove(play, play->games);
    }
    while (play->contests) {
        contest_remove(play, play->contests);
    }
    free(play->changes);
    free(play);
}

struct play_stats play_stats(const struct play *play) {
    struct store_stats store = play->store ? store_stats(play->store) : (struct store_stats){0};
    return (struct play_stats){
        .games = HASH_CNT(by_id, play->games),
        .contests = HASH_CNT(by_id, play->contests),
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

enum play_result check_memory(const struct account *account, enum budget_purpose purpose,
                              size_t bytes) {
    static const enum play_result results[] = {
        [BUDGET_FITS] = PLAY_OK,
        [BUDGET_SHARE_FULL] = PLAY_SHARE_FULL,
        [BUDGET_SERVER_FULL] = PLAY_SERVER_FULL,
    };
    return results[account_check(account, purpose, bytes)];
}

enum play_result play_check_memory(struct play *play, const struct address *client,
                                   enum budget_purpose purpose, size_t bytes) {
    return check_memory(budget_account(play->budget, client), purpose, bytes);
}

enum play_result admit(struct play *play, struct account *account, size_t bytes) {
    enum play_result result = check_memory(account, BUDGET_CREATE, bytes);
    if (result == PLAY_OK && !account_take_creation(account, play->steady_now)) {
        return PLAY_RATE_LIMITED;
    }
    return result;
}

bool play_begin(struct play *play) {
    return !play->store || store_acquire(play->store);
}

void play_end(struct play *play) {
    if (play->steady_now >= play->sweep_due_at) {
        expiry_sweep(play);
    }
    if (fold_is_due(play)) {
        fold_slice(play);
    }
    if (play->store) {
        store_release(play->store);
    }
}

bool play_needs_upkeep(const struct play *play) {
    return play->change_count > 0 || play->steady_now >= play->sweep_due_at || fold_is_due(play);
}
