// Bodies that are pulled from a source. Streams take turns and live on an allowance, so however
// many there are and however busy their games, requests keep most of the loop.
#ifndef HTTP_STREAM_H
#define HTTP_STREAM_H

#include "http/charge.h"
#include "http/connection.h"

// Streams that send large pieces wait in a lane of their own, where they delay only each other.
enum { LIGHT_LANE, HEAVY_LANE, LANE_COUNT };

struct lane {
    struct http_stream *line; // waiting for their next pull
    int64_t credit;
};

struct streams {
    struct http_stream *list;
    size_t count;
    struct lane lanes[LANE_COUNT];
    int64_t credited_at;
};

// Makes a stream of the reply's body and source. False if memory runs out.
bool stream_open(struct streams *all, struct connection *connection, struct http_reply *reply,
                 struct charge *charge);
struct MHD_Response *stream_response(struct http_stream *stream);
void stream_close(struct http_stream *stream);

// Gives turns to those in line.
void streams_run(struct streams *all, int64_t now);
// Negative if no stream is waiting for a turn.
int streams_wait_ms(const struct streams *all);
void streams_keep_alive(struct streams *all, int64_t now);
void streams_resume_all(struct streams *all);

#endif
