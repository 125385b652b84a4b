// The live games. Changes are made in memory, and then committed together or undone together.
#ifndef GAMES_PLAY_H
#define GAMES_PLAY_H

#include "base/budget.h"
#include "games/result.h"

struct play_extension;

struct play_options {
    const char *data_file; // NULL keeps games in memory only
    int64_t game_ttl_ms;
    int64_t max_data; // bytes; 0 for no limit
    bool is_shard;
    int64_t shard;
};

struct play_stats {
    size_t games;
    size_t games_in_memory;
    size_t contests;
    uint64_t commits;
    uint64_t failed_commits;
    uint64_t loads;
    uint64_t failed_reads;
    int64_t data_bytes;
    int64_t data_limit;
    bool needs_restart; // a sync has failed, so no change can be made
};

// Opens the data file. `wakeup` is an eventfd, signalled when a refused play_begin
// is worth trying again. Logs the cause and returns NULL on failure.
struct play *play_open(const struct play_options *options, const struct play_extension *extension,
                       struct budget *budget, int wakeup);
void play_close(struct play *play);
struct play_stats play_stats(const struct play *play);

// Time stands still between calls of this, and is as calendar.h makes it.
void play_set_time(struct play *play, int64_t unix_ms, int64_t steady_ms);
int64_t play_now(const struct play *play);

// Whether the client may take `bytes` more memory.
enum play_result play_check_memory(struct play *play, const struct address *client,
                                   enum budget_purpose purpose, size_t bytes);

// How long until the call that was last refused as PLAY_RATE_LIMITED would be granted.
int64_t play_retry_after_ms(const struct play *play);

// Changes may be made only between play_begin and play_end. False while the store is busy.
bool play_begin(struct play *play);
// Makes the changes so far durable. If that fails, undoes them all and returns false.
bool play_commit(struct play *play);
// Does a slice of upkeep, in which games may leave memory. All changes must be committed.
void play_end(struct play *play);
// Whether to begin and end even with no change to make.
bool play_needs_upkeep(const struct play *play);

#endif
