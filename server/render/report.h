// A game in words, for a person at a terminal or a language model: the board, a legend, what has
// just happened, where the player is and which ways are open.
#ifndef RENDER_REPORT_H
#define RENDER_REPORT_H

#include "base/buffer.h"
#include "render/scene.h"

#include <treasure_maze/fog.h>
#include <treasure_maze/progress.h>

// A report shows at most this many rows and columns, so a turn costs the same on any maze.
enum { REPORT_MAX_SIDE = 101 };

enum occasion {
    OCCASION_LOOK,
    OCCASION_NEW_GAME,
    OCCASION_RESUMED_GAME, // an entrant has asked for a game, and has one under way
    OCCASION_MOVES,
    OCCASION_WATCH, // the reader is not the player
};

struct report_moves {
    size_t sent;
    size_t applied;
    size_t bumps;
    tm_move last;
    tm_reward reward; // for them all
};

struct report {
    enum occasion occasion;
    struct report_moves moves; // with OCCASION_MOVES
    const char *id;            // these three with a game that is new or resumed
    const char *watch_id;      // NULL if nobody may watch it yet
    const char *site;          // such as "http://localhost:8080"; or NULL

    tm_grid size; // of the whole maze, without cells
    tm_cell target;
    tm_progress progress;
    unsigned ways_open; // bit `1 << action` for each
    int32_t max_turns;
    double slip;
};

// The part of the maze that the report's scene must hold.
tm_area report_area(const struct report *report);
void render_report(struct buffer *out, const struct scene *scene, const struct report *report,
                   bool in_colour);

#endif
