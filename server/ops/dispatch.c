// A call's whole path, from the top of this file to the bottom: its fields are read, it waits for a
// pass, its stages run, and its reply goes back to its binding.
#include "ops/dispatch.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/macros.h"
#include "ops/json_arena.h"
#include "ops/standings_stream.h"

#include <stdlib.h>
#include <utlist.h>

enum {
    // Reading more than this would hold up other calls.
    MOST_QUICK_BYTES = 256 * 1024,
    // Reads and changes each get this much of a pass; the rest of them wait for the next.
    PHASE_BUDGET_US = 10000,
    IDLE_WAIT_MS = 250,
};

static struct call *call_of(struct job *job) {
    return CONTAINER_OF(job, struct call, job);
}

static bool is_answered(const struct call *call) {
    return call->reply.outcome != REPLY_PENDING;
}

static void hand_back(struct call *call, int64_t steady_us) {
    call_release(call);
    call->binding->send(call, steady_us);
}

static void hand_to_worker(struct call *call, void (*run)(struct job *job)) {
    call->job.run = run;
    call->job.client = address_client(call->client);
    workers_submit(call->ops->workers, &call->job);
}

static void measure_input(struct job *job) {
    struct call *call = call_of(job);
    call->input_cost = call->binding->measure(call);
}

static void read_fields(struct job *job) {
    struct call *call = call_of(job);
    call->binding->read(call);
    call->stage = STAGE_PREPARE;
}

// Sends a call on to whatever it waits for next.
static void advance(struct call *call) {
    struct ops *ops = call->ops;
    if (call->stage == STAGE_READ && call_reserve(call, call->input_cost)) {
        hand_to_worker(call, read_fields);
    } else if (is_answered(call)) {
        hand_back(call, clock_steady_us());
    } else if (call->due_ms != 0) {
        DL_APPEND(ops->postponed, &call->job);
    } else if (call->operation->effect == CHANGES) {
        DL_APPEND(ops->changes, &call->job);
    } else {
        DL_APPEND(ops->reads, &call->job);
    }
}

// A small input is read at once, and what that takes is given back before any other call runs.
void ops_submit(struct call *call) {
    if (call->input->length > MOST_QUICK_BYTES) {
        hand_to_worker(call, measure_input);
    } else {
        read_fields(&call->job);
        advance(call);
    }
}

static void work(struct job *job) {
    struct call *call = call_of(job);
    call->operation->work(call);
    call->stage = STAGE_FINISH;
}

static void fill_order(struct job *job) {
    maze_order_fill(call_of(job)->order);
}

static bool is_running(const struct call *call) {
    return !is_answered(call) && call->due_ms == 0;
}

static void run_stage(struct call *call) {
    const struct operation *operation = call->operation;
    if (operation->run) {
        operation->run(call);
    } else if (call->stage == STAGE_PREPARE) {
        operation->prepare(call);
        call->stage = is_running(call) ? STAGE_WORK : STAGE_PREPARE;
    } else if (call->stage == STAGE_WORK) {
        work(&call->job);
    } else {
        operation->finish(call);
    }
}

// Runs the stages that are left. False if the call has gone away, to come back in a later pass.
static bool run_stages(struct call *call) {
    if (call->order && !call_deliver_maze(call)) {
        return true;
    }
    if (call->operation->find) {
        call->operation->find(call);
    }
    while (is_running(call)) {
        if (call->stage == STAGE_WORK && call->work_is_slow) {
            hand_to_worker(call, work);
            return false;
        }
        run_stage(call);
    }
    if (call->order) {
        hand_to_worker(call, fill_order);
    } else if (!is_answered(call)) {
        DL_APPEND(call->ops->postponed, &call->job);
    }
    return is_answered(call);
}

// Returns the calls whose replies are complete, in order.
static struct job *run_phase(struct job **waiting) {
    struct job *done = NULL;
    int64_t deadline = *waiting ? clock_steady_us() + PHASE_BUDGET_US : 0;
    while (*waiting) {
        struct job *job = *waiting;
        DL_DELETE(*waiting, job);
        if (run_stages(call_of(job))) {
            DL_APPEND(done, job);
        }
        if (*waiting && clock_steady_us() >= deadline) {
            break;
        }
    }
    return done;
}

