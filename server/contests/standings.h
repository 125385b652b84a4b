// The only window onto a contest. A view starts empty and is filled with what its caller may see,
// so the layers above have no way to reach a hidden name or seed.
#ifndef CONTESTS_STANDINGS_H
#define CONTESTS_STANDINGS_H

#include "base/address.h"
#include "contests/entrants.h"

// True until the contest next changes.
struct contest_view {
    struct contest *contest;
    const struct play *play;
    struct caller caller;
    const unsigned char *id;
    const unsigned char *next_id; // or NULL
    const char *name;
    struct contest_terms terms;
    enum contest_state state;
    bool revealed;
    bool mazes_differ; // in their options
    size_t entrant_count;
    size_t run_count;
    int64_t created_at;
    int64_t starts_at; // these two are 0 if not set
    int64_t closes_at;
    int64_t expires_at;
    uint64_t version; // differs whenever the standings do
};

void contest_view(struct contest_view *view, const struct play *play, struct contest *contest,
                  struct caller caller);

// What anyone may know of a maze.
struct maze_view {
    tm_grid size;          // without cells
    const char *generator; // NULL if the host gave the maze
    tm_rules rules;        // without a seed or the chests' rewards
    bool tiled;
};

struct maze_view contest_maze(const struct contest_view *view, int32_t maze);

struct standing {
    const char *name; // NULL if it is hidden from the caller
    int32_t entry;    // tells one entrant from another; it is not for showing
    int32_t rank;
    struct tally best;
    int64_t time;     // from the start to the last win of that attempt
    int32_t attempts; // that they have begun
    int32_t maze;     // of their latest game; this and `turn` are negative with none
    int32_t turn;
    bool playing;
    bool finished; // every maze of their latest attempt
    bool has_position;
    tm_cell position;
};

// Places count from 0, best first.
const struct entrant *entrant_in_place(const struct contest_view *view, size_t place);
// In order of entry, beginning with NULL and ending with it. That order would tell who is who, so
// there is none where names are hidden.
const struct entrant *entrant_after(const struct contest_view *view, const struct entrant *entrant);

struct standing standing_of(const struct contest_view *view, const struct entrant *entrant);
// Moves `standing` on from the place before this one, which saves a search for its rank.
void standing_advance(struct standing *standing, const struct contest_view *view, size_t place);

enum attendance { ENTRANT_ABSENT, ENTRANT_UNFINISHED, ENTRANT_FINISHED };

// What the host, or an entrant of themselves, may know.
struct entrant_view {
    const char *name;
    const char *ref; // NULL if there is none, or the caller is not the host
    enum attendance attendance;
    int64_t extension; // or 0
    int64_t closes_at; // for them; or 0
    bool closed;
    int32_t slot; // of the game that is under way or due
};

struct entrant_view entrant_view(const struct contest_view *view, const struct entrant *entrant);

// The secret and the runs are for the host, and for anyone once they are revealed.
enum play_result contest_secret(const struct contest_view *view, struct secret *secret);

struct run_view {
    const char *entrant; // NULL if it is hidden from the caller
    const unsigned char *watch_id;
    struct run_result result;
};

// False if they have not begun that slot, or the caller may not see it.
bool run_view(struct run_view *run, const struct contest_view *view, const struct entrant *entrant,
              int32_t slot);

// What the operator sees of a contest, without bringing it into memory.
struct contest_summary {
    const unsigned char *id;
    const char *name;
    const struct address *address;
    enum contest_state state;
    int32_t entrants;
    int32_t mazes;
    int64_t bytes;
    int64_t created_at;
    int64_t closes_at;
};

// Newest first, until a visit is false.
typedef bool summary_visitor(void *context, const struct contest_summary *summary);
void contests_summarize(const struct play *play, summary_visitor *visit, void *context);

#endif
