#include "ops/call.h"

#include "base/clock.h"
#include "games/games.h"

#include <stdlib.h>

enum {
    // Up to this much is not counted as memory: the limit on connections bounds it.
    UNCOUNTED_BYTES = 16 * 1024,
    // Laying tiles takes the most: see tm_generate_memory, and add the grid itself.
    WORK_BYTES_PER_CELL = 12,
    // Work on more cells than this would hold up other calls.
    MOST_QUICK_CELLS = 16384,
};

const char json_media_type[] = "application/json";

void call_init(struct call *call, struct ops *ops, const struct binding *binding,
               struct buffer *body) {
    memset(call, 0, offsetof(struct call, fields.given));
    call->ops = ops;
    call->binding = binding;
    call->reply.body = body;
}

static void drop_work(struct call *call) {
    if (call->free_work) {
        call->free_work(call->work);
    }
    if (call->work != call->small_work) {
        free(call->work);
    }
    call->work = NULL;
    call->free_work = NULL;
}

static void cut_reservation_to(struct call *call, size_t bytes) {
    if (call->reserved > bytes) {
        account_adjust(call->account, call->reserved, bytes);
        call->reserved = bytes;
    }
}

static void drop_order(struct call *call) {
    if (call->order) {
        tm_grid_free(&call->order->maze.grid);
        free(call->order);
        call->order = NULL;
    }
}

void call_release(struct call *call) {
    drop_work(call);
    drop_order(call);
    cut_reservation_to(call, 0);
    fields_free(&call->fields);
}

bool call_refuse(struct call *call, const struct problem *problem) {
    struct reply *reply = &call->reply;
    if (reply->feed) {
        reply->feed->close(reply->feed);
    }
    buffer_free(reply->body);
    *reply = (struct reply){.outcome = REPLY_REFUSED, .body = reply->body};
    if (problem != &call->problem) {
        call->problem = *problem;
    }
    return false;
}

static bool refuse_for(struct call *call, enum play_result result) {
    problem_of(&call->problem, result);
    if (result == PLAY_RATE_LIMITED) {
        problem_set_wait(&call->problem, play_retry_after_ms(call->ops->play));
    }
    return call_refuse(call, &call->problem);
}

static bool order_maze(struct call *call) {
    struct maze_order wanted = play_wanted_maze(call->ops->play);
    size_t cells = tm_grid_size(&wanted.spec.maze.grid);
    call->reserved_before_order = call->reserved;
    if (!call_reserve(call, cells * WORK_BYTES_PER_CELL)) {
        return false;
    }
    call->order = malloc(sizeof *call->order);
    if (!call->order) {
        return refuse_for(call, PLAY_SERVER_FULL);
    }
    *call->order = wanted;
    // A batch whose games keep pushing each other out of memory must soon stop ordering.
    call->postponements += (int)(cells / MOST_QUICK_CELLS);
    return call_postpone(call, 0);
}

bool call_check(struct call *call, enum play_result result) {
    switch (result) {
    case PLAY_OK:
        return true;
    case PLAY_WAIT:
        return call_postpone(call, 0);
    case PLAY_NEEDS_MAZE:
        return order_maze(call);
    default:
        return refuse_for(call, result);
    }
}

bool call_deliver_maze(struct call *call) {
    enum play_result result = maze_order_deliver(call->ops->play, call->order);
    drop_order(call);
    cut_reservation_to(call, call->reserved_before_order);
    return call_check(call, result);
}

bool call_admit(struct call *call, size_t cells, size_t count) {
    int64_t wait_ms = 0;
    call->is_admitted =
        call->is_admitted ||
        call_check(call, games_admit(call->ops->play, call->client, cells, count, &wait_ms));
    return call->is_admitted && (wait_ms == 0 || call_postpone(call, wait_ms));
}

// Whether the call would fit on an idle server, so that its caller may be told to wait.
static bool could_ever_hold(const struct call *call, size_t bytes) {
    const struct budget *budget = call->ops->budget;
    return call->input->length + call->reserved + bytes <=
           budget_share(budget, budget_ceiling(budget));
}

bool call_reserve(struct call *call, size_t bytes) {
    if (bytes <= UNCOUNTED_BYTES) {
        return true;
    }
    enum play_result result = play_check_memory(call->ops->play, call->client, BUDGET_PLAY, bytes);
    if (result != PLAY_OK) {
        return refuse_for(call, could_ever_hold(call, bytes) ? result : PLAY_TOO_LARGE_FOR_MEMORY);
    }
    call->account = budget_account(call->ops->budget, call->client);
    account_adjust(call->account, 0, bytes);
    call->reserved += bytes;
    return true;
}

bool call_expect_cells(struct call *call, size_t cells) {
    size_t most = (size_t)TM_MAX_SIDE * TM_MAX_SIDE;
    call->work_is_slow = cells > MOST_QUICK_CELLS;
    return call_reserve(call, (cells < most ? cells : most) * WORK_BYTES_PER_CELL);
}

void *call_new_work(struct call *call, size_t size, void (*free_work)(void *work)) {
    drop_work(call);
    call->work =
        size <= sizeof call->small_work ? memset(call->small_work, 0, size) : calloc(1, size);
    if (call_check_memory(call, call->work)) {
        call->free_work = free_work;
    }
    return call->work;
}

void call_start_over(struct call *call) {
    drop_work(call);
    cut_reservation_to(call, 0);
    call->stage = STAGE_PREPARE;
}

bool call_postpone(struct call *call, int64_t wait_ms) {
    call->postponements++;
    call->due_ms = clock_steady_ms() + wait_ms;
    return false;
}

struct buffer *call_reply(struct call *call, enum outcome outcome, const char *media_type) {
    call->reply.outcome = outcome;
    call->reply.media_type = media_type;
    return call->reply.body;
}

struct buffer *call_reply_json(struct call *call, enum outcome outcome) {
    return call_reply(call, outcome, json_media_type);
}

struct buffer *call_reply_text(struct call *call, enum outcome outcome) {
    return call_reply(call, outcome, "text/plain; charset=utf-8");
}

struct buffer *call_reply_events(struct call *call, struct feed *feed) {
    feed->heartbeat = ": heartbeat\n\n";
    call->reply.feed = feed;
    return call_reply(call, REPLY_OK, "text/event-stream");
}

void call_reply_rest(struct call *call, struct feed *feed) {
    if (feed->pull(feed, call->reply.body) == FEED_END) {
        feed->close(feed);
    } else {
        call->reply.feed = feed;
    }
}

void call_reply_empty(struct call *call) {
    call_reply(call, REPLY_EMPTY, NULL);
}

void call_note_created(struct call *call, const char *collection, const uuid_t id) {
    call->reply.collection = collection;
    uuid_copy(call->reply.created, id);
}
