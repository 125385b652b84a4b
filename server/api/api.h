// The API: routes requests, runs them against the games, and holds each reply until its commit.
#ifndef API_API_H
#define API_API_H

#include "games/play.h"
#include "http/http.h"

struct api_options {
    const char *access_log; // a file, "-" for standard output, or NULL
};

// `wakeup` is an eventfd, signalled when slow work is done. Logs the cause and returns NULL on
// failure.
struct api *api_start(const struct api_options *options, struct play *play, struct budget *budget,
                      int wakeup);
struct http_app api_as_app(struct api *api);

// One pass over the calls that are waiting: reads, then changes, one commit, and the replies.
void api_run(struct api *api);
// How long until the next pass is due, unless a request or the wakeup comes first.
int api_wait_ms(const struct api *api);

// Refuses the calls that are still waiting. Comes before http_stop, and api_free after it.
void api_stop(struct api *api);
void api_free(struct api *api);

#endif
