// A spectator's place in a game's moves. It costs the same on any maze and at any distance behind.
#ifndef GAMES_FOLLOW_H
#define GAMES_FOLLOW_H

#include "games/view.h"

enum event_kind {
    EVENT_NONE,
    EVENT_MOVE,
    EVENT_AGENT,
    EVENT_END,
    EVENT_RESET,
    EVENT_GONE,
    EVENT_NEW_MAZE, // a reset onto cells unknown to the follower, which skips to the present
};

// As in a view, it holds only what the player could see at the time.
struct event {
    enum event_kind kind;
    int64_t episode;
    int64_t number;   // within the episode: 0 for its reset, then its moves, then its end
    int64_t time;     // milliseconds since the episode began
    tm_action action; // of EVENT_MOVE
    tm_progress progress;
    tm_difficulty difficulty;
    struct sighting seen;
    const struct view *view; // of EVENT_NEW_MAZE
};

typedef void follower_callback(void *context);

// Follows a game from this view of it. `changed` is called once after each EVENT_NONE, when there
// may be more. NULL if memory runs out.
struct follower *follower_live(struct play *play, const struct view *view,
                               follower_callback *changed, void *context);
// Goes through the episode from its beginning to this view, whatever becomes of the game. The view
// must have no secret. Its events are the moves of both sides, and then EVENT_NONE.
struct follower *follower_of_past(const struct view *view);
void follower_close(struct follower *follower);

// The number of the last event that the follower has had.
int64_t follower_position(const struct follower *follower);
// Goes back to just after an earlier event. False, and no change, if this episode has none such,
// or it is past the first million.
bool follower_rewind(struct follower *follower, int64_t episode, int64_t number);

// The event is true until the game next changes, or the follower moves on.
void follower_next(struct follower *follower, struct event *event);

#endif
