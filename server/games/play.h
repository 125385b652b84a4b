// The live games. Changes are made in memory, and then committed together or undone
// together.
#ifndef GAMES_PLAY_H
#define GAMES_PLAY_H

#include "base/budget.h"
#include "games/result.h"

struct play_extension;

struct play_options {
    const char *data_file; // NULL keeps games in memory only
    int64_t game_ttl_ms;
};

struct play_stats {
    size_t games;
    size_t contests;
    uint64_t commits;
    uint64_t failed_commits;
};

// Restores what the data file holds. `wakeup` is an eventfd, signalled when a refused play_begin
// is worth trying again. Logs the cause and returns NULL on failure.
struct play *play_open(const struct play_options *options, const struct play_extension *extension,
                       struct budget *budget, int wakeup);
void play_close(struct play *play);
struct play_stats play_stats(const struct play *play);

// Time stands still between calls of this.
void play_set_time(struct play *play, int64_t unix_ms, int64_t steady_ms);
int64_t play_now(const struct play *play);

// Whether the client may take `bytes` more memory.
enum play_result play_check_memory(struct play *play, const struct address *client,
                                   enum budget_purpose purpose, size_t bytes);

// Changes may be made only between play_begin and play_end. False while the store is busy.
bool play_begin(struct play *play);
// Makes the changes so far durable. If that fails, undoes them all and returns false.
bool play_commit(struct play *play);
// Does a slice of upkeep: expiry, and compacting the store's log. All changes must be committed.
void play_end(struct play *play);
// Whether to begin and end even with no change to make.
bool play_needs_upkeep(const struct play *play);

#endif
