// Decides when each call runs. In a pass, reads go first, so that they see only what is committed.
#include "api/board.h"
#include "api/call.h"
#include "api/json_input.h"
#include "api/monitor.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"

#include <stdlib.h>
#include <utlist.h>

enum {
    // Reads and changes each get this much of a pass; the rest of them wait for the next.
    PHASE_BUDGET_US = 10000,
    IDLE_WAIT_MS = 250,
};

static struct call *call_of(struct job *job) {
    return CONTAINER_OF(job, struct call, job);
}

static void finish(struct call *call, int64_t now_us) {
    struct http_exchange *exchange = CONTAINER_OF(call->reply, struct http_exchange, reply);
    monitor_note(call, now_us - call->began_us);
    call_release(call);
    http_send(exchange);
}

// On the loop or on a worker.
static void run_step(struct job *job) {
    struct call *call = call_of(job);
    call_step *step = call->next;
    call->next = call->after_work;
    call->next_is_slow = false;
    call->after_work = NULL;
    step(call);
    if (call->reply->status != 0) {
        call->next = NULL;
    }
}

static void send_to_worker(struct call *call) {
    call->job.run = run_step;
    call->job.client = address_client(&call->request->address);
    workers_submit(call->api->workers, &call->job);
}

// Runs steps while they are quick. False if the call has gone to a worker.
static bool run_steps(struct call *call) {
    while (call->next && !call->next_is_slow) {
        run_step(&call->job);
    }
    if (call->next) {
        send_to_worker(call);
        return false;
    }
    return true;
}

// For a call that has had its work done.
static void await_pass(struct call *call) {
    struct api *api = call->api;
    if (!call->next) {
        finish(call, clock_steady_us());
    } else if (call->route->effect == CHANGES) {
        DL_APPEND(api->changes, &call->job);
    } else {
        DL_APPEND(api->reads, &call->job);
    }
}

static void read_fields(struct call *call) {
    struct problem problem;
    if (!fields_read(&call->fields, call->route->fields, call->request,
                     call->route->body != BODY_MAZE_FILE, &problem)) {
        call_refuse(call, &problem);
    }
}

static void begin(struct call *call) {
    if (route_call(call) && call->route->effect == ANSWERS_AT_ONCE) {
        call->route->handle(call);
    } else if (call->reply->status == 0) {
        size_t bytes = call->route->body == BODY_MAZE_FILE ? 0 : call->request->body.length;
        call_work(call, is_slow(0, bytes), read_fields, call_enter);
        if (call->next_is_slow) {
            send_to_worker(call);
            return;
        }
        run_step(&call->job);
    }
    await_pass(call);
}

static void handle(void *api, struct http_exchange *exchange) {
    struct call *call = exchange->state;
    // The fields' values are most of a call, and mean nothing until they are marked as present.
    memset(call, 0, offsetof(struct call, fields.values));
    call->api = api;
    call->request = &exchange->request;
    call->reply = &exchange->reply;
    call->began_us = clock_steady_us();
    begin(call);
}

// Returns the calls whose replies are complete, in order.
static struct job *run_phase(struct job **waiting) {
    struct job *done = NULL;
    int64_t deadline = *waiting ? clock_steady_us() + PHASE_BUDGET_US : 0;
    while (*waiting) {
        struct job *job = *waiting;
        DL_DELETE(*waiting, job);
        if (run_steps(call_of(job))) {
            DL_APPEND(done, job);
        }
        if (*waiting && clock_steady_us() >= deadline) {
            break;
        }
    }
    return done;
}

// Unless `instead` is NULL, it replaces each reply.
static void finish_all(struct job *jobs, const struct problem *instead) {
    int64_t now_us = jobs ? clock_steady_us() : 0;
    for (struct job *job = jobs, *next = NULL; job; job = next) {
        next = job->next;
        if (instead) {
            call_refuse(call_of(job), instead);
        }
        finish(call_of(job), now_us);
    }
}

static void run_changes(struct api *api) {
    api->store_is_busy = !play_begin(api->play);
    if (api->store_is_busy) {
        return;
    }
    struct job *done = run_phase(&api->changes);
    if (play_commit(api->play)) {
        finish_all(done, NULL);
    } else {
        // Even a refusal may rest on a change that has now been undone.
        finish_all(done, problem_set(&(struct problem){0}, STORAGE_FAILED, NULL,
                                     "The change could not be saved, so it was not made. The "
                                     "server's disk may be full. Send the call again shortly."));
    }
    play_end(api->play);
}

void api_run(struct api *api) {
    int64_t steady_ms = clock_steady_ms();
    play_set_time(api->play, clock_unix_ms(), steady_ms);
    for (struct job *job = workers_collect(api->workers), *next = NULL; job; job = next) {
        next = job->next;
        await_pass(call_of(job));
    }
    finish_all(run_phase(&api->reads), NULL);
    if (api->changes || play_needs_upkeep(api->play)) {
        run_changes(api);
    }
    boards_check(api, steady_ms);
    monitor_flush(api);
}

int api_wait_ms(const struct api *api) {
    if (api->reads || (!api->store_is_busy && (api->changes || play_needs_upkeep(api->play)))) {
        return 0;
    }
    return api->boards ? BOARD_INTERVAL_MS : IDLE_WAIT_MS;
}

struct api *api_start(const struct api_options *options, struct play *play, struct budget *budget,
                      int wakeup) {
    struct api *api = malloc(sizeof *api);
    if (!api) {
        log_line("out of memory");
        return NULL;
    }
    *api = (struct api){.play = play, .budget = budget};
    json_input_setup();
    if (monitor_start(api, options->access_log) && !(api->workers = workers_start(wakeup))) {
        log_line("cannot start the worker threads");
    }
    if (!api->workers) {
        api_free(api);
        return NULL;
    }
    return api;
}

struct http_app api_as_app(struct api *api) {
    return (struct http_app){api, route_body_rule, handle, sizeof(struct call)};
}

void api_stop(struct api *api) {
    struct problem stopping;
    problem_set(&stopping, SERVER_FULL, NULL,
                "The server is stopping, and the call changed nothing. Send it again shortly.");
    finish_all(workers_stop(api->workers), &stopping);
    finish_all(api->reads, &stopping);
    finish_all(api->changes, &stopping);
    api->workers = NULL;
    api->reads = api->changes = NULL;
}

void api_free(struct api *api) {
    monitor_stop(api);
    free(api);
}
