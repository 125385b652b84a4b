// The only window onto a contest. Standings are worked out from the games, so they cannot disagree.
#ifndef CONTESTS_STANDINGS_H
#define CONTESTS_STANDINGS_H

#include "contests/contests.h"

struct contest_view {
    const struct contest *contest;
    const unsigned char *id;
    const unsigned char *next_id; // or NULL
    const char *name;
    enum contest_state state;
    bool open_entry;
    int32_t mazes;
    enum rank_by rank_by;
    tm_grid size;          // without cells
    const char *generator; // NULL if the host gave the maze
    int32_t sight;
    int32_t max_turns;
    size_t entrant_count;
    size_t game_count;
    int64_t created_at;
    int64_t starts_at; // these two are 0 if not set
    int64_t closes_at;
    int64_t expires_at;
    uint64_t version; // differs after any change but the coming of the closing time
};

struct standing {
    const char *name;
    int32_t entry; // their place in the order of entry
    int32_t rank;
    int32_t solved;
    int32_t played; // games that have ended
    int64_t turns;  // on the mazes solved
    int64_t time;   // from the start to their last win; 0 with none
    int32_t turn;   // in their latest game; negative with none
    bool playing;
    bool finished; // every maze
    bool has_position;
    tm_cell position;
};

struct run {
    const char *entrant;
    int32_t maze;
    const unsigned char *watch_id;
    tm_ending ending;
    int32_t turns;
};

void contest_view(struct contest_view *view, const struct play *play,
                  const struct contest *contest);

// One for each entrant, best first. The caller frees them. NULL if memory runs out.
struct standing *contest_standings(const struct contest_view *view);

// These two refuse until the close.
enum play_result contest_reveal_secret(const struct contest_view *view, struct secret *secret);
enum play_result contest_list_runs(const struct contest_view *view,
                                   void (*visit)(void *context, const struct run *run),
                                   void *context);

#endif