// Unless `instead` is NULL, it replaces each reply.
static void hand_all_back(struct job *jobs, const struct problem *instead) {
    int64_t steady_us = jobs ? clock_steady_us() : 0;
    for (struct job *job = jobs, *next = NULL; job; job = next) {
        next = job->next;
        if (instead) {
            call_refuse(call_of(job), instead);
        }
        hand_back(call_of(job), steady_us);
    }
}

static void run_changes(struct ops *ops) {
    ops->store_is_busy = !play_begin(ops->play);
    if (ops->store_is_busy) {
        return;
    }
    struct job *done = run_phase(&ops->changes);
    if (play_commit(ops->play)) {
        hand_all_back(done, NULL);
    } else {
        // Even a refusal may rest on a change that has now been undone.
        bool is_final = play_stats(ops->play).needs_restart;
        hand_all_back(
            done, problem_of(&(struct problem){0}, is_final ? PLAY_NEEDS_RESTART : PLAY_NOT_SAVED));
    }
    play_end(ops->play);
}

static void resume_postponed(struct ops *ops, int64_t steady_ms) {
    for (struct job *job = ops->postponed, *next = NULL; job; job = next) {
        next = job->next;
        if (call_of(job)->due_ms <= steady_ms) {
            call_of(job)->due_ms = 0;
            DL_DELETE(ops->postponed, job);
            advance(call_of(job));
        }
    }
}

void ops_run(struct ops *ops) {
    int64_t steady_ms = clock_steady_ms();
    play_set_time(ops->play, clock_unix_ms(), steady_ms);
    for (struct job *job = workers_collect(ops->workers), *next = NULL; job; job = next) {
        next = job->next;
        advance(call_of(job));
    }
    resume_postponed(ops, steady_ms);
    hand_all_back(run_phase(&ops->reads), NULL);
    if (ops->changes || play_needs_upkeep(ops->play)) {
        run_changes(ops);
    }
    standings_streams_check(ops, steady_ms);
}

int ops_wait_ms(const struct ops *ops) {
    if (ops->reads || (!ops->store_is_busy && (ops->changes || play_needs_upkeep(ops->play)))) {
        return 0;
    }
    int64_t wait_ms = ops->standings_streams ? STANDINGS_INTERVAL_MS : IDLE_WAIT_MS;
    int64_t now = ops->postponed ? clock_steady_ms() : 0;
    for (struct job *job = ops->postponed; job; job = job->next) {
        int64_t left = call_of(job)->due_ms - now;
        wait_ms = left < wait_ms ? left : wait_ms;
    }
    return wait_ms > 0 ? (int)wait_ms : 0;
}

struct ops *ops_start(struct play *play, struct budget *budget, const char *operator_key,
                      int wakeup) {
    struct ops *ops = malloc(sizeof *ops);
    if (!ops) {
        log_line("out of memory");
        return NULL;
    }
    json_arena_setup();
    *ops = (struct ops){.play = play,
                        .budget = budget,
                        .operator_key = operator_key,
                        .workers = workers_start(wakeup)};
    if (!ops->workers) {
        log_line("cannot start the worker threads");
        free(ops);
        return NULL;
    }
    return ops;
}

void ops_stop(struct ops *ops) {
    struct problem stopping;
    problem_set(&stopping, SERVER_FULL, NULL,
                "The server is stopping, and the call changed nothing. Send it again shortly.");
    hand_all_back(workers_stop(ops->workers), &stopping);
    hand_all_back(ops->reads, &stopping);
    hand_all_back(ops->changes, &stopping);
    hand_all_back(ops->postponed, &stopping);
    ops->workers = NULL;
    ops->reads = ops->changes = ops->postponed = NULL;
}

void ops_free(struct ops *ops) {
    free(ops);
}
