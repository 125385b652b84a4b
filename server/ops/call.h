// One call of an operation: what was asked, what its stages hand on, and the reply.
#ifndef OPS_CALL_H
#define OPS_CALL_H

#include "base/workers.h"
#include "games/maze_order.h"
#include "ops/feed.h"
#include "ops/operation.h"

#include <stdalign.h>
#include <uuid.h>

// What all calls share. It belongs to the loop.
struct ops {
    struct play *play;
    struct budget *budget;
    struct workers *workers;
    const char *operator_key; // NULL if there is no operator
    struct job *reads;        // calls that wait for the next pass
    struct job *changes;
    struct job *postponed;
    bool store_is_busy;
    struct standings_stream *standings_streams; // by contest, for those that have viewers
    int64_t standings_checked_at;
    struct opening *openings; // that watchers are being sent
};

// How a protocol hands calls in and takes them back.
struct binding {
    // The memory that reading a large input will take. It is on another thread.
    size_t (*measure)(const struct call *call);
    // Reads the call's fields, or refuses it. It is on another thread if the input is large.
    call_stage *read;
    // Takes back a call whose reply is final.
    void (*send)(struct call *call, int64_t steady_us);
};

enum outcome { REPLY_PENDING, REPLY_OK, REPLY_CREATED, REPLY_EMPTY, REPLY_REFUSED };

extern const char json_media_type[];

struct reply {
    enum outcome outcome;
    const char *media_type; // static, like the other texts here
    struct buffer *body;    // the binding's
    struct feed *feed;      // goes on after the body; the reply owns it
    const char *file_name;  // to save it under; or NULL
    const char *collection; // such as "games", if `created` is the id of something new in it
    uuid_t created;
};

enum stage { STAGE_READ, STAGE_PREPARE, STAGE_WORK, STAGE_FINISH };

struct call {
    struct job job;
    struct ops *ops;
    const struct binding *binding;
    enum stage stage; // the next to run
    int postponements;
    bool is_admitted; // it has spent its creations
    int64_t due_ms;   // on the steady clock, while it is postponed; otherwise 0

    // The binding fills these in. Its texts and bytes last as long as the call.
    const struct operation *operation;
    const struct address *client;
    uuid_t id;                  // of the game or contest; nil if there is none, or it is no UUID
    const char *key;            // a host key or a token; or NULL
    const char *last_event_id;  // where to take up a stream; or NULL
    const char *site;           // what links begin with, such as "http://localhost:8080"; or NULL
    const struct buffer *input; // as it came: the file or bytes, if the operation takes those
    struct buffer *report;      // unless NULL, takes a game in words as well as the reply

    // What the operation's `find` found. Not for the `work` stage.
    struct game *game;
    struct contest *contest;
    struct entrant *entrant;

    void *work; // from call_new_work
    void (*free_work)(void *work);
    bool work_is_slow;       // `prepare` sets this to send `work` to another thread
    struct account *account; // set while `reserved` is not 0
    size_t reserved;
    size_t input_cost;        // as the binding measured it
    struct maze_order *order; // a maze that it needs from a worker before it goes on; or NULL
    size_t reserved_before_order;

    struct reply reply;
    // These come last, because most of their bytes need no clearing.
    struct fields fields;
    struct problem problem; // with REPLY_REFUSED
    // Holds `work` if it fits. On the heap, each would leave a gap among the games made with it.
    alignas(max_align_t) char small_work[1024];
};

// Readies a call whose reply is to be written to `body`.
void call_init(struct call *call, struct ops *ops, const struct binding *binding,
               struct buffer *body);
// Frees what the call holds, but for its reply.
void call_release(struct call *call);

// Each of these is false after making a problem the reply.
bool call_refuse(struct call *call, const struct problem *problem);
// PLAY_WAIT postpones the call instead, and PLAY_NEEDS_MAZE also gives it an `order`.
bool call_check(struct call *call, enum play_result result);
// Hands the filled `order` to its game.
bool call_deliver_maze(struct call *call);
// Spends the client's creations on `count` mazes of this size. It may postpone the call instead.
bool call_admit(struct call *call, size_t cells, size_t count);
// Counts memory that the call will need against its client, before anything is changed.
bool call_reserve(struct call *call, size_t bytes);
// Reserves what making or solving so many cells takes, and notes whether that is slow.
bool call_expect_cells(struct call *call, size_t cells);

// For an allocation, or a draw from the system's randomness, that may have failed.
static inline bool call_check_memory(struct call *call, bool succeeded) {
    if (!succeeded) {
        call_check(call, PLAY_SERVER_FULL);
    }
    return succeeded;
}

#define call_fail(call, ...) call_refuse(call, problem_set(&(call)->problem, __VA_ARGS__))

// Gives the call `size` zeroed bytes for its stages to share. Unless it is NULL, `free_work` frees
// what they point to when the call ends. NULL after refusing.
void *call_new_work(struct call *call, size_t size, void (*free_work)(void *work));
// For a `finish` stage that finds its work outdated by other calls: goes back to `prepare`.
void call_start_over(struct call *call);
// For a stage on the loop that has changed nothing: the same stage runs again, after `find`, in a
// pass that is at least `wait_ms` later. Always false, so that it can stand in for a refusal.
bool call_postpone(struct call *call, int64_t wait_ms);

// False once the call has been postponed so often that it should finish its work, however long.
static inline bool call_may_wait(const struct call *call) {
    return call->postponements < 4096;
}

// Each begins the reply, and returns its body.
struct buffer *call_reply(struct call *call, enum outcome outcome, const char *media_type);
struct buffer *call_reply_json(struct call *call, enum outcome outcome);
struct buffer *call_reply_text(struct call *call, enum outcome outcome);
// Server-sent events, which go on from `feed`.
struct buffer *call_reply_events(struct call *call, struct feed *feed);
// The rest of a reply that has been begun. If its first piece is its last, no stream is needed.
void call_reply_rest(struct call *call, struct feed *feed);
void call_reply_empty(struct call *call);
void call_note_created(struct call *call, const char *collection, const uuid_t id);

#endif
