#include "../core/fixtures.h"
#include "base/workers.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { JOBS = 500 };

struct counted_job {
    struct job job;
    int runs;
    int returns;
    pthread_t thread;
};

static void count_run(struct job *job) {
    ((struct counted_job *)job)->runs++;
    ((struct counted_job *)job)->thread = pthread_self();
}

static struct workers *start_with(struct counted_job jobs[JOBS], int wakeup) {
    struct workers *workers = workers_start(wakeup);
    assert_non_null(workers);
    for (size_t i = 0; i < JOBS; i++) {
        jobs[i] = (struct counted_job){.job.run = count_run};
        workers_submit(workers, &jobs[i].job);
    }
    return workers;
}

static int count_returns(struct job *job) {
    int count = 0;
    for (; job; job = job->next, count++) {
        ((struct counted_job *)job)->returns++;
    }
    return count;
}

TEST(each_job_runs_once_on_another_thread_and_wakes_the_loop) {
    struct counted_job jobs[JOBS];
    int wakeup = eventfd(0, 0);
    struct workers *workers = start_with(jobs, wakeup);
    for (int done = 0; done < JOBS; done += count_returns(workers_collect(workers))) {
        assert_int_equal(eventfd_read(wakeup, &(eventfd_t){0}), 0);
    }
    assert_null(workers_stop(workers));
    for (size_t i = 0; i < JOBS; i++) {
        assert_int_equal(jobs[i].runs, 1);
        assert_false(pthread_equal(jobs[i].thread, pthread_self()));
    }
    close(wakeup);
}

TEST(stopping_hands_back_every_job_whether_it_ran_or_not) {
    struct counted_job jobs[JOBS];
    int wakeup = eventfd(0, 0);
    count_returns(workers_stop(start_with(jobs, wakeup)));
    for (size_t i = 0; i < JOBS; i++) {
        assert_int_equal(jobs[i].returns, 1);
    }
    close(wakeup);
}

// A job that holds its thread until the test lets one go.
struct held_job {
    struct job job;
    int started; // eventfds
    int gate;
    eventfd_t label;
};

static void wait_at_gate(struct job *job) {
    const struct held_job *held = (struct held_job *)job;
    eventfd_write(held->started, held->label);
    eventfd_read(held->gate, &(eventfd_t){0});
}

static eventfd_t next_to_start(int started) {
    eventfd_t label = 0;
    assert_int_equal(eventfd_read(started, &label), 0);
    return label;
}

TEST(a_client_with_no_job_running_goes_before_one_that_has) {
    enum { HELD = 5 };
    int wakeup = eventfd(0, 0);
    int started = eventfd(0, 0);
    int gate = eventfd(0, EFD_SEMAPHORE);
    struct workers *workers = workers_start(wakeup);
    assert_non_null(workers);
    struct held_job jobs[HELD];
    for (size_t i = 0; i < HELD; i++) {
        jobs[i] = (struct held_job){{.run = wait_at_gate}, started, gate, i + 1};
        jobs[i].job.client.bytes[0] = i == HELD - 1;
        workers_submit(workers, &jobs[i].job);
        if (i < 2) {
            assert_int_equal(next_to_start(started), i + 1);
        }
    }
    eventfd_write(gate, 1);
    assert_int_equal(next_to_start(started), HELD);
    eventfd_write(gate, HELD);
    workers_stop(workers);
    close(wakeup);
    close(started);
    close(gate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_on_another_thread_and_wakes_the_loop),
        cmocka_unit_test(stopping_hands_back_every_job_whether_it_ran_or_not),
        cmocka_unit_test(a_client_with_no_job_running_goes_before_one_that_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
