// One call to the API, from its request to its reply. It goes by steps: each step either names the
// next, or leaves the reply complete.
#ifndef API_CALL_H
#define API_CALL_H

#include "api/api.h"
#include "api/fields.h"
#include "api/routes.h"
#include "base/workers.h"

#include <stdio.h>
#include <treasure_maze/read.h>

struct api {
    struct play *play;
    struct budget *budget;
    struct workers *workers;
    struct job *reads; // calls that wait for the next pass
    struct job *changes;
    bool store_is_busy;
    struct board *boards; // by contest, for those that have viewers
    int64_t boards_checked_at;
    struct metrics *metrics;
    FILE *access_log;
};

// What the steps of a call that makes or solves a maze hand on to each other.
struct maze_work {
    struct blueprint blueprint;
    TreasureMaze built;
    bool was_read; // from a file, as `reading` tells
    tm_reading reading;
    int32_t contest_maze;
};

struct call {
    struct job job;
    struct api *api;
    struct http_request *request;
    struct http_reply *reply;
    const struct route *route; // NULL if none matches
    const char *parameter;     // what stands for the braces in the route's pattern
    int64_t began_us;

    call_step *next;
    bool next_is_slow;
    call_step *after_work;
    struct maze_work *work;
    struct account *account; // set while `reserved` is not 0
    size_t reserved;

    // The route's subject. True only during the step that follows call_enter.
    struct game *game;
    struct contest *contest;
    struct entrant *entrant;

    struct fields fields;
};

// Runs `work`, which may touch nothing but the call, on another thread if it is slow. If it leaves
// no reply, `then` follows on the loop.
void call_work(struct call *call, bool slow, call_step *work, call_step *then);
// The step that finds the route's subject, checks the caller's key and runs the route's handler.
void call_enter(struct call *call);

// Whether work on so many cells, or so many bytes of input, would hold up other calls.
static inline bool is_slow(size_t cells, size_t input_bytes) {
    return cells > 16384 || input_bytes > (size_t)256 * 1024;
}

// Each of these is false after making a problem the reply.
bool call_refuse(struct call *call, const struct problem *problem);
bool call_check(struct call *call, enum play_result result);
// Counts memory that the call will need against its client, before anything is changed.
bool call_reserve(struct call *call, size_t bytes);
bool call_check_stream_room(struct call *call);
// Gives the call an empty `work`, and reserves what making or solving so many cells takes.
bool call_begin_maze_work(struct call *call, size_t cells);

#define call_fail(call, ...) call_refuse(call, problem_set(&(struct problem){0}, __VA_ARGS__))

// Each begins the reply, and returns its body.
struct buffer *call_reply(struct call *call, unsigned status, const char *content_type);
struct buffer *call_reply_json(struct call *call, unsigned status);
struct buffer *call_reply_text(struct call *call, unsigned status);
struct buffer *call_reply_events(struct call *call, struct http_source *source);
void call_set_location(struct call *call, const char *collection, const uuid_t id);

// Frees what the call holds, but not the call.
void call_release(struct call *call);

#endif
